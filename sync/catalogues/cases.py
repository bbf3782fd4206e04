"""Texts that the program chooses by device, width or one of several numbers. Each language varies as it needs."""

from collections.abc import Iterable, Iterator, Sequence

from ..readers.blocks import Block

Case = tuple[str, ...]
Cases = dict[Case, list[Block]]


def _is_plural(case: Case) -> bool:
    return bool(case) and case[-1].startswith("%")


def _devices(case: Case) -> Case:
    return case[:-1] if _is_plural(case) else case


def entry_name(block: Block) -> str:
    """Without the form of a plural that is one of its cases."""
    return block.name.rpartition("[")[0] if _is_plural(block.case) else block.name


def _by_entry(blocks: Iterable[Block]) -> dict[tuple[str, str], Cases]:
    found: dict[tuple[str, str], Cases] = {}
    for block in blocks:
        found.setdefault((entry_name(block), block.variant), {}).setdefault(block.case, []).append(block)
    return found


def _source_of(case: Case, sources: Cases) -> list[Block]:
    """The source's for that case; or else its usual text for that device, or for any."""
    devices = _devices(case) if _devices(case) in map(_devices, sources) else _devices([*sources][-1])
    if found := sources.get(devices + case[len(_devices(case)) :]):
        return found
    blocks = next(blocks for one, blocks in sources.items() if _devices(one) == devices)
    usual = next((one for one in blocks if one.name.endswith("[other]")), blocks[-1])
    return [usual._replace(name=entry_name(usual))]


def _as_variant(blocks: Iterable[Block], case: Case) -> Iterator[Block]:
    return (block._replace(variant="/".join((block.variant, *case))) for block in blocks)


def matched_cases(sources: Sequence[Block], targets: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
    """Each case of the translation as a variant of its key, and the source's text for it as the same variant."""
    if not any(block.case for block in (*sources, *targets)):
        return sources, targets
    ours, theirs, first, second = _by_entry(sources), _by_entry(targets), list[Block](), list[Block]()
    for key in ours | theirs:
        if key in ours and key in theirs:
            for case, blocks in theirs[key].items():
                first += _as_variant(_source_of(case, ours[key]), case)
                second += _as_variant(blocks, case)
        else:
            (first if key in ours else second).extend([*(ours.get(key) or theirs[key]).values()][-1])
    return first, second
