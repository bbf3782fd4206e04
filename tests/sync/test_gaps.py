import shutil

import httpx
import pytest
from conftest import DUMP, EXAMPLES, ROOT, json_rows, some_slow, write_files
from lxml import html

import clte
from clte.cli import invoke
from clte.sync.gaps import judging, ranking

A, B = (EXAMPLES / "articles" / name for name in ("es.md", "en.md"))
DESK, PHONE = (1200, 800), (360, 640)
SYSTEMS = some_slow(["lexical", "hybrid"], {"lexical"})
FILLER = "Bakers knead dough before dawn.\n\nA violin has four strings.\n\nChess players protect their king.\n\n"


@pytest.fixture
def system(request):
    if request.param == "hybrid":
        request.getfixturevalue("neural")
    return request.param


def of_texts(folder, t1, t2, system="lexical", langs="es-en"):
    write_files(folder, {"a.txt": t1, "b.txt": t2})
    return clte.gaps(folder / "a.txt", folder / "b.txt", langs, system)


def page(number, title, text):
    return f"<page><title>{title}</title><ns>0</ns><id>{number}</id><revision><text>{text}</text></revision></page>"


def index(home, lang, pages, *more):
    text = "".join(page(number, *one) for number, one in enumerate(pages.items(), start=1))
    write_files(home, {f"{lang}.xml": f'<mediawiki xml:lang="{lang}">{text}</mediawiki>'})
    clte.build_index(lang, [home / f"{lang}.xml", *more], home=home, vectors=None)


@pytest.fixture(scope="module")
def wikis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wikis")
    for lang, dump in (("es", DUMP), ("en", EXAMPLES / "enwiki-example.xml")):
        clte.build_index(lang, [dump], home=folder, vectors=None)
    return folder


@pytest.mark.parametrize("system", SYSTEMS, indirect=True)
def test_each_sentence_has_its_status_wherever_the_other_article_says_it(system):
    found = clte.gaps(A, B, system=system)
    assert [one.status for one in found.t1[1:]] == ["covered", "conflict", "covered", "new", "covered"]
    assert [one.status for one in found.t2[1:]] == ["covered", "covered", "conflict", "new"]
    assert sorted(one.number for one in found.t2[2].evidence) == [1, 3] and not found.t2[4].evidence
    assert [(one.kind, one.message) for one in found.conflicts] == [("date", "1854 against 1845")]
    (value,) = found.t1[2].new
    assert value.text.endswith("1854") and found.lacks == (10, 12 + len(value.text.split()))


@pytest.mark.parametrize("system", SYSTEMS, indirect=True)
def test_the_new_words_of_a_sentence_are_named(tmp_path, system):
    english = "The river crosses the city, whose famous university was destroyed by a terrible earthquake."
    (sentence,) = of_texts(tmp_path, "El río cruza la ciudad.", english, system).t2
    (new,) = sentence.new
    assert sentence.status == "partly" and "university" in new.text and "earthquake" in new.text
    assert "river" not in new.text and english[new.start : new.end] == new.text


@pytest.mark.parametrize("system", SYSTEMS, indirect=True)
@pytest.mark.parametrize(
    ("t1", "t2", "message"),
    [
        ("La ciudad tiene 12.000 habitantes.", "The city has 15,000 inhabitants.", "12.000 against 15,000"),
        ("El puente se abrió el 3 de mayo de 1990.", "The bridge opened on 3 June 1990.", "3 de mayo de 1990 against 3 June 1990"),
        ("El museo no abre en invierno.", "The museum opens in winter.", '"no" against "opens"'),
        ("La ciudad tiene 12.000 habitantes.", "The city has 120,000 inhabitants.", "12.000 against 120,000"),
        ("El castillo fue construido en 1412.", "The castle was built in 1612.", "1412 against 1612"),
        ("La ciudad tiene 12.000 habitantes.", "The city has 12,000 inhabitants.", None),
        ("La ciudad tiene unos 85.000 habitantes.", "The city has 84,484 inhabitants.", None),
        ("La torre mide 37 metros de altura.", "The tower is 36.8 metres high.", None),
        ("El puente se abrió en 1990.\n\nEl túnel se abrió en 1995.", "The bridge opened in 1990.\n\nThe tunnel opened in 1995.", None),
        ("El lago mide 16 kilómetros de largo.", "The lake is 10 miles long.", None),
        ("El puente mide 300 metros de largo.", "The long bridge was opened in 1990.", None),
        ("La iglesia del pueblo fue construida en 1720.", "A flood destroyed the harvest of the village in 1911.", None),
    ],
)  # fmt: skip
def test_a_conflict_gives_one_thing_two_values(tmp_path, system, t1, t2, message):
    found = of_texts(tmp_path, t1, FILLER + t2, system)
    assert [one.message for one in found.conflicts] == [message] * bool(message)


def test_a_value_is_held_against_a_sentence_that_says_only_that(tmp_path):
    spanish = (
        "Velmar es una isla volcánica del Atlántico con playas negras y viñedos, y tiene una superficie de 736 km²."
    )
    english = "Velmar is a volcanic island in the Atlantic, with black beaches and vineyards.\n\n"
    (sentence,) = of_texts(tmp_path, spanish, english + FILLER + "Its area is 866 km².").t1
    assert [one.message for one in sentence.conflicts] == ["736 km² against 866 km²"]
    assert [one.number for one in sentence.evidence] == [0, 4]


def test_a_title_that_the_other_article_has_in_a_long_sentence_is_covered(tmp_path):
    english = "Honey is a sweet and sticky food which bees make from the nectar of flowers and store in wax combs."
    assert of_texts(tmp_path, "Miel\n\n" + "La miel es dulce.\n\n" * 20, english).t1[0].status == "covered"


def test_offsets_and_lines_are_the_files_own(run, tmp_path):
    (row,) = json_rows(run("gaps", A, B, "--system", "lexical", "--format", "jsonl").stdout)
    assert row == clte.gaps(A, B, system="lexical").to_dict()
    texts = {"t1": A.read_text("utf-8"), "t2": B.read_text("utf-8")}
    for side, other in (("t1", "t2"), ("t2", "t1")):
        for sentence in row[side]:
            places = [(side, one) for one in (sentence, *sentence["new"])] + [
                (other, one) for one in sentence["evidence"]
            ]
            for name, one in places + [(name, one[name]) for one in sentence["conflicts"] for name in texts]:
                assert texts[name][one["start"] : one["end"]] == one["text"]
                assert texts[name].count("\n", 0, one["start"]) + 1 == one["line"]
    told = run("gaps", A, B, "--system", "lexical").stdout
    assert f"{A}:6: new: Una tormenta" in told and "conflict: 1854 against 1845" in told and "museo" not in told


@pytest.mark.parametrize(("title", "other"), [("Río", "River"), ("MONTAÑA", "Mountain"), ("aquisgrana", "Aachen")])
def test_one_title_finds_its_counterpart_by_a_link(wikis, title, other):
    found = clte.gaps(title, system="lexical", indexes="es,en", home=wikis)
    assert (found.names[1], found.found_by) == (other, "link")


def test_without_links_the_counterpart_is_sought(tmp_path):
    spanish = {"Miel": "La miel es un alimento dulce que las abejas hacen con el néctar de las flores."}
    spanish |= {"Faro de Punta Gris": A.read_text("utf-8"), "Abeja": "Un insecto con cuatro alas y un aguijón."}
    index(tmp_path, "es", spanish)
    english = {"Honey": "Honey is a sweet food. Bees make it from nectar.", "The old light": B.read_text("utf-8")}
    index(tmp_path, "en", english | {"Sugar": "Sugar is a sweet food that is made from cane."})
    found = clte.all_gaps("es,en", system="lexical", home=tmp_path, workers=1)
    assert {one.names: one.found_by for one in found} == dict.fromkeys(zip(spanish, english), "search")


def test_an_article_whose_title_only_holds_the_word_is_no_counterpart(tmp_path):
    spanish = "El tenis es un deporte. Dos jugadores golpean una pelota de goma con raquetas en una pista de hierba."
    english = "A tennis ball is a ball for the sport of tennis. It is made of rubber, and players hit it with rackets."
    index(tmp_path, "es", {"Tenis": spanish})
    index(tmp_path, "en", {"Tennis ball": english})
    with pytest.raises(clte.NotFoundError, match="no counterpart of 'Tenis'"):
        clte.gaps("Tenis", indexes="es,en", system="lexical", home=tmp_path)


def test_a_link_is_followed_backwards_and_two_titles_need_none(wikis):
    found = clte.gaps("rivers", langs="en-es", system="lexical", home=wikis)
    assert (found.names, found.ids, found.found_by) == (("River", "Río"), ("1", "2"), "link")
    assert clte.gaps("Puente", "River", system="lexical", indexes=["es", "en"], home=wikis).found_by is None


def test_an_index_of_the_first_release_has_titles_too(wikis, tmp_path):
    shutil.copytree(ROOT / "tests/format-1/indexes/es", tmp_path / "indexes/es")
    shutil.copytree(wikis / "indexes/en", tmp_path / "indexes/en")
    assert clte.gaps("río", system="lexical", indexes="es,en", home=tmp_path).names == ("Río", "River")


def test_titles_that_differ_in_a_qualifier_are_kept_apart(tmp_path):
    planet, metal = "El planeta más cercano al Sol.", "Un metal líquido y tóxico."
    write_files(
        tmp_path,
        {"links.sql": "INSERT INTO `langlinks` VALUES (1,'en','Mercury (planet)'),(2,'en','Mercury (element)');\n"},
    )
    index(tmp_path, "es", {"Mercurio (planeta)": planet, "Mercurio (elemento)": metal}, tmp_path / "links.sql")
    english = {"Mercury (element)": "A toxic liquid metal.", "Mercury (planet)": "The planet nearest the Sun."}
    index(tmp_path, "en", english)
    for title, other in (("mercurio_(planeta)", "Mercury (planet)"), ("Mercurio (elemento)", "Mercury (element)")):
        found = clte.gaps(title, system="lexical", indexes="es,en", home=tmp_path)
        assert (found.names[1], found.found_by) == (other, "link")
    with pytest.raises(clte.InputError, match=r"may be any of 'Mercurio \(elemento\)', 'Mercurio \(planeta\)'"):
        clte.gaps("Mercurio", system="lexical", indexes="es,en", home=tmp_path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Puente", "--indexes", "es,en"], "seems to have no counterpart of 'Puente'"),
        (["Volcán", "--indexes", "es,en"], "has no article 'Volcán'"),
        (["Río", "--indexes", "es"], "Name two indexes"),
        (["Río", "--indexes", "es,fr"], "no index named 'fr'"),
        (["Río", "--indexes", "es,en", "--langs", "en-es"], "are in es-en"),
        (["Río"], "Give two files"),
        (["absent.md", B], "absent.md: there is no such file"),
        (["empty.md", B, "--langs", "es-en"], "empty.md holds no sentence"),
        (["a.json", B, "--langs", "es-en"], "a.json is a catalogue"),
        ([A, B, "--all"], "articles or --all"),
        (["--all"], "Name the articles' indexes"),
        (["empty.md", B, "-o", "empty.md"], "empty.md"),
    ],
)
def test_a_problem_is_named(wikis, tmp_path, monkeypatch, arguments, cause):
    write_files(tmp_path, {"empty.md": "***\n", "a.json": '{"a": "Abrir"}'})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLTE_HOME", str(wikis))
    with pytest.raises(clte.ClteError, match=cause):
        invoke(["gaps", *map(str, arguments), "--system", "lexical"])
    assert (tmp_path / "empty.md").read_text() == "***\n"


def test_an_article_over_the_limit_is_refused(tmp_path):
    with pytest.raises(clte.InputError, match="10,001 sentences, over the limit"):
        of_texts(tmp_path, "Llueve mucho.\n\n" * (judging.MOST_SENTENCES + 1), "It rains.")


def test_all_articles_are_ranked_and_a_stopped_run_resumes(wikis, tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path))
    monkeypatch.setattr(ranking, "_PER_JOB", 1)
    outcome, done = ranking._outcome, []

    def stopping(*given):
        done.append(given[-1])
        if len(done) == 3:
            raise KeyboardInterrupt
        return outcome(*given)

    monkeypatch.setattr(ranking, "_outcome", stopping)
    with pytest.raises(KeyboardInterrupt):
        clte.all_gaps("es,en", system="lexical", home=wikis, workers=1)
    found = clte.all_gaps("es,en", system="lexical", home=wikis, workers=1)
    assert done == [0, 1, 2, 2, 3] and (len(found), found.alone) == (3, 1)
    assert [max(one.lacks) for one in found] == sorted((max(one.lacks) for one in found), reverse=True)
    for one in found:
        assert one == clte.gaps(one.names[0], system="lexical", indexes="es,en", home=wikis)
    assert [[one.message for one in pair.conflicts] for pair in found if pair.conflicts] == [
        ["3715 metros against 3175 metres"]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("on_dask", [False, True])
def test_workers_give_the_same_ranking(wikis, tmp_path, monkeypatch, on_dask):
    monkeypatch.setattr(ranking, "_PER_JOB", 1)
    expected = list(clte.all_gaps("es,en", system="lexical", home=wikis, workers=1))
    monkeypatch.setattr(ranking, "Cache", lambda own=ranking.Cache: own(False))
    if not on_dask:
        assert list(clte.all_gaps("es,en", system="lexical", home=wikis, workers=2)) == expected
        return
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None) as cluster:
        assert (
            list(clte.all_gaps("es,en", system="lexical", home=wikis, scheduler=cluster.scheduler_address)) == expected
        )


def test_all_in_each_format(run, wikis, tmp_path):
    command = "gaps", "--all", "--indexes", "es,en", "--system", "lexical", "--home", wikis, "--workers", 1
    assert "3 pairs of articles. Without a counterpart: 1 article of es." in run(*command).stdout
    assert len(json_rows(run(*command, "--format", "jsonl", "--limit", 2).stdout)) == 2
    run(*command, "-o", "all.html")
    ids = html.parse(tmp_path / "all.html").xpath("//@id")
    assert len(ids) == len(set(ids)) == 18


def test_the_page_has_users_text_as_text_and_no_link_that_leads_nowhere(tmp_path):
    odd = 'It prints <script>alert("x")</script> on a screen.'
    write_files(tmp_path, {"a.txt": A.read_text("utf-8"), "<b>.txt": f"{B.read_text('utf-8')}\n{odd}"})
    invoke(
        [
            "gaps",
            *(str(tmp_path / name) for name in ("a.txt", "<b>.txt")),
            "--system",
            "lexical",
            "-o",
            str(tmp_path / "out.html"),
        ]
    )
    found = html.parse(tmp_path / "out.html").getroot()
    assert odd in found.text_content() and "<b>.txt" in found.text_content() and not found.xpath("//script")
    assert (links := {link[1:] for link in found.xpath("//@href")}) and links <= {*found.xpath("//@id")}


@pytest.mark.slow
def test_a_sentence_leads_to_its_evidence_in_a_browser(tmp_path, browser):
    write_files(
        tmp_path,
        {"ar.txt": "البحر واسع.\n\n" * 80 + "بني الجسر في عام 1854.", "en.txt": "The bridge was built in 1845."},
    )
    invoke(
        [
            "gaps",
            *(str(tmp_path / name) for name in ("en.txt", "ar.txt")),
            "--langs",
            "en-ar",
            "--system",
            "lexical",
            "-o",
            str(tmp_path / "out.html"),
        ]
    )
    for size in (DESK, PHONE):
        browser.open("about:blank", size)
        browser.open((tmp_path / "out.html").as_uri(), size)
        first, second = (one.rect for one in browser.every("article"))
        assert (first["y"] == second["y"]) == (size == DESK) and browser.fits()
        browser["#a-0 + sup a"].click()
        assert (
            browser[":target"].text.endswith("1854.")
            and browser["#b-80"].find_element("xpath", "..").get_attribute("dir") == "rtl"
        )
        assert browser.script("return document.querySelectorAll('article')[1].scrollTop") > 0


def test_over_http(url):
    with httpx.Client(base_url=url, headers={"Authorization": "Bearer secret"}, timeout=60) as client:
        texts = {"t1": A.read_text("utf-8"), "t2": B.read_text("utf-8"), "markup": "markdown"}
        found = client.post("/gaps", json=texts | {"html": True}).json()
        assert [one["status"] for one in found["t2"][1:]] == ["covered", "covered", "conflict", "new"]
        assert "1854" in found["html"]
        both = {"titles": ["puente", "Suspension bridges"], "indexes": ["es", "mine"]}
        assert client.post("/gaps", json=both).json()["ids"] == ["3", "bridge"]
        for body, status, field in (
            (both | {"titles": ["Volcán"]}, 404, "titles"),
            (both | {"indexes": ["es", "../mine"]}, 422, "indexes.1"),
            (both | texts, 422, "titles"),
            ({"t1": "Llueve."}, 422, "t1"),
        ):
            answer = client.post("/gaps", json=body)
            assert (answer.status_code, answer.json()["field"]) == (status, field)
        asked = {"text": "El pan se hace con harina, agua y sal.", "index": "mine"}
        assert client.post("/verify", json=asked).json()["passages"][0]["id"] == "bread"
        assert client.post("/verify", json=asked | {"index": "absent"}).status_code == 404
