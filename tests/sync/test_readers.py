"""Each reader gives the prose, and nothing else, with its lines."""

import io
import json
import random
import textwrap

import docx
import pytest
from conftest import SENTENCES, write_files
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import clte
from clte.sync.documents import Document
from clte.sync.formats import MARKUPS

PAGES = {
    "text": (
        "Big title\n\n\nThe cat sleeps on\nthe mat. It is old.",
        [(1, "Big title"), (4, "The cat sleeps on the mat."), (5, "It is old.")],
    ),
    "markdown": (
        "# Big title\n\n    code here\nThe *cat* sleeps on\nthe [mat](mat.md). It is `x. Y` old.",
        [(1, "Big title"), (4, "The cat sleeps on the mat."), (5, "It is `x. Y` old.")],
    ),
    "markdown for MkDocs": (
        """# Set up { #set-up }

{* ../src/app.py hl[3] *}

--8<-- "parts/intro.md"

[TOC]

!!! warning

    Logs are kept. :smile:

??? note "Read this first"
    Nothing is lost.

=== "On Linux"

    Use the shell.

/// tip | A hint
Copy it.
///

*[API]: Application programming interface

It costs $5 or $10, and $x^2$ more.{: .price }

$$
a = b
$$

Term
:   Its meaning[^1]

[^1]: A note.
""",
        [
            *[(1, "Set up"), (11, "Logs are kept."), (13, "Read this first"), (14, "Nothing is lost.")],
            *[(16, "On Linux"), (18, "Use the shell."), (20, "A hint"), (21, "Copy it.")],
            *[(26, "It costs $5 or $10, and `x^2` more."), (32, "Term"), (33, "Its meaning"), (35, "A note.")],
        ],
    ),
    "markdown for Hugo": (
        """---
title: Install the agent
weight: 10
description: >
  How to get
  it running.
---
{{% alert title="Note" %}}
Restart it. See [the guide]({{< ref "a b.md" >}}).
{{% /alert %}}
{{< figure src="a.png"
    caption="Not prose" >}}

{{< highlight go >}}
the code is here

and here
{{< /highlight >}}

Write `{{< ref >}}` for it.
""",
        [
            *[(2, "Install the agent"), (5, "How to get it running."), (9, "Restart it."), (9, "See the guide.")],
            (20, "Write `{{< ref >}}` for it."),
        ],
    ),
    "markdown with TOML": ('+++\ndraft = true\ntitle = "My page"\n+++\nHello.', [(3, "My page"), (5, "Hello.")]),
    "markdown for GitHub": (
        "> [!NOTE]\n> Keep it dry.\n\n| A | B |\n|---|---|\n| one | two |\n\n<details>\n<summary>More</summary>\n\nText.\n</details>\n\n- a\n- a",
        [
            (2, "Keep it dry."),
            (4, "A"),
            (4, "B"),
            (6, "one"),
            (6, "two"),
            (9, "More"),
            (11, "Text."),
            (14, "a"),
            (15, "a"),
        ],
    ),
    "markdown in Japanese": ("これは**重要**な\n設定です。**次**へ。", [(1, "これは重要な設定です。"), (2, "次へ。")]),
    "mdx": (
        """import Tabs from '@theme/Tabs';
export const Box = ({children}) => (
  <b>{children}</b>
);

{/* a comment */}

<Tabs values={[{label: 'A', value: 'a'}]}>
  <TabItem value="a">
      An **indented** text.
  </TabItem>
</Tabs>

:::tip[Good to know]
Use <Kbd color={red}>Tab</Kbd> here.
:::
""",
        [(10, "An indented text."), (14, "Good to know"), (15, "Use Tab here.")],
    ),
    "html": (
        "<h1>Big title</h1><script>var x</script>\n<pre>code</pre>\n<!-- a -->\n<p>The <b>cat</b> sleeps on\n"
        "the <a href='mat'>mat</a>. It is&nbsp;old.\n<div translate='no'><div>Kept</div> too</div>\n<p>&Eacute;mile left.",
        [(1, "Big title"), (4, "The cat sleeps on the mat."), (5, "It is old."), (7, "Émile left.")],
    ),
    "wikitext": (
        "{{Box\n|name=The cat\n}}\nThe '''cat''' [[sleep|sleeps]].<ref>x\nFood</ref> It purrs.\n\n== Food ==\nFish.",
        [(4, "The cat sleeps."), (5, "It purrs."), (7, "Food"), (8, "Fish.")],
    ),
    "rst": (
        """.. toctree::
   :maxdepth: 2

   Install

Install
=======

See :ref:`the guide <guide>` and :func:`~run`.
Then type ``make``.

.. code-block:: console
   :linenos:

   $ make all of it

.. versionadded:: 3.1
   It is faster.

.. note:: Keep it
   dry.

==== ====
a    b
==== ====
c    d
==== ====

.. include:: other.rst
""",
        [
            *[(6, "Install"), (9, "See the guide and `run`."), (10, "Then type `make`."), (18, "It is faster.")],
            *[(20, "Keep it dry."), (24, "a"), (24, "b"), (26, "c"), (26, "d")],
        ],
    ),
    "asciidoc": (
        """= Big title
:toc:

== First steps

The *cat* sleeps on
the link:mat.html[mat]. Run `make` in {product}.

[source,python]
----
print("The end")
----

include::other.adoc[]
sys::[echo run]

[WARNING]
====
Never wash it.
====

|===
|Plan |Users
|Team
|20
|===

* The end
""",
        [
            *[(1, "Big title"), (4, "First steps"), (6, "The cat sleeps on the mat."), (7, "Run `make` in {product}.")],
            *[(19, "Never wash it."), (23, "Plan"), (23, "Users"), (24, "Team"), (25, "20"), (28, "The end")],
        ],
    ),
    "subtitles as SRT": (
        "1\n00:00:01,000 --> 00:00:03,500\n{\\an8}<i>We leave</i>\n\n2\n00:00:04,000 --> 00:00:06,000\nat dawn.\n- Why?\n",
        [(3, "We leave at dawn."), (8, "Why?")],
    ),
    "subtitles as WebVTT": (
        "WEBVTT\n\nNOTE no prose\n\nintro\n00:01.000 --> 00:03.500 align:start\n<v Ann>Tea &amp; cake.\n\nNOTE more\n\nx\n00:04.000 --> 00:06.000\n42\n",
        [(7, "Tea & cake."), (13, "42")],
    ),
}


def sentences(document):
    found = (document.excerpt(*span, 0) for span in document.sentences())
    return [(one.line, " ".join(one.text.split())) for one in found]


@pytest.mark.parametrize("name", PAGES)
def test_prose_and_its_lines(name):
    assert sentences(Document(PAGES[name][0], name.split()[0], "ja" if "Japanese" in name else "en")) == PAGES[name][1]


@pytest.mark.parametrize("markup", ["markdown", "html"])
def test_a_word_is_placed_where_it_is_shown(markup):
    document = Document(PAGES[markup][0], markup)
    assert document.source[document.place(document.prose.index("mat.")) :].startswith(("mat]", "mat<"))


def test_wrapped_text_in_a_script_without_capitals():
    document = Document("כותרת\n" + textwrap.fill(" ".join(SENTENCES["he"] * 2), 45), lang="he")
    assert [text for _, text in sentences(document)] == ["כותרת", *SENTENCES["he"] * 2]


@pytest.mark.parametrize("markup", ["markdown", "html", "rst", "wikitext"])
def test_repeated_sentences_keep_their_own_lines(markup):
    rng, bold = random.Random(0), {"markdown": "**{}**", "html": "<b>{}</b>", "rst": "**{}**", "wikitext": "'''{}'''"}
    for _ in range(20):
        source, expected = "", []
        for _ in range(8):
            source += "<p>" * (markup == "html")
            for _ in range(rng.randint(1, 3)):
                words = ["The", *rng.choices(["cat", "dog", "sleeps"], k=3)]
                expected.append((source.count("\n") + 1, " ".join(words) + "."))
                for at, word in enumerate(words):
                    source += (bold[markup].format(word) if rng.random() < 0.3 else word) + "." * (at == 3)
                    source += "\n" if rng.random() < 0.3 and markup != "wikitext" else " "
            source = source.rstrip() + "\n\n"
        assert sentences(Document(source, markup)) == expected, source


def test_a_deep_list_is_read_to_its_end():
    assert len(Document("".join(f"{'  ' * n}- Item\n" for n in range(15)), "markdown").blocks) == 15


def word_file():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Big title")
    paragraph = document.add_paragraph("It costs ")
    for change, tag, text in (("del", "delText", "5"), ("ins", "t", "7 euros.")):
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r><w:{tag}>{text}</w:{tag}></w:r></w:{change}>"))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("one", "two")):
        cell.text = text
    document.save(file)
    return file.getvalue()


def test_a_word_document():
    document = Document(word_file(), "docx")
    assert sentences(document) == [(1, "Big title"), (2, "It costs 7 euros."), (3, "one"), (4, "two")]
    assert [block.role for block in document.blocks] == ["heading", "paragraph", "cell", "cell"]


@pytest.mark.parametrize("markup", sorted(set(MARKUPS) - {"docx", "asciidoc"}))
def test_any_damage_gives_prose_in_its_file_or_a_message(markup):
    rng, marks = random.Random(0), [*"{}[]<>|`\"'\n:=&\\ ", "{{", "\n\n", "-->"]
    samples = [source for name, (source, _) in PAGES.items() if name.split()[0] == markup]
    for _ in range(60):
        source = rng.choice(
            samples or ['{"a": "b c"}', '"a" = "b";', "<resources><string name='a'>b</string></resources>"]
        )
        for at in (rng.randrange(len(source)) for _ in range(3)):
            source = source[:at] + rng.choice(marks) + source[at + rng.randrange(4) :]
        try:
            document = Document(source, markup)
        except clte.InputError:
            continue
        found = [document.excerpt(*span, 0) for span in document.sentences()]
        assert all(0 <= one.start < one.end <= len(source) for one in found), source


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tex", "Hello.", r"a.tex: clte does not read \.tex files"),
        ("a.po", "", "Run `clte check"),
        ("a.docx", "Hello.", "a.docx: it is not a Word document"),
        ("a.json", '{\n"a": "b",\n}', "a.json, line [23]: the JSON is not valid"),
        ("a.json", "[" * 100_000, "a.json is nested too deeply"),
        ("a.yml", "a: b\nc: d: e", "a.yml, line 2: the YAML is not valid"),
        ("a.md", "---\nweight: 1\ntitle: a: b\n---\n", "a.md, line 3: the YAML is not valid"),
        ("a.rst", "Text.\n\n=== ===\na   b\nccccccc\n=== ===\n", r"a.rst, line \d: .*Malformed table"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHi.\n\n2\n00:03 --> x\nHo.\n", "a.srt, line 6: the cue's times"),
        ("a.md", "Text.\n\n" + "> " * 70 + "Deep.", "a.md, line 3: it is nested too deeply"),
        ("a.strings", '"a" = ' + "(" * 100_000, "a.strings: it holds nested values"),
        ("a.yml", "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "aliases"),
        ("a.yml", "a: &a {<<: *a}", "a.yml is nested too deeply"),
        ("a.json", json.dumps({"k" * 100_000: ["a"] * 500}), "over 40,000,000 characters"),
        ("a.xml", "<book/>", "a.xml: of XML only Android's"),
        ("a.strings", '"a" = "b"\n"c" = "d";', "a.strings: .*line 2"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, content, message):
    write_files(tmp_path, {name: content})
    with pytest.raises(clte.InputError, match=message):
        list(clte.diff(tmp_path / name, tmp_path / name, "en-es", "lexical"))


def test_asciidoc_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("clte.sync.readers.documents.asciidoc._SECONDS", 0)
    with pytest.raises(clte.InputError, match="not read within 0 s"):
        Document("Some *text.", "asciidoc")
