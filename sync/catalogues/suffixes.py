"""The plurals of i18next's earlier files: `key` beside `key_plural` or `key_other`, and `key_0`, `key_1`, `key_2`."""

import re
from collections.abc import Collection, Iterator, Sequence

from ..readers.blocks import Block
from .plurals import CATEGORIES, plural_numbers

_PLURAL, _COUNT = re.compile(r"(.+)(?:_plural|\[other\])"), re.compile(r"\{\{\s*count\b")


def counted_keys(sources: Sequence[Block]) -> set[str]:
    """Only the count tells them from keys such as `kind` and `kind_other`."""
    return {found[1] for one in sources if _COUNT.search(one.text) and (found := _PLURAL.fullmatch(one.name))}


def with_categories(blocks: Sequence[Block], counted: Collection[str], lang: str) -> Iterator[Block]:
    names = {one.name for one in blocks}
    forms = {str(at): form for at, form in enumerate(one for one in CATEGORIES if one in plural_numbers(lang))}
    for block in blocks:
        key, _, suffix = (name := block.name).rpartition("_")
        if (
            name in counted
            and f"{name}[one]" not in names
            and not names.isdisjoint((f"{name}_plural", f"{name}[other]"))
        ):
            name = f"{name}[one]"
        elif key in counted and (suffix == "plural" or suffix in forms):
            name = f"{key}[{forms.get(suffix, 'other')}]"
        yield block._replace(name=name)
