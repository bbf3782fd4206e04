"""Settings, the baseline, the cache and the glossary."""

import os
import re
import sqlite3
import subprocess

import pytest
import yaml
from conftest import CLTE, ROOT, json_rows, write_files

import clte
from clte.classifier.comparer import Comparer
from clte.sync.project.cache import installation

ENGLISH = "# Dogs\n\nShe has 3 dogs.\n\nThe door is open.\n"
SPANISH = "# Perros\n\nElla tiene 4 perros.\n\nLa puerta está abierta.\n"
GERMAN = "# Hunde\n\nSie hat 3 Hunde.\n\nDie Tür ist offen.\n"
SETTINGS = 'system = "lexical"\nsource = "docs/en"\ntranslations = "docs/{lang}/"\n'
PROJECT = {"clte.toml": SETTINGS, "docs/en/a.md": ENGLISH, "docs/es/a.md": SPANISH, "docs/de/a.md": GERMAN}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda files: write_files(tmp_path, files)


def counts(**options):
    return {one.path: None if one.untranslated else len(one.differences) for one in clte.check(**options)}


@pytest.mark.parametrize(
    ("source", "translations", "files", "others"),
    [
        ("docs/en", "docs/{lang}/", ["docs/en/x/a.md", "docs/es/x/a.md"], ["docs/api/a.md", "docs/en/x.png"]),
        ("docs", "docs/{lang}", ["docs/a.md", "docs/es_MX/a.md"], []),
        ("c/**/*.md", "c/**/*.{lang}.md", ["c/x/v1.2.md", "c/x/v1.2.es.md"], []),
        ("README.md", "README.{lang}.md", ["README.md", "README.es-419.md"], ["README.old.md"]),
        ("res/values", "res/values-{lang}", ["res/values/a.md", "res/values-es-rMX/a.md"], ["res/values-night/a.md"]),
        ("res/values", "res/values-{lang}", ["res/values/a.md", "res/values-b+es+419/a.md"], ["res/values-v21/a.md"]),
        ("l/en", "l/{lang}", ["l/en/a.md", "l/es_ES.UTF-8/a.md"], ["l/no-install/a.md"]),
    ],
)
def test_translations_by_pattern(project, source, translations, files, others):
    settings = f'[tool.clte]\nsystem = "lexical"\nsource = "{source}"\ntranslations = "{translations}"\n'
    project({"pyproject.toml": settings, **dict(zip(files, (ENGLISH, SPANISH))), **dict.fromkeys(others, "Other.")})
    assert counts() == {files[1]: 1}


def test_sets_files_excludes_and_kinds(project, tmp_path, monkeypatch):
    po = 'msgid ""\nmsgstr "Language: es\\n"\n\nmsgid "Hi {a}"\nmsgstr "Hola"\n'
    settings = f'{SETTINGS}files = ["po/*.po"]\nexclude = ["blog"]\nlanguages = ["es", "fr"]\n'
    settings += '[[sets]]\nsource = "l/en.json"\ntranslations = "l/{lang}.json"\nlanguages = ["de"]\n'
    project(PROJECT | {"clte.toml": settings, "docs/en/blog/b.md": ENGLISH, "po/es.po": po, "docs/es/old.md": SPANISH})
    project({"l/en.json": '{"a": "3 dogs"}', "l/de.json": '{"a": "5 Hunde"}'})
    expected = {"docs/es/a.md": 1, "docs/es/old.md": 1, "docs/fr/a.md": None, "l/de.json": 1, "po/es.po": 1}
    assert counts() == expected
    assert counts(ignore=["number"], exclude=["*.po", "old.md"]) == {
        "docs/es/a.md": 0,
        "docs/fr/a.md": None,
        "l/de.json": 0,
    }
    monkeypatch.chdir(tmp_path / "docs")
    assert counts() == {f"../{path}": count for path, count in expected.items()}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("", "nothing to check"),
        (SETTINGS + "exlude = []", "no setting `exlude`. Did you mean `exclude`"),
        (SETTINGS + 'threshold = "high"', "`threshold` must be a number"),
        (SETTINGS + 'ignore = ["typo"]', "no kind 'typo'"),
        (SETTINGS + 'baseline = "x"', "no such baseline"),
        (SETTINGS + "source = 1\n", "not valid TOML.*line 4"),
        (SETTINGS.replace("docs/{", "doc/{"), "no document matches `translations`"),
        (SETTINGS.replace("{lang}", "es"), "must hold {lang}"),
        ('files = ["*.po"]', "no file matches"),
    ],
)
def test_wrong_settings_never_pass(project, settings, message):
    project(PROJECT | {"clte.toml": settings})
    with pytest.raises(clte.InputError, match=message):
        counts()


def test_a_baseline_survives_moves_and_lapses_with_a_change(project, run, tmp_path):
    project(PROJECT | {"clte.toml": SETTINGS + 'baseline = "accepted.jsonl"'})
    run("check", "--write-baseline", "accepted.jsonl")
    segments = [one for row in json_rows(run("check", "--format", "jsonl").stdout) for one in row["segments"]]
    assert [(one["status"], one["t2"]["line"]) for one in segments if one["accepted"]] == [("differ", 3)]
    project({"docs/es/a.md": "\n\n" + SPANISH.replace("tiene ", "**tiene**\n")})
    assert counts()["docs/es/a.md"] == 0
    for name, text in (("en", ENGLISH.replace("3", "2")), ("es", SPANISH.replace("4", "5"))):
        project(PROJECT | {"clte.toml": SETTINGS, f"docs/{name}/a.md": text})
        assert counts(baseline="accepted.jsonl")["docs/es/a.md"] == 1


def test_one_finding_is_accepted_by_the_id_that_is_shown(project, run, tmp_path):
    project(PROJECT | {"docs/de/a.md": GERMAN.replace("3", "7")})
    shown = run("check", status=1).stdout
    german, spanish = re.findall(r"^    id (\w+)$", shown, re.MULTILINE)
    assert "--accept ID --baseline clte-baseline.jsonl" in shown
    done = run("check", "--accept", german, "--baseline", "clte-baseline.jsonl", status=1)
    assert german not in done.stdout and spanish in done.stdout and "1 accepted" in done.stdout
    project({"clte.toml": SETTINGS + 'baseline = "clte-baseline.jsonl"'})
    assert counts() == {"docs/de/a.md": 0, "docs/es/a.md": 1}
    assert counts(accept=spanish, exclude=["de"]) == {"docs/es/a.md": 0}
    clte.write_baseline(clte.check(), "all.jsonl")
    assert (tmp_path / "clte-baseline.jsonl").read_text() == (tmp_path / "all.jsonl").read_text()


def test_nothing_is_accepted_unless_every_id_is_one_findings(project, tmp_path, monkeypatch):
    project(PROJECT | {"docs/de/a.md": GERMAN.replace("3", "7")})
    monkeypatch.setattr("clte.sync.project.baseline.segment_id", lambda _, langs: f"aaaaaaaa{langs}")
    for options, message in (
        ({"accept": ["aaaaaaaaen-de", "bbbbbbbb"]}, "No finding has the id 'bbbbbbbb'"),
        ({"accept": "a"}, "No finding has the id 'a'"),
        ({"accept": "aaaaaaaa"}, "Give one of aaaaaaaaen-de .*7.*, aaaaaaaaen-es"),
        ({"accept": "aaaaaaaaen-de", "baseline": None}, "no baseline to accept into"),
    ):
        with pytest.raises(clte.InputError, match=message):
            counts(**{"baseline": "b.jsonl"} | options)
    assert not (tmp_path / "b.jsonl").exists()


def test_a_stored_baseline_keeps_its_meaning(project):
    project(PROJECT)
    assert counts(baseline=ROOT / "tests" / "data" / "baseline.jsonl") == {"docs/de/a.md": 0, "docs/es/a.md": 0}


def test_writing_a_baseline_keeps_the_other_files_findings(project, tmp_path):
    project(PROJECT | {"docs/de/a.md": GERMAN.replace("3", "7")})
    for left_out in ("de", "es"):
        assert clte.write_baseline(clte.check(exclude=[left_out]), "b.jsonl") == 1
    assert set(counts(baseline="b.jsonl").values()) == {0}
    project(PROJECT)
    clte.write_baseline(clte.check(), "b.jsonl")
    assert [row.get("file") for row in json_rows((tmp_path / "b.jsonl").read_text())] == [None, "docs/es/a.md"]
    for content, message in (
        ("=======\n", "line 1.*merge"),
        ('{"kind": "baseline", "format_version": 9}', "version 9"),
    ):
        project({"b.jsonl": content})
        with pytest.raises(clte.ClteError, match=message):
            counts(baseline="b.jsonl")


@pytest.fixture
def judged(project, tmp_path, monkeypatch):
    """The pairs that reach the judge for their own verdict, with an empty cache. A vote is taken without checks."""
    seen, judge = [], Comparer.decide

    def watched(comparer, pairs, checks):
        own = list(pairs)
        seen.extend(own if checks else ())
        return judge(comparer, own, checks)

    project(PROJECT)
    monkeypatch.setattr(Comparer, "decide", watched)
    monkeypatch.setattr("clte.sync.project.cache.cache_folder", lambda: tmp_path / "cache")
    return seen


def test_nothing_is_judged_twice(project, judged):
    first = list(clte.check())
    assert list(clte.check()) == first == list(clte.check(cache=False)) and len(judged) == 12
    judged.clear()
    project({"docs/es/a.md": "\n" + SPANISH.replace("4", "3")})
    assert counts(threshold=0.95) == {"docs/de/a.md": 0, "docs/es/a.md": 0}
    assert [pair.t2 for pair in judged] == ["Ella tiene 3 perros."]
    counts(system="celi-2")
    assert len(judged) == 7


def test_what_a_first_run_compiles_makes_no_other_judge(tmp_path, monkeypatch):
    def digest(files):
        write_files(tmp_path, files)
        return installation.__wrapped__()

    monkeypatch.setattr("clte.sync.project.cache._PACKAGE", tmp_path)
    first = digest({"runtime/__init__.py": ""})
    assert first == digest({"runtime/__pycache__/kernels.nbi": "x"}) != digest({"runtime/data/a.npz": "x"})


@pytest.mark.parametrize("damage", ["file", "rows"])
def test_a_damaged_cache_is_made_again(judged, tmp_path, damage):
    first, path = list(clte.check()), tmp_path / "cache" / "verdicts.sqlite"
    with sqlite3.connect(path) as database:
        database.execute("UPDATE kept SET value = substr(value, 1, 40)")
    database.close()
    if damage == "file":
        path.write_bytes(b"x" * 5000)
    assert list(clte.check()) == list(clte.check()) == first and len(judged) == 12


def test_two_runs_share_the_cache(project, tmp_path):
    pages = {
        f"docs/{lang}/{n}.md": text.replace("3", str(n))
        for n in range(25)
        for lang, text in (("en", ENGLISH), ("es", SPANISH))
    }
    project({"clte.toml": SETTINGS, **pages})
    options = {
        "env": os.environ | {"CLTE_CACHE": str(tmp_path / "cache")},
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    }
    runs = [subprocess.Popen([*CLTE, "check"], **options) for _ in range(2)]
    first, second = (one.communicate() for one in runs)
    assert first == second and b"24 differences" in first[0] and not first[1]


GLOSSARIES = {
    "g.csv": "\ufeffEN;de;es;ru;ja;note\r\nfolder;Ordner;carpeta|fichero;папка;フォルダー;x\r\nWindows;;;;;\r\nsmart folder;;vista\r\n",
    "g.tbx": """<martif><text><body><termEntry><langSet xml:lang="en"><tig><term>folder</term></tig></langSet>
<langSet xml:lang="de-DE"><tig><term>Ordner</term></tig>
<tig><term>Mappe</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
<langSet xml:lang="es"><tig><term>carpeta</term></tig><tig><term>fichero</term></tig></langSet>
<langSet xml:lang="ru"><tig><term>папка</term></tig></langSet><langSet xml:lang="ja"><tig><term>フォルダー</term></tig></langSet>
</termEntry><termEntry><descrip type="translatable">no</descrip><langSet xml:lang="en"><tig><term>Windows</term></tig></langSet>
</termEntry><termEntry><langSet xml:lang="en"><tig><term>smart folder</term></tig></langSet>
<langSet xml:lang="es"><tig><term>vista</term></tig></langSet></termEntry></body></text></martif>""",
}


@pytest.mark.parametrize("name", GLOSSARIES)
@pytest.mark.parametrize(
    ("lang", "t1", "t2", "message"),
    [
        ("es", "Open the folders.", "Abra las carpetas.", None),
        ("es", "Open the folders.", "Abra los directorios.", '"folder" must be "carpeta" or "fichero"'),
        ("es", "Open the smart folder.", "Abra la vista.", None),
        ("es", "Open `folder` now.", "Abra `folder` ahora.", None),
        ("es", "It runs on Windows.", "Funciona en Ventanas.", '"Windows" must stay as it is'),
        ("es", "Close the windows.", "Cierre las ventanas.", None),
        ("de", "Open the image folder.", "Öffne den Bilderordner.", None),
        ("de", "Open the folder.", "Öffne die Mappe.", '"folder" must be "Ordner"'),
        ("ru", "It is in the folder.", "Он находится в папке.", None),
        ("ja", "Open the folder on Windows.", "Windowsでフォルダーを開きます。", None),
        ("ja", "Open the folder.", "ディレクトリを開きます。", '"folder" must be "フォルダー"'),
    ],
)
def test_a_glossary(project, name, lang, t1, t2, message):
    project({name: GLOSSARIES[name], "a.txt": t1, "b.txt": t2})
    (segment,) = next(clte.diff("a.txt", "b.txt", f"en-{lang}", "lexical", glossary=name)).segments
    assert [one.message for one in segment.findings if one.kind == "term"] == [message] * bool(message)
    assert not message or segment.counts


def test_the_hook_and_the_action_run_the_check(project, tmp_path):
    from check_jsonschema.builtin_schemas import get_builtin_schema
    from jsonschema import validate

    project(PROJECT)
    action, hooks = (yaml.safe_load((ROOT / name).read_text()) for name in ("action.yml", ".pre-commit-hooks.yaml"))
    validate(action, get_builtin_schema("vendor.github-actions"))
    environment = os.environ | {"PATH": os.pathsep.join([os.path.dirname(CLTE[0]), os.environ["PATH"]])}
    assert subprocess.run(hooks[0]["entry"].split(), env=environment, capture_output=True).returncode == 1
    step = action["runs"]["steps"][-2]["run"]
    for arguments, status in (("", 1), ("--exclude *.md\n--allow-empty\n", 0)):
        given = {"ARGUMENTS": arguments, "GITHUB_STEP_SUMMARY": "summary.md", "CLTE": "clte", "PYTHON": CLTE[0]}
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", step], env=environment | given, capture_output=True, text=True
        )
        assert (done.returncode, "::error file=docs/es/a.md,line=3" in done.stdout) == (status, bool(status))
    assert "3 against 4" in (tmp_path / "summary.md").read_text()
