"""Whatever `attach` prints, `count` looks up."""

import random
import re
from collections import defaultdict

import pytest
from samples import PORTUGUESE, SAVINGS, SPANISH, conllu

import ppattach

WORDS = {
    "es": (
        ["El alcalde habló", "Cortó el pan", "El poder puede acabar", "Vimos 12 zorgles"],
        ["con los vecinos", "del barrio", "en 1990", "debido a la lluvia", "a través del río"],
    ),
    "en": (
        ["He cut the bread", "The cuts hurt schools", "She saw a saw", "We blorfed 12 cats"],
        ["with a knife", "in the budget", "in 1990", "because of the rain", "out of the U.S."],
    ),
    "eu": (
        ["Lehendakaria bildu zen", "Ikasleek irakurri zuten", "Etorri zenean hitz egin zuen"],
        ["ministroekin", "kongresuan", "etxeko lagunei", "legearen arabera"],
    ),
}
KINDS = {"parsed", "phrase", "single-verb", "co-occurrence", "english"}


def prose(language, seed, size):
    draw, (openings, phrases) = random.Random(seed), WORDS[language]
    return "\n\n".join(
        " ".join([draw.choice(openings), *draw.sample(phrases, 2)]) + "." for _ in range(size)
    )


def printed(run, language, methods, *arguments):
    """Each count that `attach` gives, with the class of its head, by source and kind."""
    found = defaultdict(set)
    for method in methods:
        for record in run(
            "attach", "-l", language, "-m", method, "-f", "jsonl", *arguments
        ).records:
            for candidate in record["candidates"]:
                tag = candidate["head"]["upos"]
                is_noun = tag in ("NOUN", "PROPN", "PRON", "NUM")
                head_class = "verb" if tag == "VERB" else "noun" if is_noun else "other"
                for count in candidate["evidence"]:
                    place = count["source"], count["kind"], head_class
                    found[place].add((count["query"], count["count"]))
    return found


def look_up(run, language, found, sources):
    for (source, kind, head_class), counts in found.items():
        queries, numbers = zip(*counts, strict=True)
        command = ["count", "-l", language, "-f", "jsonl", *sources.get(source, [])]
        exact = ["--kind", kind] + ([] if kind == "phrase" else ["--class", head_class])
        records = run(*command, *exact, "--", *queries).records
        assert [record["count"] for record in records] == list(numbers), (source, kind)
        starred = [(query, number) for query, number in counts if query.endswith(" *")]
        if kind == "parsed" and starred:  # these need no options at all
            records = run(*command, "--", *(query for query, _ in starred)).records
            assert [r["by_class"].get(head_class, 0) for r in records] == [n for _, n in starred]


@pytest.mark.parametrize("language", WORDS)
def test_every_count_from_a_pack_or_an_index(run, index, write, language):
    mine = index(write("corpus.txt", prose(language, 1, 40)), language=language, name="mine")
    english = index(write("en.txt", prose("en", 2, 40)), language="en", name="english")
    sources = {"mine": ["-e", mine], "english": ["--english-evidence", english]}
    methods = ["combined", "mono1", "mono2", *(["cross"] if language != "en" else [])]
    methods += ["calvo-gelbukh"] if language != "eu" else []
    text, seen = ["-t", prose(language, 3, 8)], set()
    for arguments in ([], [*sources["mine"], *sources["english"]]):
        near = ["volk2001"] if arguments and language != "eu" else []
        found = printed(run, language, methods + near, *text, *arguments)
        look_up(run, language, found, sources)
        seen |= {kind for (_, kind, _), counts in found.items() if any(n for _, n in counts)}
    assert seen == KINDS - {"en": {"english"}, "eu": {"phrase"}}.get(language, set())


def test_every_count_of_a_users_profile(run, index):
    profile, tagged = PORTUGUESE / "profile.toml", PORTUGUESE / "tagged.conllu"
    mine = index(tagged, language=profile, name="mine")
    words = ["--dictionary", PORTUGUESE / "pt-en.tsv"]
    found = printed(run, profile, ["combined", "mono1", "cross"], tagged, "-e", mine, *words)
    assert {"mine", "en pack"} == {source for source, _, _ in found}
    look_up(run, profile, found, {"mine": ["-e", mine]})


def test_the_terminal_names_each_counts_kind_and_source(run, index, write):
    mine = index(write("corpus.txt", "\n".join(SPANISH)), name="mine")
    command = ["attach", "-l", "es", "-e", mine, "-t", SPANISH[0]]
    lines = re.findall(r'parsed: "(hablar[^"]*)" +([\d,]+)  mine', run(*command, "--explain").out)
    assert ("hablar con *", "1") in lines
    for query, number in lines:
        out = run("count", "-l", "es", "-e", mine, "--kind", "parsed", query).out
        assert out.split()[0] == number
    assert re.search(r'\(mine, parsed: "hablar.*; es pack, parsed: "hablar', run(*command).out)


@pytest.fixture
def mine(index, write):
    verb = "Puede/poder/VERB/0/root con/con/ADP/3/case todos/todo/PRON/1/obl"
    noun = "Poder/poder/NOUN/0/root con/con/ADP/3/case todo/todo/PRON/1/nmod"
    star = "5/5/NUM/0/root */*/SYM/1/dep 3/3/NUM/1/dep"
    return index(write("gold.conllu", conllu(verb, verb, verb, noun, star)), name="mine")


def test_a_verb_and_a_noun_are_told_apart(run, mine):
    command = ["count", "-l", "es", "-e", mine, "poder con *", "* con todo"]
    assert [line.split(None, 1) for line in run(*command).out.splitlines()] == [
        ["3", "poder con *  (parsed; as verb; also 1 as noun)"],
        ["4", "* con todo  (parsed; 3 as verb, 1 as noun)"],
    ]
    assert [r["count"] for r in run(*command, "--class", "noun", "-f", "jsonl").records] == [1, 1]
    rows = ppattach.relations("es", mine, head="poder")
    assert [(row["head_class"], row["count"]) for row in rows] == [("verb", 3), ("noun", 1)]


def test_an_exact_phrase_keeps_its_meaning(run, mine, counts):
    assert counts(mine, "poder con todo", "poder", "5 * 3", "*") == [1, 1, 1, 1]
    command = ["count", "-l", "es", "-e", mine]
    assert "with --kind parsed, it has 3" in run(*command, "poder con todo").err
    assert run(*command, "poder con *", "--kind", "phrase").out.split()[0] == "0"


@pytest.mark.parametrize(
    "query, cause",
    [
        ("poder cabe *", 'not counted the marker "cabe"'),
        ("poder * todo", "not a relation"),
        ("poder *", "not a relation"),
        ("pod* con todo", "not a relation"),
        ("poder con un *", "not a relation"),
        ("poder NEAR *", "--kind phrase"),
    ],
)
def test_a_star_is_never_a_silent_zero(run, mine, query, cause):
    assert cause in run("count", query, "-l", "es", "-e", mine).refusal()
    assert cause in run("count", query, "-l", "es").refusal()


def test_a_zero_names_its_cause(run, mine, index, write):
    def ask(*arguments, source=mine):
        return run("count", "-l", "es", "-e", source, *arguments)

    assert 'try "poder"' in ask("puede con *").err
    assert ask("beber con *", "-f", "jsonl").records[0]["note"] == 'no lemma "beber" in mine'
    assert ask("poder sin *").err == ""
    assert "verb with a marker" in ask("poder", "--kind", "single-verb").refusal()
    assert "--class" in ask("poder", "--kind", "phrase", "--class", "verb").refusal()
    bare = index(write("text.txt", "Puede con todo."), "--phrases-only")
    for source in (bare, write("table.tsv", "gato\t3\n")):
        assert "no relation counts" in ask("poder con *", source=source).refusal()
    [record] = ask("poder con *", "-e", mine, "-f", "jsonl", source=bare).records
    assert (record["count"], record["source"]) == (3, "mine")


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_of_relations(run, index, write, saving):
    folder = index(write("corpus.txt", "\n".join(SPANISH)))
    file = write("list.txt", SAVINGS[saving]("HABLAR con *\ncamión\n* del camión\n"))
    result = run("count", "-l", "es", "-e", folder, "-i", file, "--kind", "parsed", "-f", "jsonl")
    assert [record["count"] for record in result.records] == [1, 1, 1]


def test_examples_of_a_relation(run, index, write):
    folder = index(write("corpus.txt", "\n".join(SPANISH)))
    out = run("count", "hablar con *", "-l", "es", "-e", folder, "--examples", 2).out
    assert "El alcalde *habló* [con los vecinos] del barrio" in out
