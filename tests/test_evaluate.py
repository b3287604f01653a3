"""ppattach evaluate, on treebanks small enough to score in the head."""

import json

from samples import conllu

START = "She/she/PRON/2/nsubj saw/see/VERB/0/root the/the/DET/4/det owner/owner/NOUN/2/obj"
GOLD = conllu(
    f"{START} of/of/ADP/6/case dogs/dog/NOUN/4/nmod",
    f"{START} in/in/ADP/6/case Paris/Paris/PROPN/2/obl",
    f"{START} with/with/ADP/6/case glasses/glass/NOUN/4/nmod",
    "In/in/ADP/2/case Paris/Paris/PROPN/4/obl she/she/PRON/4/nsubj slept/sleep/VERB/0/root",
)


def evaluate(run, file, *options, language="en"):
    return json.loads(run("evaluate", file, "-l", language, "-f", "json", *options).out)


def rates(figures):
    return [figures[name] for name in ("cases", "coverage", "precision", "accuracy")]


def test_rates_intervals_and_errors(run, write):
    report = evaluate(
        run, write("g.conllu", GOLD), "-m", "noun", "-m", "noun+structure", "--errors"
    )
    noun, chained = report["methods"].values()
    assert rates(noun["all"]) == [4, 75, 66.67, 50]
    assert rates(noun["hard"]) == [3, 66.67, 50, 33.33]
    assert rates(noun["by_marker"]["in"]) == [2, 50, 0, 0]
    low, high = noun["all"]["intervals"]["accuracy"]
    assert low < 50 < high
    assert (chained["all"]["gain"], chained["all"]["intervals"]["gain"][0]) == (25, 0)
    assert [
        (e["sentence"], e["gold"], e["answer"]) for e in report["errors"] if e["method"] == "noun"
    ] == [(1, "saw", "owner"), (3, "slept", None)]


def test_a_phrase_that_is_not_found_is_an_error(run, write):
    gold = conllu("Dogs/dog/NOUN/0/root and/and/ADP/3/case cats/cat/NOUN/1/nmod")
    assert rates(evaluate(run, write("g.conllu", gold))["methods"]["combined"]["all"]) == [
        1,
        0,
        0,
        0,
    ]


def test_basque_hard_cases_have_two_verbs(run, write):
    one = "Etxean/etxe/NOUN/2/obl/Case=Ine dago/egon/VERB/0/root"
    two = (
        "Amak/ama/NOUN/2/nsubj esan/esan/VERB/0/root du/edun/AUX/2/aux etxean/etxe/NOUN/5/obl "
        "dagoela/egon/VERB/2/ccomp"
    )
    scores = evaluate(
        run, write("g.conllu", conllu(one, two)), "-m", "nearest", "--gold-tags", language="eu"
    )["methods"]["nearest"]
    assert (rates(scores["all"]), scores["hard"]["cases"]) == ([3, 100, 100, 100], 2)


def test_quadruples_from_a_list_and_from_a_treebank(run, write):
    listed = write(
        "q.txt", "1 saw owner of dogs N\n\n2 saw owner in Paris V\n3 saw owner with glasses N\n"
    )
    cut = evaluate(run, write("g.conllu", GOLD), "-m", "noun", "--classic")
    assert evaluate(run, listed, "-m", "noun")["methods"] == cut["methods"]
    assert rates(cut["methods"]["noun"]["all"]) == [3, 100, 66.67, 66.67]


def test_the_table(run, write):
    out = run("evaluate", write("g.conll", GOLD), "-l", "en", "-m", "noun", "-m", "nearest").out
    assert "hard cases: 3" in out
    assert "75.0       66.7  50.0 (" in out


def test_a_file_without_cases_is_refused(run, write):
    assert (
        "no cases" in run("evaluate", write("g.conllu", conllu("She slept")), "-l", "en").refusal()
    )


def test_whole_facts_and_false_phrases(run, write):
    right = f"{START} of/of/ADP/6/case dogs/dog/NOUN/4/nmod"
    other_noun = f"{START} of/of/ADP/7/case dogs/dog/NOUN/7/dep here/here/ADV/4/nmod"
    no_phrase = f"{START} of/of/ADP/4/flat dogs/dog/NOUN/4/flat"
    file = write("g.conllu", conllu(right, other_noun, no_phrase))
    profile = write("p.toml", 'code = "xx"\nname = "X"\nmarker_side = "before"\n')
    scores = evaluate(run, file, "-m", "noun", language=profile)["methods"]["noun"]
    assert (scores["all"]["accuracy"], scores["all"]["whole_facts"]) == (100, 50)
    assert scores["false_phrases"] == {"count": 1, "percent": 33.33}
