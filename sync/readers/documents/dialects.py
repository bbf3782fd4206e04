"""A Markdown parser that also knows what MkDocs, Hugo, Docusaurus and GitHub add to it."""

from functools import cache

import regex
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

DEEPEST = 60
"""The level of blocks from which the parser drops their content without a word. A list takes two."""
_PARTS = r"""(?(DEFINE)
    (?P<braces>\{(?:[^{}]++|(?&braces))*+\})
    (?P<shortcode>\{\{<(?s:.){0,3000}?>\}\} | \{\{%(?s:.){0,3000}?%\}\} | \{%(?s:.){0,3000}?%\} | \{/\*(?s:.)*?\*/\})
    (?P<component></?[A-Z][\w.]*+(?:\s++(?:[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|(?&braces)))?|(?&braces)))*+\s*+/?>)
    (?P<rest>[^\n]*+))"""
_BOXES = r"""/{3,}[ ]*+(?:[\w-]++[ ]*+(?:\|(?P<title>(?&rest)))?(?:\n[ ]{4,}\w++:(?&rest))*+)?
    | :{3,}(?:[\w-]++(?:\[(?P<title>[^\n]*)\]|[ ]++(?P<title>[^{\n]++))?(?&braces)?|(?&rest))
    | \[![A-Za-z]++\][-+]?(?P<title>(?&rest))"""
_CODE = r"""\{\{[<%]\s*+(?P<name>highlight|code|mermaid|math|katex|plantuml|comment)\b[^\n]*\n
        (?P<code>(?s:.)*?)\{\{[<%]\s*+/\s*+(?P=name)\s*+[>%]\}\}
    | \{%-?\s*+(?P<name>highlight|comment)\b[^\n]*\n(?P<code>(?s:.)*?)\{%-?\s*+end(?P=name)\s*+-?%\}
    | \\\[[ ]*+\n(?P<code>(?s:.)*?)\\\]
    | (?P<code>\\begin\{(?P<name>\w++\*?)\}(?s:.)*?\\end\{(?P=name)\})
    | (?P<code>\{\*(?&rest)(?<=\*\}[ ]*) | \{!(?&rest)(?<=!\}[ ]*) | -+8<-+[ ](?&rest) | -+8<-+\n(?s:.)*?-+8<-+)"""
_INTERRUPTING = regex.compile(
    rf"""{_PARTS}(?:{_BOXES} | {_CODE} | (?=</|\{{\{{[<%]\s*+/)(?:(?:(?&shortcode)|(?&component))[ ]*+)++)[ ]*+$""",
    regex.VERBOSE | regex.MULTILINE,
)
_OPENING = regex.compile(
    rf"""{_PARTS}(?:(?:(?:(?&shortcode)|(?&component))[ ]*+)++ | \[\[?_?(?i:toc)_?\]\]? | \*\[[^\]\n]++\]:(?&rest)
    | (?:import[ ](?=[^\n]*['"{{])|export[ ](?:const|default|function|let|\{{))(?&rest)(?:\n[^\n]++)*+)[ ]*+$""",
    regex.VERBOSE | regex.MULTILINE,
)
"""Lines that hold no prose. The first kind also ends a paragraph."""
_INLINE = regex.compile(
    rf"""{_PARTS}(?:(?&shortcode) | \{{\{{[^{{}}\n]*+\}}\}} | (?=</|<\w++(?:\s++[\w:-]++[=\s/]|\s*+/))(?&component)
    | \{{:?\s*+(?:\#(?P<anchor>[\w:.-]++)|\.[\w-]++|[\w-]++=)[^{{}}\n]*+\}}
    | (?<![\w:]):[a-z][a-z\d_+-]++:(?!\w) | \\\((?P<code>(?=[^\n)]*[\\^_=][^)])[^\n]+?)\\\))""",
    regex.VERBOSE,
)


def _markup_lines(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    found = _INTERRUPTING.match(state.src, start) or (not silent and _OPENING.match(state.src, start))
    if not found or state.is_code_block(line):
        return False
    if not silent:
        state.line, parts = min(end, line + found[0].count("\n") + 1), found.groupdict()
        if content := parts.get("title") or parts.get("code"):
            token = state.push("inline" if parts["title"] else "code_block", "", 0)
            token.content, token.map, token.children = content.strip(), [line, state.line], []
            token.info = "label" if parts["title"] else parts["name"] or ""
        elif not found[0].startswith(("import", "export")):
            token = state.push("tags", "", 0)
            token.content, token.map = found[0], [line, state.line]
    return True


def _markup_inline(state: StateInline, silent: bool) -> bool:
    if not (found := _INLINE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("code_inline" if found["code"] else "text", "", 0)
        token.content = found["code"] or " "
        if not found["code"]:
            state.push("tags", "", 0).content = found[0]
        if found["anchor"]:
            state.push("anchor", "", 0).content = found["anchor"]
    state.pos = found.end()
    return True


@cache
def markdown_parser(is_mdx: bool) -> MarkdownIt:
    """In MDX, indentation makes no code."""
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST}).enable(["table", "strikethrough"])
    parser.use(admon_plugin).use(deflist_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, allow_blank_lines=False)
    interrupted = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "markup", _markup_lines, {"alt": interrupted})
    parser.inline.ruler.before("escape", "markup", _markup_inline)
    return parser.disable(["code"] if is_mdx else [])
