"""`clte lexicon` and `clte language`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...views.console import json_line, log, write
from .flags import Json, Lang, LangPair
from .parsing import group


def add(
    langs: LangPair,
    file: Annotated[Path, Argument(help="Two columns, ding, FreeDict TEI, or a dictd index.")],
    name: Annotated[str | None, Option(help="By default the languages and the file's name.")] = None,
) -> None:
    """Add a dictionary. It serves both directions."""
    from ...matcher.lexicons.added import add_lexicon

    added = add_lexicon(langs, file, name=name)
    print(f"Lexicon {added['name']}: {added['entries']:,} entries.")


def lookup(langs: LangPair, word: str, as_json: Json = False) -> None:
    """Show the translations of a word or phrase."""
    from ...matcher.lexicons.lexicon import Lexicon
    from ...views.terminal import show, table

    found = Lexicon(langs).lookup(word)
    if as_json:
        write([json_line([asdict(one) for one in found])])
    elif found:
        show([table(("translation", "score", "from"), ((one.text, f"{one.score:.2f}", one.origin) for one in found))])
    else:
        log.info("No lexicon has %r. `clte lexicon add` adds a dictionary.", word)


def list_lexicons(as_json: Json = False) -> None:
    """List the lexicons in use."""
    from ...matcher.lexicons.lexicon import list_lexicons
    from ...views.terminal import rows_view, show

    write([json_line(list_lexicons())]) if as_json else show(rows_view(list_lexicons()))


def remove(name: Annotated[str, Argument(help="As `clte lexicon list` shows it.")]) -> None:
    """Remove an added dictionary."""
    from ...matcher.lexicons.added import remove_lexicon

    remove_lexicon(name)


def list_languages(as_json: Json = False) -> None:
    """Show what each language has, and how well `lexical` measured with it."""
    from ...matcher.packs.store import list_languages
    from ...views.terminal import languages_view, show

    write([json_line(list_languages())]) if as_json else show(languages_view(list_languages()))


def build_language(
    lang: Lang, index: Annotated[str | None, Option(help="By default the language's own.")] = None
) -> None:
    """Make a language's pack from an index. After a crash the same command resumes."""
    from ...matcher.packs.building import build_language

    built = build_language(lang, index)
    print(f"Pack {built['lang']}: {built['words']:,} words, {built['new_words']:,} of them from the index.")


def remove_language(lang: Lang) -> None:
    """Remove a pack that was built. A built-in language goes back to its own."""
    from ...matcher.packs.store import remove_language

    remove_language(lang)


LEXICON = group("Add dictionaries and look words up.", add=add, lookup=lookup, list=list_lexicons, remove=remove)
LANGUAGE = group("List the languages, or learn one.", list=list_languages, build=build_language, remove=remove_language)
