"""What the lemma stage learns, from word lists and treebanks that the tests write."""

import random
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from ppattach.packs.profile import load_profile
from ppattach.packs.vocabulary import Vocabulary
from ppattach.text.lemmas import apply_rules, lemma_of
from ppattach.train.fast.grammar import Grammar
from ppattach.train.fast.lemmas import Learner
from ppattach.train.fast.settings import Lemmas
from ppattach.train.fast.wordlist import listed_words

GRAMMARS = Path(__file__).parent.parent / "recipes/grammar"
STEMS = ["cant", "bail", "habl", "mir", "llam", "form", "gir", "sum"]
VERBS = {
    stem + ending: stem + "ar"
    for stem in STEMS
    for ending in "ar o a as an amos aba ado ada ando".split()
}


def grammar(code):
    return Grammar(**tomllib.loads((GRAMMARS / f"{code}.toml").read_text("utf-8")))


def learn(code, listed=(), words=None, treebank="", grammar=None, **settings):
    """The lemmatiser. The treebank is words written as form/TAG/lemma."""
    listed = dict(listed)
    rows = [word.split("/") for word in treebank.split()]
    trees = [SimpleNamespace(forms=[form], tags=[tag], lemmas=[lemma]) for form, tag, lemma in rows]
    words = ["", *(listed if words is None else words)]
    learner = Learner(
        load_profile(code), Lemmas(**settings), grammar or Grammar(), words, {}, listed
    )
    rules = learner.rules(trees)
    return lambda word, tag: lemma_of(word, tag, rules, Vocabulary(words).restored)


def test_a_list_alone_teaches_words_that_it_lacks():
    lemma = learn("gl", VERBS | {w + s: w for w in ("mesa", "porta", "rúa") for s in ("", "s")})
    assert lemma("tuiteamos", "VERB") == "tuitear"
    assert lemma("pantallas", "NOUN") == "pantalla"


def test_the_tag_decides_a_form_that_the_list_gives_one_lemma():
    lemma = learn("gl", VERBS | {"forma": "forma", "formas": "forma"})
    assert (lemma("formas", "NOUN"), lemma("formas", "VERB")) == ("forma", "formar")


def test_a_noun_keeps_its_gender_and_an_adjective_does_not():
    listed = {s + e: s + "o" for s in ("nen", "gat", "alt") for e in ("o", "a", "os", "as")}
    lemma = learn("gl", VERBS | listed)
    assert (lemma("gatas", "NOUN"), lemma("altas", "ADJ")) == ("gata", "alto")
    assert lemma("cantada", "ADJ") == "cantado"


def test_capitals_tell_nouns_where_the_list_has_many():
    nouns = {"Fragen": "Frage", "Frage": "Frage", "Häuser": "Haus"}
    verbs = dict.fromkeys(["fragen", "frage", "fragt", "gefragt"], "fragen")
    lemma = learn("de", nouns | verbs, words=["fragen", "frage", "häuser"])
    assert (lemma("fragen", "NOUN"), lemma("frage", "VERB")) == ("frage", "fragen")
    assert lemma("häuser", "NOUN") == "haus"


def test_with_nothing_to_learn_from_a_word_is_its_own_lemma():
    assert listed_words("xx") == {}
    lemma = learn("gl", words=["casas", "falou"])
    assert (lemma("casas", "NOUN"), lemma("falou", "VERB")) == ("casas", "falou")


def test_an_irregular_form_outside_the_vocabulary_is_kept():
    assert learn("en", {"loci": "locus", "locus": "locus"}, ["locus"])("loci", "NOUN") == "locus"


def test_a_treebank_outranks_the_list_unless_it_has_slipped():
    treebank = "cantaba/VERB/cantabar bailo/VERB/danzar bailo/VERB/danzar"
    lemma = learn("gl", VERBS, treebank=treebank)
    assert (lemma("cantaba", "VERB"), lemma("bailo", "VERB")) == ("cantar", "danzar")


def test_a_lemma_in_parts_is_rewritten_or_ignored():
    treebank = "afgelopen/VERB/af_lopen " * 2
    assert learn("nl", treebank=treebank)("afgelopen", "VERB") == "afgelopen"
    assert learn("nl", treebank=treebank, rewrites=[("_", "")])("afgelopen", "VERB") == "aflopen"


@pytest.mark.parametrize(
    ("word", "verb"),
    [
        ("cántamelas", "cantar"),
        ("mirándonos", "mirar"),
        ("llamémonos", "llamar"),
        ("díselo", "decir"),
        ("hazlo", "hacer"),
        ("bailasteis", "bailar"),
        ("mirá", "mirar"),
        ("llamame", "llamar"),
        ("hablábamos", "hablar"),
    ],
)
def test_a_grammar_adds_pronouns_and_persons(word, verb):
    rarer = {stem + end: stem + "ar" for stem in STEMS[:4] for end in ("emos", "ábamos")}
    assert learn("es", VERBS | rarer, grammar=grammar("es"))(word, "VERB") == verb


def test_a_rare_ending_is_read_as_a_common_one():
    treebank = "elurra/NOUN/elur zarata/NOUN/zarata"
    lemma = learn("eu", treebank=treebank, grammar=grammar("eu"))
    assert (lemma("elurragatik", "NOUN"), lemma("zaratagatik", "NOUN")) == ("elur", "zarata")


def test_accents_are_restored_but_never_removed():
    lemma = learn("es", {"acumulo": "acumulo", "canción": "canción"})
    assert (lemma("cancion", "NOUN"), lemma("acúmulo", "NOUN")) == ("canción", "acúmulo")


@pytest.mark.parametrize("seed", range(5))
def test_every_word_of_a_treebank_gets_its_lemma_back(seed):
    choose = random.Random(seed)
    forms = ["".join(choose.choices("aáelmos", k=choose.randint(1, 8))) for _ in range(400)]
    lexicon = {w: w[: choose.randint(1, 8)] + choose.choice(["", "r", "ar"]) for w in forms}
    trees = [SimpleNamespace(forms=[w], tags=["VERB"], lemmas=[v]) for w, v in lexicon.items()]
    words = ["", *forms[:200]]
    learner = Learner(load_profile("es"), Lemmas(), Grammar(clitics="me lo os"), words, {}, {})
    rules, restored = learner.rules(trees * 2), Vocabulary(words).restored
    assert {w: lemma_of(w, "VERB", rules, restored) for w in lexicon} == lexicon
    assert {w: apply_rules(w, rules["VERB"]) for w in lexicon} == lexicon
