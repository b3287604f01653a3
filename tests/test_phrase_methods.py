"""Volk's methods and Calvo & Gelbukh's, against counts whose outcome is known."""

import pytest
from fake_services import FakeWikipedia, Response
from samples import ROOT

import ppattach

SENTENCE = "Veo al gato con un telescopio."
TABLE_4 = {code: ROOT / "examples" / f"table4-{code}.csv" for code in ("es", "en")}
CORPUS = """Veo la luna con un telescopio.
Veo poco.
Quiero ver Marte con el telescopio.
Veo con gafas.
Veo el mar.
El gato juega con la lana.
El gato duerme.
El gato come.
El gato bebe.
"""


def decide(method, evidence, text=SENTENCE, language="es", **settings):
    return ppattach.load(language, method=method, evidence=evidence, **settings)(text)[-1]


def scores(attachment):
    return {candidate.head.text: candidate.score for candidate in attachment.candidates}


def test_table_4():
    spanish = decide("calvo-gelbukh", TABLE_4["es"])
    assert scores(spanish) == pytest.approx({"Veo": 1.279e-4, "gato": 0.486e-4}, rel=2e-3)
    assert (spanish.head.text, round(spanish.confidence, 2)) == ("Veo", 0.72)
    assert [len(candidate.evidence) for candidate in spanish.candidates] == [14, 7]
    english = decide("calvo-gelbukh", TABLE_4["en"], "I see the cat with a telescope.", "en")
    assert scores(english) == pytest.approx({"see": 3.371e-6, "cat": 0.456e-6}, rel=2e-3)


@pytest.mark.parametrize(
    ("language", "text", "wordings"),
    [
        (
            "es",
            "Llegó con la luz.",
            "con luz|con una luz|con la luz|con luces|con unas luces|con las luces",
        ),
        (
            "es",
            "Bajó de los camiones.",
            "de camión|de un camión|del camión|de camiones|de unos camiones|de los camiones",
        ),
        ("es", "Cayó al agua.", "a agua|a un agua|al agua|a aguas|a unas aguas|a las aguas"),
        (
            "en",
            "She played with the children.",
            "with child|with a child|with the child|with children|with some children|with the "
            "children",
        ),
        (
            "en",
            "She waited for hours.",
            "for hour|for an hour|for the hour|for hours|for some hours|for the hours",
        ),
        (
            "en",
            "She wrote to a university.",
            "to university|to a university|to the university|to universities|to some "
            "universities|to the universities",
        ),
    ],
)
def test_inflection(write, language, text, wordings):
    found = decide("calvo-gelbukh", write("t.tsv", "a\t1\n"), text, language).candidates[0].evidence
    assert {count.query.split(" ", 1)[1] for count in found if " " in count.query} == set(
        wordings.split("|")
    )


def test_abstaining_and_chaining(write):
    empty = write("empty.tsv", "ver\t50\ngato\t40\n")
    tie = write("tie.tsv", "ver\t10\ngato\t20\nver con telescopio\t1\ngato con telescopio\t2\n")
    assert decide("calvo-gelbukh", empty).reason == "no evidence"
    assert decide("calvo-gelbukh", empty).candidates[0].evidence[0].cutoff == 40
    assert (decide("calvo-gelbukh", tie).head, decide("calvo-gelbukh", tie).reason) == (
        None,
        "a tie",
    )
    assert decide("calvo-gelbukh+noun", tie).method == "noun"
    second = decide("calvo-gelbukh", [empty, TABLE_4["es"]])
    assert {count.source for c in second.candidates for count in c.evidence} == {"table4-es.csv"}


def test_volk(index, write):
    folder = index(write("c.txt", CORPUS), "--phrases-only")
    assert scores(decide("volk2000", folder)) == {"Veo": 2 / 4, "gato": 1 / 4}
    assert decide("volk2000", folder, threshold=0.25).head.text == "Veo"
    assert decide("volk2000", folder, threshold=0.3).head is None
    assert scores(decide("volk2000", folder, window=2)) == {"Veo": 1 / 4, "gato": 1 / 4}
    assert scores(decide("volk2001", folder)) == {"Veo": 2 / 5, "gato": 0}
    assert scores(decide("volk2001", folder, lemmas=False)) == {"Veo": 1 / 4, "gato": 0}
    assert decide("volk2001", folder, threshold=0.4).head is None
    assert decide("volk2001+noun", folder, require_both=True).head.text == "gato"


def test_the_pack_serves_without_evidence():
    found = decide("calvo-gelbukh", None, "Defendió los derechos de los trabajadores.")
    assert found.head.text == "derechos"
    assert found.candidates[0].evidence[0].source == "es pack"


def test_a_method_that_needs_more_is_refused_before_any_text(run):
    assert "needs NEAR counts" in (message := run("attach", "-l", "es", "-m", "volk2000").refusal())
    assert "ppattach index" in message
    assert "prepositions" in run("attach", "-l", "eu", "-m", "calvo-gelbukh").refusal()
    assert "an index can" in run("count", "-l", "es", "el gato negro duerme").refusal()


def test_a_service_through_the_command_line(run, monkeypatch, tmp_path):
    with FakeWikipedia(["Hoy veo con un telescopio.", "Un gato.", "Veo."]) as server:
        for name, value in server.environment(tmp_path).items():
            monkeypatch.setenv(name, value)
        command = (
            "attach",
            "-l",
            "es",
            "-m",
            "calvo-gelbukh",
            "-e",
            server.spec,
            "-f",
            "jsonl",
            "-t",
        )
        result = run(*command, SENTENCE)
        assert (
            result.records[-1]["head"]["text"],
            result.records[-1]["candidates"][0]["score"],
        ) == ("Veo", 0.5)
        assert f"{len(server.requests)} requests" in result.err
        server.outage = Response({"error": {"code": "cirrussearch-parse-error"}})
        assert run(*command, SENTENCE) == (0, result.out, "")
        failed = run(*command, "Vivo en Lima.")
        assert (failed.status, failed.out) == (1, "")
