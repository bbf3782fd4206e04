"""`check` in real repositories: the earlier sources that it finds, and `--since`."""

import logging
import os
import subprocess

import pytest
from repositories import DE, EN, ES, SETTINGS, new_site

import clte
from clte.views.reports.markdown import markdown_report

SOURCE, SPANISH = "docs/en/a.md", "docs/es/a.md"
PO = 'msgid ""\nmsgstr "Language: es\\n"\n\nmsgid "Wait 3 hours."\nmsgstr "Espere 5 horas."\n\n'


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.chdir((found := new_site(tmp_path / "site")).folder)
    return found


@pytest.fixture
def said(caplog, monkeypatch):
    """The run's warnings."""
    monkeypatch.setattr(logging.getLogger("clte"), "propagate", True)
    return lambda: [one.getMessage() for one in caplog.records if one.levelname == "WARNING"]


def findings(**options):
    return [(one, f) for one in clte.check(**options) for segment in one.differences for f in segment.findings]


def stale(**options):
    return [(report.path, one.line, one.commit) for report, one in findings(**options) if one.kind == "stale"]


def kinds(**options):
    return [(report.path, one.kind) for report, one in findings(**options)]


def lengthen(site, name=SOURCE):
    """Edit the source, and give the commit as a finding names it."""
    return site.edit(name, "7 days", "30 days")[:7]


def test_an_edit_is_stale_until_it_is_translated(site):
    site.write({SOURCE: EN.replace("7 days", "30 days")})
    assert stale() == [(SPANISH, 3, None)]
    commit = site.commit()[:7]
    site.edit(SOURCE, "# Logs\n", "# Logs\n\n")
    assert stale() == [(SPANISH, 3, commit)] and kinds(ignore="stale") == [(SPANISH, "number")]
    site.write({SPANISH: ES.replace("7 días", "30 días")})
    assert kinds() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Los niños leen un libro nuevo", "Los chicos están leyendo un libro nuevo"),
        ("guarda", "gurada"),
        ("guarda los", "guarda los los"),
        ("registros durante", "registros. Durante"),
        ("guarda los ", "**guarda**\nlos "),
        ("# Registros\n", "# Registros\r\n"),
    ],
)
def test_a_small_change_of_the_translation_hides_nothing(site, old, new):
    commit = lengthen(site)
    site.edit(SPANISH, old, new)
    assert [one[2] for one in stale()] == [commit]


@pytest.mark.parametrize(
    ("old", "new", "update"),
    [
        ("in the garden", "in the kitchen", ("el jardín", "la cocina")),
        ("children read", "children do not read", ("niños leen", "niños no leen")),
    ],
)
def test_a_typo_is_told_from_a_small_update(site, old, new, update):
    site.edit(SPANISH, "libro", "lirbo")
    site.edit(SOURCE, old, new)
    site.edit(SPANISH, "lirbo", "libro")
    assert [line for _, line, _ in stale()] == [5]
    site.edit(SPANISH, *update)
    assert kinds() == []


def test_a_sentence_is_held_against_the_source_of_its_own_last_change(site):
    site.commit({SOURCE: EN.replace(".\n\nThe", ". The"), SPANISH: ES.replace(".\n\nLos", ". Los")})
    site.edit(SOURCE, "a new book", "3 new books")
    commit = lengthen(site)
    site.edit(SPANISH, "un libro nuevo", "4 libros nuevos")
    assert kinds() == [(SPANISH, "stale"), (SPANISH, "number")]
    assert stale() == [(SPANISH, 3, commit)]


def overview():
    return [(one.line, one.entered) for page in clte.status().pages for one in page.findings]


@pytest.mark.parametrize("added", ["Ask your administrator for a password.", "It is free."])
def test_an_added_sentence_is_stale_though_the_rest_was_rewritten(site, added):
    site.commit({SOURCE: "Open the door. Close the window.\n", SPANISH: "Abra la puerta. Cierre la ventana.\n"})
    site.edit(SOURCE, "door.", f"door. {added}")
    site.commit({SPANISH: "Debe abrir la puerta. Debe cerrar la ventana.\n"})
    assert added.rstrip(".") in {run.rstrip(".") for _, runs in overview() for run in runs}


@pytest.mark.parametrize(
    ("text", "values"),
    [("[PDF](https://example.org/{})", ("one", "two", "three")), ("```sh\ntool {}\n```", ("all", "--all", "all"))],
)
def test_a_link_or_code_that_was_followed_once_is_stale_again(site, text, values):
    for value in values[:2]:
        site.commit({SOURCE: f"{EN}\n{text.format(value)}\n", SPANISH: f"{ES}\n{text.format(value)}\n"})
    assert overview() == []
    site.commit({SOURCE: f"{EN}\n{text.format(values[2])}\n"})
    assert len(overview()) == 1


def test_a_translated_comment_hides_no_stale_code(site):
    code = "\n```sh\ntool --port {}\n```\n"
    site.commit({SOURCE: EN + code.format(80), SPANISH: ES + code.format(80)})
    site.edit(SOURCE, "80", "90")
    site.edit(SPANISH, "80", "80 # el puerto")
    assert overview() == [(8, ["tool --port 90"])]


def test_a_cell_is_not_as_old_as_another_with_its_words(site):
    for rows in (
        ("| Free | No |", "| Gratis | No |"),
        ("| Free | No |\n| Team | No |", "| Gratis | No |\n| Equipo | No |"),
    ):
        heads = f"{EN}\n| Plan | Help |", f"{ES}\n| Plan | Ayuda |"
        site.commit({name: f"{head}\n|---|---|\n{own}\n" for name, head, own in zip((SOURCE, SPANISH), heads, rows)})
    site.edit(SOURCE, "Team | No", "Team | Yes")
    assert overview() == [(10, ["Yes"])]


def test_a_copy_with_its_own_front_matter_is_missing(site):
    site.commit({SPANISH: f"---\ndefault_lang_commit: {site.git('rev-parse', 'HEAD')}\n---\n{EN}"})
    assert [page.state for page in clte.status().pages] == ["missing"]


def test_a_catalogues_entries_have_each_their_own_age(site):
    files = {"docs/en/s.json": '{\n"a": "Wait 7 days.",\n"b": "Open the door."\n}'}
    site.commit(files | {"docs/es/s.json": '{\n"a": "Espere 7 días.",\n"b": "Abra la ventana."\n}'})
    commit = lengthen(site, "docs/en/s.json")
    site.edit("docs/es/s.json", '"Abra la ventana."', '"Abra la puerta.')
    site.edit("docs/es/s.json", "puerta.", 'puerta."')
    assert stale() == [("docs/es/s.json", 2, commit)]


def test_a_translation_from_a_branch_was_made_from_that_branchs_source(site):
    site.git("switch", "--create", "german")
    site.commit({"docs/de/a.md": DE})
    site.edit(SPANISH, "Los niños leen", "Los chicos están leyendo")
    site.git("switch", "main")
    commit = lengthen(site)
    site.edit(SPANISH, "# Registros", "# Los registros")
    site.git("merge", "german")
    assert stale() == [("docs/de/a.md", 3, commit), (SPANISH, 3, commit)]


@pytest.mark.parametrize("how", ["committed", "staged", "unstaged"])
def test_renames_are_followed(site, how):
    commit, names = lengthen(site), ("-é [x]*.md", ":b.md")
    for lang in ("en", "es"):
        site.git("mv", f"docs/{lang}/a.md", f"docs/{lang}/{names[0]}")
    site.commit()
    for lang in ("en", "es"):
        os.renames(f"docs/{lang}/{names[0]}", f"docs/{lang}/new/{names[1]}")
    {"committed": site.commit, "staged": lambda: site.git("add", "docs"), "unstaged": lambda: None}[how]()
    assert stale() == stale(since=f"{commit}~") == [("docs/es/new/:b.md", 3, commit)]
    assert list(clte.check(since=commit)) == []


def test_a_site_that_moved_keeps_its_history(site):
    commit = lengthen(site)
    site.git("mv", "docs", "help")
    site.edit("clte.toml", "docs", "help")
    assert stale() == [("help/es/a.md", 3, commit)]


def test_a_source_that_was_edited_past_knowing_moves_with_its_translation(site):
    site.git("mv", SPANISH, "docs/es/b.md")
    os.remove(SOURCE)
    commit = site.commit({"docs/en/b.md": EN.replace("7 days", "30 days").replace("the garden", "the  garden")})
    assert stale() == [("docs/es/b.md", 3, commit[:7])]


def test_a_translation_that_was_removed_and_restored_is_as_old_as_before(site):
    os.remove(SPANISH)
    commit = lengthen(site)
    site.commit({SPANISH: ES})
    assert stale() == [(SPANISH, 3, commit)]


@pytest.mark.parametrize(
    ("front", "setting"),
    [
        ("---\ndefault_lang_commit: {} # patched\n---\n", ""),
        ('\ufeff+++\r\ndefault_lang_commit = "{:.9}"\r\n+++\r\n', ""),
        ("---\nl10n:\n  sourceCommit: '{}'\n---\n", 'commit_keys = ["l10n.sourceCommit"]'),
    ],
)
def test_the_commit_that_a_page_names_comes_first(site, front, setting):
    first, commit = site.git("rev-parse", "HEAD"), lengthen(site)
    site.commit({"docs/de/a.md": front.format(first) + DE, "clte.toml": SETTINGS + setting})
    assert [one[::2] for one in stale()] == [("docs/de/a.md", commit), (SPANISH, commit)]
    site.edit("docs/de/a.md", first[:9], site.git("rev-parse", "HEAD")[:9])
    assert kinds() == [("docs/de/a.md", "number"), (SPANISH, "stale")]


@pytest.mark.parametrize("name", ["0123456", "--output=x", ":/Edit", "@{upstream}"])
def test_an_unknown_commit_is_one_line_and_the_pages_history_is_used(site, said, name):
    front = f"---\ndefault_lang_commit: '{name}'\n---\n"
    site.commit({SPANISH: front + ES, "docs/de/a.md": front + DE})
    commit = lengthen(site)
    assert stale() == [("docs/de/a.md", 6, commit), (SPANISH, 6, commit)]
    (line,) = said()
    assert f"docs/de/a.md names the commit {name}," in line


def test_a_shallow_clone_is_told_how_to_deepen_and_then_is_not_answered_from_the_cache(site, said, monkeypatch):
    commit = lengthen(site)
    clone = site.clone(site.folder.with_name("clone"), "--depth=1")
    monkeypatch.chdir(clone.folder)
    assert kinds() == [(SPANISH, "number")]
    (line,) = said()
    assert "git fetch --unshallow" in line
    with pytest.raises(clte.InputError, match=r"no commit 'HEAD~'.*--unshallow"):
        clte.check(since="HEAD~")
    clone.git("fetch", "--unshallow")
    assert stale() == [(SPANISH, 3, commit)] and len(said()) == 1


def test_a_rewritten_history_is_not_answered_from_the_cache(site):
    commit = lengthen(site)
    assert stale() == [(SPANISH, 3, commit)]
    site.git("commit", "--amend", "--message", "Another")
    assert stale() == [(SPANISH, 3, site.git("rev-parse", "--short=7", "HEAD"))]
    site.git("checkout", "--orphan", "fresh")
    site.commit()
    assert kinds() == [(SPANISH, "number")]


def test_a_worktree_a_subfolder_a_link_and_a_hooks_environment(site, monkeypatch):
    commit, tree = lengthen(site), site.folder.with_name("tree")
    site.git("worktree", "add", tree)
    monkeypatch.chdir(tree / "docs" / "es")
    monkeypatch.setenv("GIT_DIR", ".git")
    assert stale() == stale(since="HEAD~") == [("../../docs/es/a.md", 3, commit)]
    (link := tree.with_name("link")).symlink_to(tree)
    assert [one[1:] for one in stale(config=link / "clte.toml")] == [(3, commit)]


def test_line_endings_are_no_change(site, monkeypatch):
    commit = lengthen(site)
    clone = site.clone(site.folder.with_name("clone"), "--config", "core.autocrlf=true")
    monkeypatch.chdir(clone.folder)
    assert b"\r\n" in (clone.folder / SOURCE).read_bytes()
    assert stale() == stale(since="HEAD~") == [(SPANISH, 3, commit)]
    clone.git("config", "core.autocrlf", "false")
    clone.write({SOURCE: (clone.folder / SOURCE).read_bytes()})
    assert list(clte.check(since="HEAD")) == []


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [("PATH", "", "git is not installed"), ("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", "safe.directory")],
)
def test_where_git_does_not_answer_the_pages_are_judged_as_they_stand(site, said, monkeypatch, name, value, cause):
    lengthen(site)
    for variable, own in ((name, value), ("GIT_CONFIG_GLOBAL", os.devnull), ("GIT_CONFIG_NOSYSTEM", "1")):
        monkeypatch.setenv(variable, own)
    assert kinds() == [(SPANISH, "number")]
    (line,) = said()
    with pytest.raises(clte.InputError, match=cause):
        clte.check(since="HEAD")
    assert cause in line and "\n" not in line


def test_without_a_repository_or_a_commit_nothing_is_said(site, said):
    os.rename(".git", site.folder.with_name("gone"))
    assert kinds() == []
    with pytest.raises(clte.InputError, match="is in no git checkout"):
        clte.check(since="HEAD")
    site.git("init")
    assert kinds() == [] and said() == []


def test_a_file_that_git_ignores_is_named_and_judged_whole(site, said):
    site.commit({".gitignore": "docs/de", "docs/de/a.md": DE.replace("7", "9")})
    assert kinds() == kinds(since="HEAD") == [("docs/de/a.md", "number")]
    assert ["no history of docs/de/a.md" in line for line in said()] == [True]


def test_since_judges_what_changed_on_either_side_and_nothing_else(site):
    wrong = {"docs/en/b.md": "Wait 3 hours.\n", "docs/es/b.md": "Espere 5 horas.\n"}
    site.commit(wrong | {SOURCE: EN + "\nWait 4 hours.\n", SPANISH: ES + "\nEspere 6 horas.\n"})
    assert list(clte.check(since="HEAD")) == []
    site.write({SPANISH: ES.replace("7", "8") + "\nEspere 6 horas.\n", "docs/de/b.md": "Warten Sie 9 Stunden.\n"})
    found = [(report.path, one.kind, one.t2.line) for report, one in findings(since="HEAD")]
    assert found == [("docs/de/b.md", "number", 1), (SPANISH, "number", 3)]


def test_since_leaves_out_what_the_other_branch_did_meanwhile(site):
    site.git("branch", "mine")
    lengthen(site)
    site.git("switch", "mine")
    assert list(clte.check(since="main")) == []


def test_since_has_added_and_removed_pages(site):
    os.remove(SOURCE)
    commit = site.commit({"docs/en/new.md": "The door is open.\n"})[:7]
    assert stale(since="HEAD~") == [(SPANISH, 1, None), ("docs/es/new.md", 1, commit)]
    for is_required, severities in ((False, ["error", "warning"]), (True, ["error", "error"])):
        assert [one.severity for _, one in findings(since="HEAD~", require_translation=is_required)] == severities


def test_since_judges_the_changed_entries_of_translators_files(site):
    site.commit({"po/es.po": PO, "po/other.po": PO})
    site.write({"po/es.po": PO + 'msgid "Wait 4 hours."\nmsgstr "Espere 6 horas."\n'})
    ((report, finding),) = findings(files="po", since="HEAD")
    assert (report.path, finding.kind, finding.t2.line) == ("po/es.po", "number", 8)


@pytest.mark.parametrize(
    "name", ["", "--output=x", "-p", ":/Edit", "HEAD\nHEAD", "HEAD:clte.toml", "HEAD~..HEAD", "m*"]
)
def test_since_takes_only_the_name_of_a_commit(site, name):
    site.commit()
    with pytest.raises(clte.InputError, match="knows no commit"):
        clte.check(since=name)
    assert site.git("status", "--short") == ""


def test_the_reviewers_comment_says_which_languages_and_where(site):
    site.commit({"docs/de/a.md": DE, "docs/fr/b.md": "La porte est ouverte.\n", "docs/en/b.md": "The door is open.\n"})
    site.write({SOURCE: EN.replace("7 days", "30 days"), "docs/de/a.md": DE.replace("7", "30")})
    comment = "".join(markdown_report(list(clte.check(since="HEAD"))))
    assert "**This change affects 1 language.** Not affected: German.\n" in comment
    assert "\n| Spanish | 1 | 8 | 0 | docs/es/a.md:3 |\n" in comment


def test_the_number_of_git_processes_does_not_grow_with_the_site(site, monkeypatch):
    def processes():
        started.clear()
        return len(stale()), len(started)

    started, start = [], subprocess.Popen
    lengthen(site)
    monkeypatch.setattr(subprocess, "Popen", lambda *words, **more: started.append(words) or start(*words, **more))
    _, few = processes()
    for text, lang in ((EN, "en"), (ES, "es"), (EN.replace("7 days", "30 days"), "en")):
        site.commit({f"docs/{lang}/{number}.md": text for number in range(5)})
    assert processes() == (6, few)
