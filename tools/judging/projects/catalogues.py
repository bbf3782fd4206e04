"""Interface strings: Godot's, and those of the Python packages that the `judge` extra installs."""

import tarfile
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.metadata import files
from pathlib import Path

from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from corpora import DATA
from parallel import FITTING, MEASURING

from clte.language.codes import BUILT_IN, PIVOT, language_code
from clte.language.words.tokens import is_word

from ..held_out import TUNING

PACKAGES = ("wagtail", "django-allauth", "django-cms", "djangorestframework", "sphinx")
"""Their translations are under BSD and MIT licences. A string that Django has too is left out, for measuring."""
_LOCALES = {"zh_Hans": "zh", "zh_CN": "zh", "zh_Hant": "zh", "zh_TW": "zh", "pt_BR": "pt", "pt_PT": "pt", "nb_NO": "nb"}
Catalogues = dict[str, dict[str, str]]
"""By language, each English string's translation."""


def package_strings(package: str) -> Iterator[tuple[str, str, str]]:
    """Each one's language, translation and English."""
    for path in sorted(one for one in files(package) or () if one.suffix == ".mo"):
        name = path.parts[-3]
        with open(path.locate(), "rb") as file:
            messages = read_mo(file) if _LOCALES.get(name, name) in BUILT_IN else ()
        yield from ((_LOCALES.get(name, name), m.string, m.id) for m in messages if isinstance(m.id, str) and m.id)


def _godot_strings() -> Iterator[tuple[str, str, str]]:
    with tarfile.open(DATA / "catalogues/godot.tar.xz") as archive:
        for member in (one for one in archive if one.isfile()):
            lang = language_code(Path(member.name).stem)
            yield from ((lang, one.string, one.id) for one in read_po(archive.extractfile(member)) if one.id)


def plain(text: str) -> str:
    return " ".join(text.split())


@cache
def catalogues(project: str) -> Catalogues:
    """Of Godot or of a package, without the strings that were left in English."""
    found = {}
    for lang, text, english in _godot_strings() if project == "godot" else package_strings(project):
        if lang != PIVOT and text.lower() != english.lower() and is_word(text) and is_word(english):
            found.setdefault(lang, {})[plain(english)] = plain(text)
    return found


def string_part(english: str) -> int:
    """Of Godot's strings, 65% are for fitting and 10% for tuning, in every language."""
    number = zlib.crc32(f"string {plain(english).lower().strip('.:… ')}".encode()) % 20
    return FITTING if number < 13 else TUNING if number < 15 else MEASURING
