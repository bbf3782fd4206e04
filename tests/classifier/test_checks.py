"""The exact checks. Each row is a pair, and the line of each finding that it must get."""

import random

import numpy as np
import pytest

import clte
from clte.classifier.checks.overruling import DIFFERENT, OPEN, SAME, T1_MORE, Checks, overruled
from clte.classifier.systems.registry import SYSTEMS
from clte.matcher.matcher import current_matcher

CHANGED = """
en-es | Use ½ lemon. | Use ¼ de limón. | number: ½ against ¼
en-de | Fill it to 3/4. | Füllen Sie es zu 1/2. | number: 3/4 against 1/2
en-fr | It weighs 1,200 tonnes. | Il pèse 3 200 tonnes. | number: 1,200 tonnes against 3 200 tonnes
en-es | We sold three houses. | Vendimos cinco casas. | number: three against cinco
en-es | We sold 3 houses. | Vendimos cinco casas. | number: 3 against cinco
en-de | It was -4 outside. | Draußen waren es 4. | number: -4 against 4
en-es | The debt is 3 billion. | La deuda es de 3 billones. | number: 3 billion against 3 billones
en-de | It needs Django 4.20. | Es braucht Django 4.2. | number: 4.20 against 4.2
en-fr | Install 2.10.1 first. | Installez d'abord 2.1.1. | number: 2.10.1 against 2.1.1
en-it | Ping 10.0.0.20 now. | Fai ping a 10.0.0.2 ora. | number: 10.0.0.20 against 10.0.0.2
en-es | It opens on Friday. | Abre el jueves. | date: Friday against jueves
en-pt | It opens on Monday. | Abre na terça-feira. | date: Monday against terça-feira
en-ja | It opens on Friday. | 木曜日に開きます。 | date: Friday against 木曜日
en-ru | We leave on Wednesday. | Мы уезжаем в пятницу. | date: Wednesday against пятницу
en-fr | She left on 12 June 2020. | Elle est partie le 12 juillet 2020. | date: 12 June 2020 against 12 juillet 2020
en-de | It is due on April 5, 2031. | Es ist am 04.05.2031 fällig. | date: April 5, 2031 against 04.05.2031
en-zh | It opens in March. | 它在5月开放。 | date: March against 5月
en-de | We close at 7 a.m. sharp. | Wir schließen pünktlich um 19:00. | date: 7 a.m. against 19:00
en-es | Come at 10:30. | Ven a las 10:45. | date: 10:30 against 10:45
en-de | Take 20 mg daily. | Nehmen Sie täglich 20 g. | unit: 20 mg against 20 g
en-es | Give 5 ml twice. | Dé 5 mg dos veces. | unit: 5 ml against 5 mg
en-fr | Keep 2GB free. | Gardez 2 Mo libres. | unit: 2GB against 2 Mo
en-ru | Wait 10 minutes. | Подождите 10 секунд. | unit: 10 minutes against 10 секунд
en-ja | Wait 3 weeks. | 3時間待ってください。 | unit: 3 weeks against 3時間
en-it | Wait two weeks. | Aspetta due mesi. | unit: two weeks against due mesi
en-de | It is 30 miles away. | Es ist 30 Kilometer entfernt. | unit: 30 miles against 30 Kilometer
en-de | It is 30 miles away. | Es ist 48 Meter entfernt. | unit: 30 miles against 48 Meter
en-es | Heat it to 180 °C. | Caliéntelo a 180 °F. | unit: 180 °C against 180 °F
en-fr | It costs £15. | Cela coûte 15 euros. | unit: £15 against 15 euros
en-es | It raised $4 million. | Recaudó 4 millones de euros. | unit: $4 million against 4 millones de euros
en-de | See https://example.org/a. | Siehe https://example.org/b. | link: https://example.org/a against https://example.org/b
en-fr | Write to ana@example.org today. | Écrivez aujourd'hui. | link: ana@example.org has no counterpart
en-es | Run `make test` first. | Ejecute `make prueba` primero. | code: `make test` against `make prueba`
en-es | It returns `True` here. | Aquí devuelve `true`. | code: `True` against `true`
en-de | Error E-1042 is harmless. | Fehler E-1024 ist harmlos. | code: E-1042 against E-1024
en-it | Set max_size to zero. | Imposta min_size a zero. | code: max_size against min_size
en-es | Hello, {user}! | ¡Hola, {usuario}! | placeholder: {user} against {usuario}
en-de | Dear {{ name }}, welcome. | Willkommen. | placeholder: {{ name }} has no counterpart
en-fr | %s saved the page. | %d a enregistré la page. | placeholder: %s against %d
en-es | <a href="%(url)s">Help</a> | <a href="x">Ayuda</a> | placeholder: <a href="%(url)s"> against <a href="x">
en-es | Read <b>this now. | Lea esto ahora. | placeholder: <b> has no counterpart
en-de | {n, plural, one {# file} other {# files}} | {z, plural, one {# Datei} other {# Dateien}} | placeholder: {n, plural, against {z, plural,
en-en | The limit is 5 GB. | The limit is 5 TB. | unit: 5 GB against 5 TB
"""
KEPT = """
en-es | Sent %(file)s to %(user)s at %(time)s | Enviado %(file)s a %(user)s, %(time)s
en-de | Pull request | Pull request
en-es | Copy %s to %s | Copiar %1$s a %2$s
en-es | Add 2½ cups. | Añade 2,5 tazas.
en-de | Fill it to 3/4. | Füllen Sie es zu ¾.
en-fr | About ½ of them left. | Environ 50 % d'entre eux sont partis.
en-es | It costs 3.10 euros. | Cuesta 3,1 euros.
en-de | It is 30 miles away. | Es ist 48 km entfernt.
en-fr | He is 6 feet 2 inches tall. | Il mesure 1,88 m.
en-de | Heat it to 350 °F. | Auf 177 °C erhitzen.
en-es | It lasts 90 minutes. | Dura 1,5 horas.
en-es | Wait 2 weeks. | Espere 15 días.
en-it | It holds 1.5 litres. | Contiene 1500 ml.
en-fr | Keep 2 GB free. | Gardez 2 Go libres.
en-ru | Keep 2 GB free. | Оставьте 2 ГБ свободными.
en-es | It costs $15. | Cuesta 15 dólares.
en-de | It costs 15 pounds. | Es kostet 15 £.
en-de | It goes at 50 mph. | Es fährt 80 km/h.
en-de | We close at 7 p.m. | Wir schließen um 19 Uhr.
en-ja | We close at 15:00. | 午後3時に閉まります。
en-de | It is due on 2031-04-05. | Es ist am 5. April 2031 fällig.
en-zh | It opens on Friday. | 周五开放。
en-de | He lived 1903 -1967. | Er lebte 1903 - 1967.
en-de | %s has %d files. | %2$d Dateien hat %1$s.
en-fr | Sales rose 5% since May. | Les ventes ont augmenté de 5 % depuis mai.
en-de | {n, plural, one {file} other {files}} | {n, plural, one {Datei} other {Dateien}}
en-es | Use <a href="/x" title="Home">this</a>. | Use <a href="/x" title="Inicio">esto</a>.
en-es | Give a <filename> here. | Dé aquí un <archivo>.
en-es | Run `make` first. | Ejecute make primero.
en-es | Upstream servers are slow. | Los servidores `upstream` son lentos.
en-ja | See https://example.org/a. | https://example.org/aを参照してください。
en-es | COVID-19 spreads fast. | La covid 19 se propaga rápido.
"""
NEGATIONS = """
en-ja | You can also print the page. | ページを印刷することもできます。 |
en-hi | Someone opened the door. | कोई दरवाज़ा खोल गया। |
en-es | Do not open the valve. | Abra la válvula. | negation: "not" has no counterpart
en-de | The door isn't locked. | Die Tür ist verschlossen. | negation: "isn't" has no counterpart
en-fr | The bridge is open. | Le pont n'est pas ouvert. | negation: "n'" has no counterpart
en-ru | Dogs are allowed. | Собаки не разрешены. | negation: "не" has no counterpart
en-cs | The printer works today. | Tiskárna dnes nefunguje. | negation: "nefunguje" has no counterpart
en-tr | I drink coffee. | Kahve içmiyorum. | negation: "içmiyorum" has no counterpart
en-ja | I do not drink coffee. | 私はコーヒーを飲みます。 | negation: "not" has no counterpart
en-zh | He does not like fish. | 他喜欢鱼。 | negation: "not" has no counterpart
en-cs | The printer does not work today. | Tiskárna dnes nefunguje. |
en-tr | I do not drink coffee. | Kahve içmiyorum. |
en-ja | I do not drink coffee. | 私はコーヒーを飲みません。 |
en-es | The answer is not correct. | La respuesta es incorrecta. |
en-fr | He eats only bread. | Il ne mange que du pain. |
en-es | However, prices rose. | Sin embargo, los precios subieron. |
en-de | Use `None` as the value. | Verwenden Sie `None` als Wert. |
"""
OPPOSITES = """
en-fr | The shop is on the right. | Le magasin est à gauche. | mistranslation: "right" against "gauche"
en-it | The wind blows from the north. | Il vento soffia da sud. | mistranslation: "north" against "sud"
en-pt | Cut the blue wire. | Corte o fio amarelo. | mistranslation: "blue" against "amarelo"
de-es | Wir segeln nach Westen. | Navegamos hacia el norte. | mistranslation: "Westen" against "norte"
en-en | Use the inner ring. | Use the outer ring. | mistranslation: "inner" against "outer"
en-it | Her husband signed the lease. | Sua moglie ha firmato il contratto. | mistranslation: "husband" against "moglie"
en-pl | Wipe it with a dry cloth. | Wytrzyj to mokrą szmatką. | mistranslation: "dry" against "mokrą"
en-it | Her husband signed the lease. | Suo marito ha firmato il contratto. |
en-pt | Cut the blue wire. | Corte o fio azul. |
en-es | The blue box is under the yellow one. | La caja amarilla está sobre la azul. |
en-es | The road is not long. | El camino es corto. |
en-es | I want a less expensive room. | Quiero una habitación más barata. |
"""


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


def found(langs, t1, t2, further=None):
    return Checks(current_matcher(langs).match(t1, t2)).findings(further)


@pytest.mark.parametrize(("langs", "t1", "t2", "line"), rows(CHANGED))
def test_a_changed_value_is_found_whole_and_in_either_order(langs, t1, t2, line):
    (finding,) = found(langs, t1, t2)
    assert str(finding) == line
    assert all(text[w.start : w.end] == w.text for text, w in ((t1, finding.t1), (t2, finding.t2)) if w)
    (swapped,) = found("-".join(langs.split("-")[::-1]), t2, t1)
    assert (swapped.kind, swapped.t1, swapped.t2) == (finding.kind, finding.t2, finding.t1)


@pytest.mark.parametrize(("langs", "t1", "t2"), rows(KEPT))
def test_a_value_in_another_form_is_the_same(langs, t1, t2):
    assert found(langs, t1, t2) == found("-".join(langs.split("-")[::-1]), t2, t1) == []


@pytest.mark.parametrize(("langs", "t1", "t2", "line"), rows(NEGATIONS))
def test_a_negation_on_one_side(langs, t1, t2, line):
    assert list(map(str, found(langs, t1, t2, "negations"))) == [line] * bool(line)


@pytest.mark.parametrize(("langs", "t1", "t2", "line"), rows(OPPOSITES))
def test_a_word_in_the_place_of_its_opposite(langs, t1, t2, line):
    assert list(map(str, found(langs, t1, t2, "opposites"))) == [line] * bool(line)


@pytest.mark.parametrize("system", sorted(set(SYSTEMS) - {"hybrid"}))
def test_every_system_is_held_to_the_checks(system):
    verdict = clte.compare("The disk holds 8 GB.", "El disco tiene 8 MB.", "en-es", system)
    assert (verdict.label, verdict.probabilities["bidirectional"]) == ("no_entailment", 0)
    assert verdict.to_dict()["findings"][0] == {
        "kind": "unit",
        "score": 1,
        "message": "8 GB against 8 MB",
        "t1": {"start": 15, "end": 19, "text": "8 GB"},
        "t2": {"start": 15, "end": 19, "text": "8 MB"},
    }


def test_a_ruling_moves_each_label_to_the_one_that_has_what_was_found():
    given = np.tile([0.4, 0.3, 0.2, 0.1], (4, 1))
    wanted = [[0.4, 0.3, 0.2, 0.1], [0, 0.7, 0, 0.3], [0, 0, 0, 1], [1, 0, 0, 0]]
    np.testing.assert_allclose(overruled(given, [OPEN, T1_MORE, DIFFERENT, SAME]), wanted)


def test_findings_agree_with_the_label_and_the_texts_whatever_is_written():
    rng = random.Random(0)
    pieces = "not 5 ½ 3/4 MB $ € % %s {a} {{ <b> </b> ` `x` 1.2.3 10:30 p.m. May Monday km -4 the dog runs . , ( 3月 万 ² x_y www.a.b".split()
    for _ in range(150):
        texts = ["".join(rng.choice(pieces) + rng.choice(["", " ", " "]) for _ in range(8)) + " end" for _ in "12"]
        verdict = clte.compare(*texts, rng.choice(["en-es", "de-en", "en-en", "ja-en"]), "lexical")
        assert bool(verdict.findings) == (verdict.label != "bidirectional")
        for finding in verdict.findings:
            assert all(text[w.start : w.end] == w.text != "" for text, w in zip(texts, (finding.t1, finding.t2)) if w)
            assert verdict.label != "forward" or finding.t2 is None
            assert verdict.label != "backward" or finding.t1 is None
