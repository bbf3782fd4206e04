"""The cues of SRT and WebVTT, with their times."""

import html
import io
import re
from collections.abc import Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from ..blocks import Block, Malformed

_CUE = re.compile(r"^.*-->.*((?:\n(?!.*-->).*\S.*)*)", re.MULTILINE)
_STYLING = re.compile(r"<rt>.*?</rt>|</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}|^\s*[-–] ?", re.MULTILINE)
_LONGEST_RUN = 400  # characters of cues that are joined, because a sentence goes on in the next


def _seconds(stamp: str) -> float:
    return sum(float(part) * 60**power for power, part in enumerate(stamp.split(":")[::-1]))


def _cues(source: str) -> Iterator[Block]:
    """The parser passes over a cue that it cannot read, so it is given one at a time."""
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    for found in _CUE.finditer(source):
        try:
            text = ("WEBVTT\n\n" if kind == "vtt" else "1\n") + found[0].strip() + ("" if found[1] else "\n-")
            (cue,) = webvtt.from_buffer(io.StringIO(text), format=kind).captions
        except (MalformedCaptionError, MalformedFileError, ValueError) as error:
            line = source.count("\n", 0, found.start()) + 1
            raise Malformed(line, "the cue's times cannot be read. Write them as in the other cues.") from error
        text = html.unescape(_STYLING.sub("", cue.raw_text)).strip()
        yield Block(*found.span(1), text, "cue", seconds=(_seconds(cue.start), _seconds(cue.end)))


def subtitle_blocks(source: str) -> Iterator[Block]:
    blocks: list[Block] = []
    if source.strip() not in ("", "WEBVTT") and not _CUE.search(source):
        raise Malformed(None, "it has no cue. If it is plain text, give --markup text.")
    for cue in _cues(source):
        last = blocks[-1] if blocks and cue.text[:1].islower() else None
        if last and len(last.text) < _LONGEST_RUN and last.seconds and cue.seconds:
            text = f"{last.text} {cue.text}"
            blocks[-1] = last._replace(end=cue.end, text=text, seconds=(last.seconds[0], cue.seconds[1]))
        else:
            blocks.append(cue)
    return iter(blocks)
