"""The fast pack and a large part together. The part is a tiny one, so only logic is tested."""

import json

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from tiny import CASES

import ppattach
from ppattach.records.batch import Batch

TEXTS = [
    *(text for text, _ in CASES[::5]),
    "It rains.",
    "",
    "She lives in Lima.",
    "The <mask> of </s> hung on http://example.org/" + "x" * 600,
    "the cat with a hat, " * 40,
]


@pytest.fixture(scope="module")
def mixed(large):
    return ppattach.load("en", model=large, method="structure")


def parse(resolver, texts):
    return resolver.parser(Batch(map(resolver.reader.tokeniser.sentence, texts)))


def test_only_doubtful_sentences_are_reread(load, mixed):
    fast, models = load("en", method="structure"), set()
    for before, after in zip(fast.pipe(TEXTS), mixed.pipe(TEXTS), strict=True):
        models |= {found.model for found in after}
        if any(found.confidence < 0.99 for found in before):
            assert all(found.model == "large" for found in after)
        elif after and after[0].model == "fast":
            assert after == before
    assert models == {"fast", "large"}


def test_a_phrase_between_two_verbs_is_reread_however_sure_it_seems(large):
    resolver = ppattach.load("en", model=large)
    resolver.parser.doubt_below = 0
    texts = ["She sold the car that she bought in Lima.", "She sold the car in Lima."]
    assert parse(resolver, texts).models == ["large", "fast"]


def test_the_two_readings_are_mixed_by_the_parts_share(load, mixed, home, large):
    alone = ppattach.load(home / "new.toml", model=large)
    texts = TEXTS[:24]
    fast, second, both = (parse(resolver, texts) for resolver in (load("en"), alone, mixed))
    reread = [
        e for e, model in zip(both.batch.extents, both.models, strict=True) if model != "fast"
    ]
    assert reread
    for word in np.concatenate(reread):
        head = both.options[word, 0]
        old, new = (p.chances[word][p.options[word] == head].sum() for p in (fast, second))
        assert both.chances[word, 0] == pytest.approx(0.2 * old + 0.8 * new, abs=0.01)


@given(texts=st.lists(st.sampled_from(TEXTS), max_size=5))
def test_a_sentence_gets_the_same_tree_in_any_company(mixed, texts):
    assert parse(mixed, texts).trees() == [parse(mixed, [text]).tree(0) for text in texts]


def test_the_commands_and_the_component_take_a_model(run, index, write, home, large):
    text, profile = CASES[0][0], home / "new.toml"
    settings = ("-l", profile, "--model", large)
    assert run("attach", *settings, "-t", text, "-f", "jsonl").records[0]["model"] == "large"
    trees = write("trees.conllu", run("attach", *settings, "-t", text, "-f", "conllu").out)
    report = json.loads(run("evaluate", trees, *settings, "-f", "json").out)
    assert report["methods"]["combined"]["all"]["accuracy"] == 100
    wrong = write("wrong.conllu", trees.read_text().replace("\t3\tobl", "\t5\tnmod"))
    assert "\t3\tobl" in run("repair", wrong, *settings, "--trust", 1).out
    folder = index(write("text.txt", text), "--model", large, language="en")
    more = ("index", write("more.txt", CASES[1][0]), "-l", "en", "-o", folder, "--add")
    assert "another model" in run(*more, "--workers", 1).refusal()
    assert run(*more, "--workers", 1, "--model", large).status == 0
    nlp = spacy.blank("en")
    nlp.add_pipe("ppattach", config={"language": str(profile), "model": str(large)})
    assert nlp(text)._.attachments[0]["model"] == "large"


def test_a_model_that_cannot_serve_is_refused(run, large, tmp_path):
    def refusal(language, model):
        return run("attach", "-l", language, "--model", model, "-t", "a").refusal()

    assert "unknown model 'huge'" in refusal("en", "huge")
    assert "unknown model" in refusal("en", tmp_path)
    assert "is for en, not 'eu'" in refusal("eu", large)


@pytest.mark.parametrize(
    ("language", "form", "tag", "lemma"),
    [
        ("it", "porta", "VERB", "portare"),
        ("it", "mangiavano", "VERB", "mangiare"),
        ("ca", "forma", "NOUN", "forma"),
        ("gl", "notas", "NOUN", "nota"),
        ("gl", "Santos", "PROPN", "santos"),
    ],
)
def test_a_language_with_no_fast_pack_has_lemmas(large, language, form, tag, lemma):
    assert ppattach.load(language, model=large).parser.lemma(form, tag) == lemma


def test_a_users_profile_has_lemmas_from_a_list_that_capitalises_nouns(large, write):
    profile = write("de.toml", 'code = "de"\nname = "German"\nmarker_side = "before"\n')
    assert ppattach.load(profile, model=large).parser.lemma("Häusern", "NOUN") == "haus"
