"""A command or a value that differs in a block of code is found, and what was translated there is not."""

import io

import pytest
from conftest import write_files

import clte
from clte.sync.documents import Document
from clte.sync.verbatim.code import code_segments
from clte.views.reports.aligned import write_aligned

TRANSLATED = [
    ("python", "x = 7 // 2  # Wait 5 s\nprint('Hello, world')", 'x = 7//2 #Pausa\nprint("Hola, mundo")'),
    ("python", 'def f():\n    """Add 2 items."""\n    pass', 'def f():\n  """Suma.\n\n  Total."""\n  pass'),
    ("js", "/* a 1 */ f(a, b); // it's 2", "f(\n  a,\n  b,\n) /* b\n 3 */"),
    ("sql", "SELECT 1; -- one", "SELECT 1; --1"),
    ("ini", "; size 3\nport=80", "; total\nport = 80"),
    ("bat", "REM a 1\ndir", ":: b\ndir"),
    ("erlang", "ok. % fine", "ok. % ok"),
    ("html", '<html lang="en"><!-- a -->\n<p>Open the\nbig door</p>', '<html lang="es">\n<p>Abre la puerta grande</p>'),
    ("console", "$ make\nDone: 1,000 files copied", "$ make\nHecho: 1.000 archivos copiados"),
    ("sh", "cd my-project\ncurl x.org/en/docs \\\n  -s", "$ cd mi-proyecto\n$ curl x.org/es/docs -s"),
    ("sh", 'git commit -m "Fix it"\nexport K=YOUR_KEY', 'git commit -m "Arreglo"\nexport K=TU_KEY'),
    ("mermaid", "graph TD\n%% note\nA[Start] -->|yes| B[Save file]", "graph TD\nA[Inicio] -->|sí| B[Guardar archivo]"),
    ("text", "The job failed.\nTry again\nlater.", "La tarea falló. Inténtelo más tarde."),
    ("js", 'const userName = ["Dog", "Animal", "Song"]', 'const nameUser = ["Perro", "animal", "Cancion"]'),
]
CHANGED = [
    ("sh", "rm -r build/cache  # Clean", "rm -r build  # Limpia"),
    ("sh", "rm -rf /tmp/a", "rm -rf / tmp a"),
    ("sh", "rm -r my-folder", "rm -rf mi-carpeta"),
    ("sh", "npm install my-package", "npm remove mi-paquete"),
    ("sh", "cd my-project\nnpm run dev", "cd mi-proyecto\nnpm run build"),
    ("sh", "cd my-project\nmake clean", "cd mi-proyecto"),
    ("sh", "echo a > log", "echo a >> log"),
    ("console", "$ make all\nIt is done", "$ make clean\nEstá hecho"),
    ("json", '{"start": "npm run dev"}', '{"start": "npm run build"}'),
    ("yaml", "title: Home page\ndebug: true", "title: Página principal\ndebug: false"),
    ("python", 'ask("Your name", mode="fast")', 'ask("Tu nombre", mode="slow")'),
    ("python", 'print("Wait 5 minutes")', 'print("Espere 50 minutos")'),
    ("python", "x = a // 2", "x = a // 3"),
    ("python", "if a < b: pass", "if a <= b: pass"),
    ("css", "a { color: #fff; }\n#top { margin: 0 }", "a { color: #fff; }\n#end { margin: 0 }"),
    ("c", "#include <a.h>", "#include <b.h>"),
    ("", "curl https://a.org/v1", "curl https://a.org/v2"),
    ("", "pip install a==2.1.3", "pip install a==21.3"),
]


def fenced(*blocks, language=""):
    return "".join(f"```{language}\n{block}\n```\n\n" for block in blocks)


def segments(first, second, markup="markdown", langs=("en", "es")):
    return list(code_segments([Document(source, markup, lang) for source, lang in zip((first, second), langs)]))


@pytest.mark.parametrize(
    ("language", "first", "second", "count"), [*((*r, 0) for r in TRANSLATED), *((*r, 1) for r in CHANGED)]
)
def test_a_block_in_either_direction(language, first, second, count):
    both = fenced(first, language=language), fenced(second, language=language)
    assert len(segments(*both)) == len(segments(*both[::-1], langs=("es", "en"))) == count


@pytest.mark.parametrize(
    ("markup", "page"),
    [
        ("html", '<pre><code class="language-sql">-- {}\nLIMIT {}</code></pre>'),
        ("rst", ".. code-block:: sql\n   :linenos:\n\n   -- {}\n   LIMIT {}\n"),
        ("rst", ".. code:: sql\n\n   -- {}\n   LIMIT {}\n"),
        ("asciidoc", "[source,sql]\n----\n-- {}\nLIMIT {}\n----\n"),
        ("wikitext", '<syntaxhighlight lang="sql">\n-- {}\nLIMIT {}\n</syntaxhighlight>'),
    ],
)
def test_code_in_each_markup(markup, page):
    assert not segments(page.format("one", 1), page.format("uno", 1), markup)
    (found,) = segments(page.format("one", 1), second := page.format("uno", 2), markup)
    assert found.findings[0].message == "LIMIT 1 against LIMIT 2" and second[found.t2.start :].startswith("LIMIT 2")


def test_a_block_is_one_finding_and_may_move():
    long, other = ("\n".join(f"set a{n} {value}" for n in range(50)) for value in (1, 2))
    found = segments(fenced("make", "git pull", long, "ls -l\nls -a"), fenced("git pull", other, "make"))
    assert [(one.findings[0].message, one.t1.line) for one in found] == [
        ("set a0 1 against set a0 2, and 49 more lines", 10),
        ("ls -l ⏎ ls -a has no counterpart", 63),
    ]


@pytest.fixture
def report(tmp_path):
    def report(first, second, **options):
        write_files(tmp_path, {"a.md": f"Open the door.\n\n{first}", "b.md": f"Abre la puerta.\n\n{second}"})
        return next(clte.diff(tmp_path / "a.md", tmp_path / "b.md", "en-es", "lexical", **options))

    return report


def test_the_options_for_code(report):
    both = fenced("# Start\nrun 1\nrun 3"), fenced("# Inicio\nrun 2\nrun 4")
    counts = [
        len(report(*both, **more).differences) for more in ({}, {"also": "code"}, {"ignore": "code"}, {"threshold": 1})
    ]
    assert counts == [1, 3, 0, 0]
    assert not report(both[0], "<!-- clte-off -->\nOtra cosa.").differences
    write_aligned([report(*both)], None, file := io.BytesIO())
    assert b"puerta" in file.getvalue() and b"run" not in file.getvalue()


def test_an_accepted_block_counts_again_when_another_line_changes(report, tmp_path):
    clte.write_baseline([report(fenced("a 1\nb 2\nc 3"), fenced("a 9\nb 2\nc 3"))], baseline := tmp_path / "b.jsonl")
    assert not report(fenced("a 1\nb 5\nc 3"), fenced("a 9\nb 5\nc 3"), baseline=baseline).differences
    assert report(fenced("a 1\nb 2\nc 4"), fenced("a 9\nb 2\nc 3"), baseline=baseline).differences
