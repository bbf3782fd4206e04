"""What people read beside the running text is compared, and leaves that text as it was."""

import io

import docx
import pytest
from conftest import write_files
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import clte
from clte.sync.documents import Document

PAGES = {
    "markdown": (
        '---\ntitle: T\nlinkTitle: Short\nweight: 3\n---\nSee ![a *red*\nbox](a.png "Tip") and [this](b "More").\n\n'
        '{{< figure src="a.png"\n    caption="A figure" >}}\n\n<p><img alt="A &amp; B" src=x></p>\n\n'
        'Use <abbr title="Long name">LN</abbr>, not `<a title="code">`.\n\n*[LN]: Its meaning\n\n<!-- ![no](x) -->',
        [
            *[(3, "Short"), (6, "a red box"), (7, "Tip"), (7, "More"), (10, "A figure"), (12, "A & B")],
            *[(14, "Long name"), (16, "Its meaning")],
        ],
    ),
    "mdx": (
        'import A from "a";\n\n<Card icon="star" title={"A card"} label={name}>\n  Press <Icon aria-label=\'Go\' /> now.\n'
        '</Card>\n\n{/* <Card title="Old"> */}\n\n<Image src={a}\n  alt="A cat" />',
        [(3, "A card"), (4, "Go"), (10, "A cat")],
    ),
    "html": (
        '<meta property="og:title" content="Shared"><meta name="viewport" content="width=1">\n'
        '<p>Type <input placeholder="Your name" value="x"> here.\n<input type=submit value="Send">'
        '<button type="submit" value="id" data-title="no" title="{{ tip }}">Go</button>\n<img translate="no" alt="Kept">\n'
        "<noscript>Turn <b>it</b> on</noscript><svg><style>a{}</style><text>A <tspan>label</tspan></text></svg>",
        [(1, "Shared"), (2, "Your name"), (3, "Send"), (5, "Turn it on"), (5, "A label")],
    ),
    "rst": (
        "Text.\n\n.. figure:: a.png\n   :alt: A red\n      box\n   :width: 20\n\n   Caption.\n\n.. tab:: On Linux\n\n   Run.\n\n"
        "::\n\n   .. image:: b.png\n      :alt: An example\n",
        [(4, "A red box"), (10, "On Linux")],
    ),
    "asciidoc": (
        'Text image:i.png[An icon,20] here.\n\nimage::a.png["One, two",300,title="A tip"]\n\nimage::b.png[width=3,alt=A box]\n\n'
        "----\nimage::c.png[An example]\n----\n",
        [(1, "An icon"), (3, "One, two"), (3, "A tip"), (5, "A box")],
    ),
    "wikitext": (
        "Text.\n[[File:A.png|thumb|200px|alt=A box|The [[red|crimson]] box]]\n[[Datei:B.png|mini|links]]\n"
        '{| class="wikitable"\n|+ Sizes\n! Name !! Size\n|-\n| style="a:b" | [[Cat|Cats]] || 3<ref>x|y</ref>\n|-\n| Long\ntext\n|}\n'
        "<gallery>\nC.jpg|A cat\n</gallery>\n{|\n| Open\n== Next ==\nRunning text.\n"
        "<table><tr><td>[[Dog|Dogs]]</td>\n<td>4</td></tr></table>",
        [
            *[(2, "A box"), (2, "The crimson box"), (5, "Sizes"), (6, "Name"), (6, "Size"), (8, "Cats"), (8, "3")],
            *[(10, "Long text"), (14, "A cat"), (17, "Open"), (20, "Dogs"), (21, "4")],
        ],
    ),
}


def texts(document):
    return [(one.line, one.text) for one in (document.excerpt(*span, 0) for span in document.spans)]


@pytest.mark.parametrize("markup", PAGES)
def test_asides_and_their_lines(markup):
    assert texts(Document(PAGES[markup][0], markup).asides) == PAGES[markup][1]


def word_file(header, description, page):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("2 + 2")._p.append(
        parse_xml(f'<w:r {nsdecls("w", "wp")}><wp:docPr id="1" name="Picture 1" descr="{description}"/></w:r>')
    )
    document.sections[0].header.paragraphs[0].text = header
    footer = document.sections[0].footer.paragraphs[0]
    footer.text = "ACME "
    footer._p.append(
        parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>{page}</w:t></w:r></w:fldSimple>')
    )
    marks = (
        '<w:fldChar w:fldCharType="begin"/><w:instrText> NUMPAGES </w:instrText><w:fldChar w:fldCharType="separate"/>'
    )
    footer._p.append(parse_xml(f'<w:r {nsdecls("w")}>{marks}<w:t>{page}</w:t><w:fldChar w:fldCharType="end"/></w:r>'))
    document.save(file)
    return file.getvalue()


@pytest.fixture
def report(tmp_path):
    def report(first, second, ending="md", **options):
        write_files(tmp_path, {f"a.{ending}": first, f"b.{ending}": second})
        return next(clte.diff(tmp_path / f"a.{ending}", tmp_path / f"b.{ending}", "en-es", "lexical", **options))

    return report


def found(report):
    return [str(one.findings[0]) for one in report.differences]


def test_a_word_documents_headers_and_images(report):
    both = word_file("Room 3", "5 doors", 1), word_file("Sala 4", "6 puertas", 7)
    assert found(report(*both, "docx")) == ["number: 3 against 4", "number: 5 against 6"]


def test_the_cells_of_a_wiki_table_are_compared_in_their_places(report):
    table = "{{|\n! {} !! {}\n|-\n| {} || {}\n|-\n| {} || {}\n|}}"
    both = (
        table.format("Animal", "Legs", "Bee", 6, "Horse", 4),
        table.format("Animal", "Patas", "Caballo", 4, "Abeja", 8),
    )
    assert found(report(*both, "wiki")) == ["number: 6 against 8"]


def test_images_are_paired_by_their_files(report):
    first, second = "![Gotcha](en/a.png) ![Hang on](en/b.png)", "![](es/a.png) ![Un momentito](es/b.png)"
    assert [(one.t1.text, one.t2 and one.t2.text) for one in report(first, second).segments] == [
        ("Gotcha", None),
        ("Hang on", "Un momentito"),
    ]


def test_an_image_leaves_its_sentence_and_the_baseline_as_they_were(report, tmp_path):
    first, second = "She has {}3 dogs.", "Ella tiene {}4 perros."
    clte.write_baseline([report(first.format(""), second.format(""))], tmp_path / "b.jsonl")
    both = first.format("![5 cats](a.png) "), second.format("![6 gatos](a.png) ")
    assert found(report(*both, baseline=tmp_path / "b.jsonl")) == ["number: 5 against 6"]


@pytest.mark.parametrize(
    ("ending", "more", "skipped"),
    [
        ("md", '--8<-- "a.md"\n\n{{% include "b.md" %}}', {"included file": 2}),
        (
            "rst",
            ".. include:: a.rst\n\n.. mine::\n\n   Text.\n\n.. toctree::\n\n   a",
            {"included file": 1, "unknown directive": 1},
        ),
        ("adoc", "include::a.adoc[]", {"included file": 1}),
        ("html", '<div translate="no">ACME</div>', {"untranslatable element": 1}),
        ("wiki", "{{Infobox|a=b}}<ref>A note.</ref>", {"template": 1, "reference": 1}),
    ],
)
def test_what_cannot_be_read_is_counted(report, ending, more, skipped):
    assert report(f"The door is open.\n\n{more}\n", f"La puerta está abierta.\n\n{more}\n", ending).skipped == skipped


def test_a_gloss_may_be_added_but_not_dropped_or_changed(report):
    plain, glossed = "Send the {}request{}.", "Envíe la {}petición{}."
    ours, theirs = (
        plain.format('<abbr title="It has 3 parts">', "</abbr>"),
        glossed.format('<abbr title="Tiene 4 partes">', "</abbr>"),
    )
    added = report(plain.format("", ""), theirs)
    assert (found(added), added.skipped) == ([], {"own gloss": 1})
    assert found(report(ours, theirs)) == ["number: 3 against 4"]
    assert found(report(ours, glossed.format("", ""))) == ['missing: "It has 3 parts" has no counterpart']
    longer = theirs.replace("4 partes", "3 partes. Los lobos cazan ciervos de noche en el bosque")
    assert "Los lobos" in found(report(ours, longer))[0]
