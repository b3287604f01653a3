"""The parts that ship, on the real encoders. The first run downloads those."""

import numpy as np
import pytest
from samples import ROOT

import ppattach
from ppattach.records.batch import Batch
from ppattach.records.sentence import Sentence
from ppattach.train.recipe import read_recipe
from ppattach.train.sources.reading import Places, read_sources
from ppattach.web.resolvers import load_resolvers

# The heads of each sentence's phrases, which any sound parser finds.
PLAIN = {
    "de": ("Die Kinder aus dem Dorf fahren mit dem Bus zur Schule.", "Kinder fahren fahren"),
    "nl": ("De kinderen uit het dorp gaan met de bus naar school.", "kinderen gaan gaan"),
    "fr": ("Les enfants du village vont à l'école en bus.", "enfants vont vont"),
    "pt": ("As crianças da aldeia chegaram à escola no domingo.", "crianças chegaram chegaram"),
    "it": ("I bambini del paese vanno all'asilo in autobus.", "bambini vanno vanno"),
    "ca": ("Els nens del poble arriben a l'escola en autobús.", "nens arriben arriben"),
    "gl": ("Os nenos da aldea chegan á escola en autobús.", "nenos chegan chegan"),
}


def heads(attachments):
    return " ".join(attachment.head.text for attachment in attachments)


@pytest.mark.parametrize("language", PLAIN)
def test_plain_sentences_are_read_from_raw_text(language):
    text, expected = PLAIN[language]
    assert heads(ppattach.load(language, model="large")(text)) == expected


@pytest.mark.parametrize("language", ["it", "ca", "gl"])
def test_a_language_with_no_fast_pack_names_the_option_and_its_extra(run, language):
    refusal = run("attach", "-l", language, "-t", PLAIN[language][0]).refusal()
    assert "--model large" in refusal and "'.[large]'" in refusal


def test_another_language_needs_only_three_lines(write):
    profile = write("sv.toml", 'code = "sv"\nname = "Swedish"\nmarker_side = "before"\n')
    found = ppattach.load(profile, model="large")("Barnen från byn åker till skolan.")
    assert heads(found) == "Barnen åker"
    assert found[1].noun.lemma == "skola"


@pytest.mark.parametrize(
    ("part", "source"),
    [("english", "verb_verb"), ("multilingual", "es_verb_verb"), ("basque", "verb_verb")],
)
def test_it_beats_the_fast_pack_on_frames_that_it_has_not_seen(load, part, source):
    settings = read_recipe(ROOT / "recipes" / f"large-{part}.toml").sources[source]
    places = Places(ROOT / "recipes", ROOT)
    examples = read_sources({source: settings}, places, max_words=100).tuning[source]
    batch = Batch(Sentence("", e.forms, e.starts, e.ends) for e in examples)
    nouns = np.concatenate([example.phrases for example in examples]).nonzero()[0]
    right = np.concatenate(
        [e.heads[:, 0] + extent.start for e, extent in zip(examples, batch.extents, strict=True)]
    )

    def accuracy(resolver):
        return np.mean(np.array(resolver.parser(batch).heads)[nouns] == right[nouns])

    large = ppattach.load(settings.language, model="large")
    assert accuracy(large) > accuracy(load(settings.language))


def test_volk_runs_on_german_with_an_index(run, index, write):
    corpus = write("text.txt", "Er schneidet mit dem Messer.\n\nDas Brot ist frisch.\n\n" * 5)
    folder = index(corpus, "--phrases-only", language="de")
    for method in ("volk2000", "volk2001"):
        settings = ("-l", "de", "--model", "large", "-e", folder, "-m", method, "-f", "jsonl")
        [record] = run("attach", *settings, "-t", "Er schneidet das Brot mit dem Messer.").records
        assert (record["head"]["text"], record["method"]) == ("schneidet", method)


def test_the_page_offers_every_language():
    assert {"en", "es", "eu", *PLAIN} == set(load_resolvers(None, [], None, "large"))
