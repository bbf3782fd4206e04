"""A block of code as pieces: each string, and what each line has between them. Comments and layout are left out."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_OWN_COMMENTS = {
    r"--(?!\S).*|(?<!\S)--.*": "sql mysql postgresql psql plsql sqlite lua haskell hs elm ada vhdl applescript",
    r"(?<!\\)%.*": "erlang erl tex latex matlab octave prolog",
    r"(?<!\S);.*": "ini cfg conf lisp clojure clj scheme elisp racket asm nasm",
    r"(?<!\S)(?:@?(?i:rem)\b|::).*": "bat batch cmd dosbatch",
    r"(?<!\S)(?:'|(?i:rem)\b).*": "vb vba vbnet vbscript basic plantuml",
    r"(?<!\S)!.*": "fortran properties",
    r"%%.*": "mermaid",
    r"\(\*(?:(?!\(\*)(?s:.))*?\*\)": "ocaml fsharp pascal delphi",
    r"\{-(?:(?!\{-)(?s:.))*?-\}": "haskell hs elm",
    r"^=begin(?:(?!^=begin)(?s:.))*?^=end": "ruby rb",
    r"\#(?!\{).*": "python py python3 pycon ruby rb r elixir julia toml",
    r"(?<!\S)\#(?!!).*": "yaml yml dockerfile docker sh bash zsh shell powershell perl make makefile nginx",
}
_COMMENTS = r"""(?<![\w:/*"'.=~-])/\*(?:(?![ ]/\*)(?s:.))*?\*/ | <!--(?:(?!<!--)(?s:.))*?--> | [<{]\#\s[^#]*+\#[>}]
    | (?<!\S)\#++(?:\s*?$|[ \t].*|[^\x00-\x7f].*) | ^[ \t]*+[ru]?(?P<quotes>\"\"\"|''')(?s:.)*?(?P=quotes)
    | \s(?:lang|dir)=["'][\w-]*+["'] | \{\{[<%][^{}]*+\}\} | /(?=>) | \.{3,} | ^-{3,}$"""
"""Of any language; with docstrings, shortcodes, a page's own language and direction, and marks that mean nothing."""
_SLASHES, _DIVIDING = r"(?<![^\s;{},)])//.*", ("python", "py", "python3", "pycon")
_STRING = r"""(?P<string>\"\"\"(?s:.)*?\"\"\" | '''(?s:.)*?''' | (?<!\\)"(?:[^"\\\n]|\\.)*+" | `[^`\n]*+`
    | (?<![^\Wfbru])(?<!\\)(?<!\w\w)'(?:[^'\\\n]|\\.|(?<=\w)'(?=\w))*+')"""
_TOKEN = re.compile(r"(?<!\S)--?[A-Za-z][\w-]*+|\w++|[-+*/%|&~^!=<>.$@]")
_PROMPT = re.compile(r"^[ \t]*+(?:[$%>]|>>>|PS[^>\n]{0,80}>) ", re.MULTILINE)
_SHELLS = ("sh", "bash", "zsh", "fish", "shell", "powershell", "pwsh", "bat", "cmd", "dockerfile")


class Piece(NamedTuple):
    """Its offsets are those of the block's text. `kind` is `string`, `command` or `other`."""

    start: int
    end: int
    tokens: tuple[str, ...]
    kind: str


@cache
def _marks(own: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join([*own, _COMMENTS, _STRING, r"\n"]), re.MULTILINE | re.VERBOSE)


def pieces(code: str, language: str) -> Iterator[Piece]:
    """A prompt, the kind of quotation marks, brackets, commas and semicolons say nothing that could be compared."""
    language, prompts = language.lower(), {found.start() for found in _PROMPT.finditer(code)}
    own = [pattern for pattern, names in _OWN_COMMENTS.items() if language in names.split()]
    code, done = _PROMPT.sub(lambda found: " " * len(found[0]), code) + "\n", 0
    for found in _marks((*own,) if language in _DIVIDING else (*own, _SLASHES)).finditer(code):
        kind = "command" if done in prompts or (not prompts and language in _SHELLS) else "other"
        for start, end, its_kind in ((done, found.start(), kind), (*found.span("string"), "string")):
            if start < end and (tokens := tuple(_TOKEN.findall(code, start, end))):
                yield Piece(start, end, tokens, its_kind)
        done = found.end()
