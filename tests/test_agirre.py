"""mono1, mono2 and cross, with counts worked out by hand, and a language without a pack."""

import json
import math
import re

import pytest
from samples import PORTUGUESE, conllu, heads

import ppattach


def basque(noun, case, *verbs):
    """A parsed sentence whose noun belongs to its first verb."""
    others = " ".join(f"{verb}/{verb}/VERB/2/conj" for verb in verbs[1:])
    return f"{noun}/{noun}/NOUN/2/obl/Case={case} {verbs[0]}/{verbs[0]}/VERB/0/root {others}"


def english(verb, marker, noun):
    return f"{verb}/{verb}/VERB/0/root {marker}/{marker}/ADP/3/case {noun}/{noun}/NOUN/1/obl"


CORPUS = conllu(
    *[basque("ministro", "Com", "bildu")] * 2,
    basque("lagun", "Com", "bildu"),
    basque("ministro", "Com", "bildu", "kontatu"),
    basque("lagun", "Com", "kontatu"),
    basque("etxe", "Ine", "kontatu", "bildu"),
    basque("lagun", "Dat", "kontatu"),
)
ENGLISH = conllu(
    *[english("meet", "with", "minister")] * 2,
    english("gather", "with", "minister"),
    english("meet", "in", "town"),
    english("tell", "with", "minister"),
    *[english("tell", "about", "town")] * 3,
)
DICTIONARY = """lemma\ttag\tenglish
bildu\tVERB\tmeet
bildu\tVERB\tgather
kontatu\tVERB\ttell
ministro\tNOUN\tminister
"""


@pytest.fixture
def ask(run, write):
    def ask(noun, case, *options, verbs=("kontatu", "bildu")):
        words = (
            f"{verbs[0]}/{verbs[0]}/VERB zuen/edun/AUX {noun}ekin/{noun}/NOUN/_/_/Case={case} "
            f"{verbs[1]}/{verbs[1]}/VERB"
        )
        [record] = run(
            "attach", write("q.conllu", conllu(words)), "-l", "eu", "-f", "jsonl", *options
        ).records
        return record, {c["head"]["text"]: c["score"] for c in record["candidates"]}

    return ask


@pytest.fixture
def mono(index, write):
    return "-e", index(write("eu.conllu", CORPUS), language="eu", name="eu")


@pytest.fixture
def cross(index, write):
    return (
        "--english-evidence",
        index(write("en.conllu", ENGLISH), language="en", name="en"),
        "--dictionary",
        write("d.tsv", DICTIONARY),
    )


def test_mono1(ask, mono):
    assert ask("etxe", "Com", "-m", "mono1", *mono)[1] == {"bildu": 3 / 4, "kontatu": 1 / 2}
    assert ask("etxe", "Dat", "-m", "mono1", *mono)[1] == {"kontatu": 1, "bildu": 1 / 3}  # 1/|P|


def test_mono2(ask, mono):
    assert ask("ministro", "Com", "-m", "mono2", *mono)[1] == {"bildu": 2 / 3, "kontatu": 0}
    assert ask("lagun", "Dat", "-m", "mono2", *mono)[1] == {"kontatu": 1, "bildu": 1 / 3}  # 1/|N|
    assert ask("lagun", "Com", "-m", "mono2", *mono)[0]["reason"] == "a tie"


def test_smoothing_alone_never_decides(ask, mono):
    record, scores = ask("etxe", "Ine", "-m", "mono1", *mono, verbs=("kontatu", "ikusi"))
    assert scores == {"ikusi": 1 / 3, "kontatu": 0}
    assert record["head"] is None


def test_cross(ask, cross):
    record, scores = ask("ministro", "Com", "-m", "cross", *cross)
    # 16 words; each verb's translations occur 4 times, and "with minister" 4 times.
    assert scores == pytest.approx(
        {"bildu": math.log(3 * 16 / (4 * 4)), "kontatu": math.log(1 * 16 / (4 * 4))}
    )
    best = record["candidates"][0]
    assert best["note"] == "(gather, meet) + (with) + (minister)"
    assert [(c["query"], c["count"]) for c in best["evidence"]] == [
        ("meet with minister", 2),
        ("gather with minister", 1),
    ]


def test_cross_says_why_it_abstains(ask, cross):
    assert ask("etxe", "Com", "-m", "cross", *cross)[0]["reason"] == "the dictionary lacks 'etxe'"
    assert "'voc'" in ask("ministro", "Voc", "-m", "cross", *cross)[0]["reason"]
    record, _ = ask("ministro", "Com", "-m", "cross", *cross, verbs=("ikusi", "bildu"))
    assert (record["head"], record["reason"]) == (None, "the dictionary lacks 'ikusi'")


def test_each_decision_names_its_stage(ask, mono, cross):
    cascade = ("-m", "mono2+mono1+cross", *mono, *cross)
    assert ask("ministro", "Com", *cascade)[0]["method"] == "mono2"
    assert ask("etxe", "Com", *cascade)[0]["method"] == "mono1"
    record, _ = ask("ministro", "Ins", *cascade)
    assert (record["method"], record["head"]["text"]) == ("cross", "bildu")


def test_a_dictionary_without_tags_serves_verbs_and_nouns(ask, cross, write):
    other = write("other.tsv", re.sub(r"\t\w+\t", "\t", DICTIONARY))
    assert ask("ministro", "Com", "-m", "cross", *cross[:3], other) == ask(
        "ministro", "Com", "-m", "cross", *cross
    )


def test_a_malformed_dictionary_is_named(run, write):
    dictionary = write("d.tsv", DICTIONARY + "etxe\thouse\thome\n")
    assert (
        "d.tsv, line 6: 'house' is not a tag"
        in run("attach", "-l", "eu", "--dictionary", dictionary).refusal()
    )


def test_the_papers_sentences_from_raw_text(load):
    text = "Lehendakaria atzo gaixotu zen ministroekin kongresuan bildu zenean."
    assert heads(load("eu")(text)) == {
        "Lehendakaria": "gaixotu",
        "ministroekin": "bildu",
        "kongresuan": "bildu",
    }
    assert heads(load("eu", method="mono2+mono1+cross")(text))["ministroekin"] == "bildu"


def test_cross_works_for_spanish(load):
    [found] = load("es", method="cross")("Envió el dinero a la familia.")
    assert found.head.text == "Envió"
    assert "send" in found.candidates[0].note


@pytest.mark.parametrize("method", ["cross+nearest", "combined"])
def test_portuguese(run, method):
    options = (
        "-l",
        PORTUGUESE / "profile.toml",
        "--dictionary",
        PORTUGUESE / "pt-en.tsv",
        "-f",
        "jsonl",
    )
    records = run("attach", PORTUGUESE / "tagged.conllu", *options, "-m", method).records
    assert [record["noun"]["text"] for record in records] == ["faca", "corrupção", "Lisboa"]
    assert (records[0]["head"]["text"], records[0]["method"]) == ("cortou", method.split("+")[0])
    assert records[0]["candidates"][0]["evidence"][0]["source"] == "en pack"


def test_a_packless_language_counts_its_own_tagged_corpus(run, index, write):
    profile = PORTUGUESE / "profile.toml"
    file = write("a.conllu", conllu("Ela/_/PRON Fala/_/VERB com/_/ADP ele/_/PRON"))
    folder = index(file, language=profile)
    assert json.loads((folder / "index.json").read_text())["language"] == "pt"
    [record] = run(
        "attach", file, "-l", profile, "-m", "mono2", "-e", folder, "-f", "jsonl"
    ).records
    assert (record["head"]["lemma"], record["candidates"][0]["evidence"][0]["count"]) == ("fala", 1)
    assert "UPOS" in run("attach", "-l", profile, "-t", "Ela fala com ele.").refusal()


def test_a_packless_head_final_language(run, write):
    profile = write("profile.toml", 'code = "tr"\nname = "Turkish"\nmarker_side = "after"\n')
    file = write(
        "a.conllu", conllu("Çocuk/_/NOUN/_/_/Case=Nom bıçak/_/NOUN ile/_/ADP kesti/_/VERB")
    )
    records = run("attach", file, "-l", profile, "-f", "jsonl").records
    assert [(r["marker"]["text"], r["head"]["text"]) for r in records] == [
        ("Nom", "kesti"),
        ("ile", "kesti"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('marker_side = "left"', "'marker_side' must be"),
        ("", "'marker_side' is missing"),
        ("marker_side = before", "line 3"),
        ('marker_side = "before"\ncolour = 1', "unknown key 'colour'"),
        ('marker_side = "before"\n[english]\ncom = "with"', "'english' must be"),
        ('marker_side = "before"\nplural_rules = [["(", "s"]]', "'plural_rules'"),
    ],
)
def test_a_malformed_profile_is_named(write, content, message):
    with pytest.raises(ppattach.PpattachError, match=rf"p\.toml: .*{message}"):
        ppattach.load(write("p.toml", f'code = "pt"\nname = "Portuguese"\n{content}\n'))
