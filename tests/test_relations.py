"""`ppattach relations`, and the same in Python."""

import csv
import io
import math
import random
import unicodedata
from collections import Counter
from pathlib import Path

import pandas
import pytest
from samples import PORTUGUESE, conllu

import ppattach
from ppattach import PpattachError
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import load_profile

CLASSES = {"VERB": "verb", "NOUN": "noun", "ADJ": "other"}
HEADS = [("comer", "VERB"), ("poder", "VERB"), ("poder", "NOUN"), ("sopa", "NOUN"), ("fiel", "ADJ")]
MARKERS = ["con", "de", "en", "según"]
NOUNS = ["tenedor", "niño", "casa", "sopa"]


def gold(phrases):
    """A tree for each (head, tag, marker, noun), or (head, tag) for a head with no phrase."""
    return conllu(
        *(
            f"{head}/{head}/{tag}/0/root"
            + (" {0}/{0}/ADP/3/case {1}/{1}/NOUN/1/obl".format(*rest) if rest else "")
            for head, tag, *rest in phrases
        )
    )


def drawn(seed):
    draw = random.Random(seed).choice
    return [(*draw(HEADS), draw(MARKERS), draw(NOUNS)) for _ in range(60)]


def comer(con, en, alone):
    head = ("comer", "VERB")
    return [(*head, "con", "tenedor")] * con + [(*head, "en", "casa")] * en + [head] * alone


@pytest.fixture
def treebank(index, write):
    def treebank(phrases, *options, name="mine"):
        return index(write(f"{name}.conllu", gold(phrases)), *options, name=name)

    return treebank


def keyed(rows, *fields):
    return {
        (row["head"], row["head_class"], row["marker"], row["noun"]): [row[f] for f in fields]
        for row in rows
    }


@pytest.mark.parametrize("seed", range(3))
def test_every_listing_agrees_with_brute_force(treebank, seed):
    phrases = drawn(seed)
    folder = treebank(phrases, *(["--counts-only"] if seed else ["--shard-words", 60]))
    triples = [(head, CLASSES[tag], marker, noun) for head, tag, marker, noun in phrases]
    uses = Counter((head, kind) for head, kind, _, _ in triples)
    uses.update((noun, "noun") for *_, noun in triples)

    def f(*pattern):
        return sum(
            all(p in (None, t) for p, t in zip(pattern, row, strict=True)) for row in triples
        )

    def dice(h, c, m, n):
        if h and n:
            sides = f(h, c, m, None) + f(None, c, m, n)
        elif h or n:
            sides = f(None, c, m, None) + (uses[h, c] if h else f(None, None, None, n))
        else:
            return None
        return pytest.approx(14 + math.log2(2 * f(h, c, m, n) / sides), abs=1e-5)

    def total(c, head, marker, noun):
        if head and not marker and not noun:
            return uses[head, c]
        return f(head, c if head else None, marker, None if head and marker else noun)

    for head in (None, "poder", "sopa", "fiel"):
        for marker in (None, "con", "según"):
            for noun in (None, "sopa"):
                lists_heads, lists_nouns = head or marker, noun or (head and marker)
                expected = {
                    (h if lists_heads else None, c, m, n if lists_nouns else None)
                    for h, c, m, n in triples
                    if head in (None, h) and marker in (None, m) and noun in (None, n)
                }
                rows = ppattach.relations("es", folder, head=head, marker=marker, noun=noun)
                assert keyed(rows, "count", "total", "log_dice") == {
                    key: [f(*key), total(key[1], head, marker, noun), dice(*key)]
                    for key in expected
                }
                assert [r["count"] for r in rows] == sorted(
                    (r["count"] for r in rows), reverse=True
                )
                assert all(abs(r["share"] - r["count"] / r["total"]) < 1e-6 for r in rows)


def test_scores_match_figures_worked_by_hand(treebank):
    mine = treebank([*comer(6, 2, 2), *[("ver", "VERB", "con", "tenedor")] * 8])
    other = treebank(comer(2, 12, 6), name="other")
    rows = ppattach.relations("es", mine, head="comer", against=other)
    by_marker = {row["marker"]: row for row in rows}
    # 14 + log2(2 * 6 / (10 uses of comer + 14 of con)) = 13
    assert by_marker["con"]["log_dice"] == 13
    # 6 of 10 against 2 of 20: 2 (6 ln(6 / 2.667) + 2 ln(2 / 5.333)) = 9.7312 - 3.9233
    # 2 of 10 against 12 of 20: 2 (2 ln(2 / 4.667) + 12 ln(12 / 9.333)) = -3.3892 + 6.0315
    assert [(r["marker"], round(r["log_likelihood"], 3), r["leans_to"]) for r in rows] == [
        ("con", 5.808, "mine"),
        ("en", -2.642, "other"),
    ]
    assert [by_marker["en"][f"against_{name}"] for name in ("count", "total", "share")] == [
        12,
        20,
        0.6,
    ]
    # 14 + log2(2 * 6 / (6 of comer con + 14 of con tenedor))
    [row] = ppattach.relations("es", mine, head="comer", marker="con")
    assert round(row["log_dice"], 3) == 13.263


def test_a_comparison_is_symmetric_and_lists_both_sides(treebank):
    one, two = treebank(drawn(1), name="a/index"), treebank(drawn(2)[:12], name="b/index")
    there, back = (
        ppattach.relations("es", first, head="poder", marker="con", against=second)
        for first, second in ((one, two), (two, one))
    )
    assert keyed(there, "count", "leans_to") == keyed(back, "against_count", "leans_to")
    scores = keyed(there, "log_likelihood")
    for key, [score] in keyed(back, "log_likelihood").items():
        assert scores[key] == [score and -score]
    rows = ppattach.relations("es", two, marker="de", against=one)
    assert {row["leans_to"] for row in rows} == {str(one), str(two)}
    assert [row["log_dice"] for row in rows if not row["count"]][:1] == [None]
    same = ppattach.relations("es", one, marker="de", against=one)
    assert {(row["log_likelihood"], row["leans_to"]) for row in same} == {(0, None)}


def test_a_head_that_one_side_lacks_has_no_log_likelihood(run, treebank):
    mine, other = treebank(comer(1, 1, 0)), treebank([("ver", "VERB", "con", "casa")], name="other")
    result = run(
        "relations", "-l", "es", "-e", mine, "--head", "comer", "--against", other, "-f", "jsonl"
    )
    assert [(row["count"], row["log_likelihood"]) for row in result.records] == [(1, None)] * 2
    assert 'no "comer * *" in other' in result.err


def test_a_packs_cutoff_is_told_and_never_taken_for_a_difference(run, treebank):
    result = run("relations", "-l", "es", "--head", "comer", "--marker", "con", "-f", "jsonl")
    cutoff = find_pack(load_profile("es")).record("cutoffs.json")["relations"]
    assert f"fewer than {cutoff} times" in result.err
    total = result.records[0]["total"]
    assert sum(row["count"] for row in result.records) < total
    [pair] = [
        r for r in ppattach.relations("es", head="comer", head_class="verb") if r["marker"] == "con"
    ]
    assert pair["count"] == total
    # Once in more cases than the pack has is what its cutoff may well hide.
    mine = treebank([*comer(total, 0, 0), ("comer", "VERB", "con", "zzyzx")])
    [row] = ppattach.relations("es", head="comer", marker="con", noun="zzyzx", against=mine)
    assert (row["count"], row["against_count"], row["log_likelihood"]) == (0, 1, 0)


@pytest.mark.parametrize(
    "head, marker, noun",
    [
        ("COMER", "SEGÚN", " Niño "),
        ("comer", *(unicodedata.normalize("NFD", word) for word in ("según", "niño"))),
        ("comieron", "segun", "niños"),
        ("comió", "según", "nino"),
    ],
)
def test_words_are_read_as_people_type_them(run, treebank, head, marker, noun):
    folder = treebank([("comer", "VERB", "según", "niño")] * 2)
    arguments = ["--head", head, "--marker", marker, "--noun", noun, "-f", "jsonl"]
    result = run("relations", "-l", "es", "-e", folder, *arguments)
    assert keyed(result.records, "count") == {("comer", "verb", "según", "niño"): [2]}
    assert ('is counted as "comer"' in result.err) == (head.lower() != "comer")


@pytest.mark.parametrize(
    "language, typed, marker",
    [("es", "Del", "de"), ("es", "a través  del", "a través de"), ("eu", "Ine", "ine")],
)
def test_contractions_and_cases(language, typed, marker):
    rows = ppattach.relations(language, marker=typed, top=3)
    assert [row["marker"] for row in rows] == [marker] * 3


def test_numbers_and_stars(treebank):
    folder = treebank([("comer", "VERB", "en", "1990"), ("comer", "VERB", "en", "2001")])
    rows = ppattach.relations("es", folder, head="*", marker="en", noun="1812")
    assert keyed(rows, "count") == {("comer", "verb", "en", "0000"): [2]}


def test_nothing_is_silently_empty(run, treebank, index, write):
    folder = treebank(comer(1, 1, 0))

    def ask(*arguments, source=folder):
        return run("relations", "-l", "es", "-e", source, *arguments)

    assert 'no lemma "beber" in mine' in ask("--head", "beber").refusal()
    assert 'not counted the marker "cabe"' in ask("--marker", "cabe").refusal()
    assert "give a word" in ask("--head", " ").refusal()
    assert "--against" in ask("--sort", "log_likelihood").refusal()
    assert "--against" in ask("-e", folder).refusal()
    assert ask("--head", "comer", "--marker", "sin") == (0, "", 'no "comer sin *" in mine\n')
    assert "class noun" in ask("--head", "comer", "--class", "noun").err
    text = write("text.txt", "Come con un tenedor.")
    assert "--phrases-only" in ask(source=index(text, "--phrases-only")).refusal()
    assert "not the folder of an index" in ask(source=text).refusal()
    assert "secret" not in ask(source="opensearch:http://me:secret@127.0.0.1/a").refusal()
    textless = index(text, "--counts-only", name="textless")
    assert "--counts-only" in ask("--examples", 1, source=textless).refusal()
    assert "keeps no text" in run("relations", "-l", "es", "--examples", 1).refusal()
    for wrong in ({"head": math.nan}, {"top": -1}, {"sort": "size"}, {"head_class": "adverb"}):
        with pytest.raises(PpattachError):
            ppattach.relations("es", folder, **wrong)


@pytest.mark.parametrize("version", [1, 2])
def test_stored_indexes(version):
    folder = Path(__file__).parent / "fixtures" / f"index-format-{version}"
    [row] = ppattach.relations("es", folder, head="salir", marker="del", examples=2)
    assert (row["noun"], row["count"]) == ("puerto", 1)
    assert [example["text"] for example in row["examples"]] == ["El camión sale del puerto."]


def test_a_marker_newer_than_the_index_is_not_a_zero(run, treebank):
    old = Path(__file__).parent / "fixtures" / "index-format-1"
    assert run("relations", "-l", "es", "-e", old, "--marker", "tras").status == 0
    assert "not counted" in run("relations", "-l", "es", "-e", old, "--marker", "versus").refusal()
    mine = treebank([("salir", "VERB", marker, "casa") for marker in ("de", "versus")])
    result = run("relations", "-l", "es", "-e", mine, "--against", old, "-f", "jsonl")
    assert "versus" in result.err and "versus" not in result.out


def test_a_users_profile(run, index):
    profile = PORTUGUESE / "profile.toml"
    folder = index(PORTUGUESE / "tagged.conllu", language=profile)
    assert [row["count"] for row in ppattach.relations(profile, folder, noun="Faca")] == [1]
    assert "no pack" in run("relations", "-l", profile).refusal()
    assert "NEAR" in run("relations", "-l", profile, "-e", folder, "--examples", 1).refusal()


def test_top_sort_and_a_data_frame(run):
    frame = pandas.DataFrame(ppattach.relations("en", marker="with", sort="log_dice"))
    assert len(frame) > 1000 and frame.log_dice.dropna().is_monotonic_decreasing
    command = ["relations", "-l", "en", "--marker", "with"]
    assert len(run(*command, "-f", "jsonl").records) == len(frame)
    assert len(run(*command, "-f", "jsonl", "--top", 3).records) == 3
    shown = run(*command)
    assert len(shown.out.splitlines()) == 21 and f"of {len(frame):,} rows" in shown.err
    table = pandas.read_csv(io.StringIO(run(*command, "-f", "tsv", "--top", 5).out), sep="\t")
    assert list(table.columns) == list(frame.columns)


def test_text_stays_text(run, treebank, index, write):
    folder = treebank([("=cmd()", "VERB", "con", "@sum"), ("ver\x1b[2j", "VERB", "con", '"casa')])
    command = ["relations", "-l", "es", "--marker", "con", "-e"]
    rows = list(csv.DictReader(io.StringIO(run(*command, folder, "-f", "tsv").out), delimiter="\t"))
    assert [row["head"] for row in rows] == ["'=cmd()", "ver\ufffd[2j"]
    assert "\x1b" not in run(*command, folder).out
    folder = index(write("text.txt", "=1+1 El alcalde habló\tcon los vecinos \x1b del barrio."))
    out = run(*command, folder, "-f", "tsv", "--examples", 1).out
    [row] = csv.DictReader(io.StringIO(out), delimiter="\t")
    assert row["example_1"].startswith("'=1+1 El alcalde *habló* [con los vecinos] \ufffd")
    assert "\x1b" not in run(*command, folder, "--examples", 1).out


TEXTS = {
    "es": """El alcalde habló con los vecinos del barrio.
Mañana hablaremos con un vecino en la plaza.
Fuimos al mercado en 1990 con mi hermana.
Habló mucho, y después cenó con los vecinos.
La policía cerró la calle debido a la lluvia.
El alcalde habló con los vecinos del barrio.
Hablan con el me\u0301dico de la familia.""",
    "en": """She went to the market with her children.
The cuts in the budget hurt the schools.
He cut the bread with a knife.
They go to markets because of the prices.""",
    "eu": """Lehendakaria ministroekin bildu zen kongresuan.
Ikasleek liburutegian irakurri zuten artikulua.
Etxera joan ziren lagunekin.""",
}


@pytest.mark.parametrize("language", TEXTS)
def test_every_relation_has_its_examples_and_they_show_it(index, write, load, language):
    text = write("text.txt", TEXTS[language])
    folder = index(text, "--lines", "--shard-words", 20, language=language)
    resolver, shown = load(language, method="structure"), 0
    markers = {row["marker"] for row in ppattach.relations(language, folder)}
    for marker in markers:
        for pair in ppattach.relations(language, folder, marker=marker, examples=9):
            question = {"head": pair["head"], "head_class": pair["head_class"], "marker": marker}
            triples = ppattach.relations(language, folder, **question, examples=9)
            for row in (pair, *triples):
                texts = [example["text"] for example in row["examples"]]
                assert 0 < len(texts) == len(set(texts)) <= row["count"], row
                for example in row["examples"]:
                    check_example(resolver, row, example)
                    shown += 1
    assert shown > 10


def check_example(resolver, row, example):
    [tree] = resolver.parse(example["text"])
    head, noun = (tree.starts.index(example[part]["start"]) for part in ("head", "noun"))
    assert tree.lemmas[head] == row["head"]
    assert row["noun"] in (None, tree.lemmas[noun], "0000")
    for span in filter(None, (example["head"], example["marker"], example["noun"])):
        assert example["text"][span["start"] : span["end"]] == span["text"]
    if example["marker"] is None:
        assert row["marker"] in ("subj", "obj", "iobj")
    else:
        [found] = [a for a in resolver(example["text"]) if a.noun.index == noun]
        assert found.marker.lemma == row["marker"]
        assert head in [candidate.head.index for candidate in found.candidates]


def test_words_that_only_stand_together_are_no_example(run, index, write):
    folder = index(write("text.txt", TEXTS["es"]), "--lines")
    question = ["--head", "hablar", "--marker", "con", "--noun", "vecino", "--examples", 9]
    out = run("relations", "-l", "es", "-e", folder, *question).out
    assert sorted(line.strip() for line in out.splitlines()[2:]) == [
        "El alcalde *habló* [con los vecinos] del barrio.",
        "Mañana *hablaremos* [con un vecino] en la plaza.",
    ]


def test_a_relation_that_cannot_be_confirmed_says_so(run, index, write):
    odd = "Juan/juan/VERB/0/root habló/hablar/NOUN/1/obj con/con/ADP/4/case Ana/ana/NOUN/1/obl"
    folder = index(write("odd.conllu", conllu(odd)))
    result = run(
        "relations", "-l", "es", "-e", folder, "--marker", "con", "--examples", 1, "-f", "jsonl"
    )
    assert [row["examples"] for row in result.records] == [[]]
    assert 'no example of "juan con *"' in result.err
