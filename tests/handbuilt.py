"""A parser that answers from hand-built parses, so that tests of logic depend on no network."""

import numpy as np

from ppattach import Resolver
from ppattach.evidence.opening import Evidence
from ppattach.evidence.rules import read_pins
from ppattach.methods.catalogue import Catalogue
from ppattach.methods.verdict import Settings
from ppattach.packs.model import find_model
from ppattach.packs.profile import load_profile
from ppattach.parsing.parser import Parser
from ppattach.phrases.finding import word_order
from ppattach.records.parse import OPTIONS, ROOT, Parse


class HandBuilt(Parser):
    """Each word is form/TAG/relation/heads, and then its case if it has one.

    `heads` is a word's number, from 1 and with 0 for the root, or several with their
    probabilities, as in 2=.6,4=.4. The first is the one in the tree.
    """

    def __init__(self, spec):
        self.words = [
            [*word.rsplit("/", 3 + word.count("/Case=")), ""][:5] for word in spec.split()
        ]
        self.text = " ".join(word[0] for word in self.words)

    def lemma(self, form, tag):
        return form.lower()

    def __call__(self, batch):
        words = self.words if len(batch) else []
        assert batch.forms == [word[0] for word in words]
        options, chances = np.full((len(words), OPTIONS), ROOT), np.zeros((len(words), OPTIONS))
        for word, (_, _, _, heads, _) in enumerate(words):
            for rank, option in enumerate(heads.split(",")):
                head, _, chance = option.partition("=")
                options[word, rank], chances[word, rank] = int(head) - 1, float(chance or 1)
        labels = {
            "tags": [word[1] for word in words],
            "cases": [word[4].removeprefix("Case=") for word in words],
        }
        return Parse(
            **self.columns(batch, labels),
            heads=options[:, 0].tolist(),
            relations=[word[2] for word in words],
            batch=batch,
            options=options,
            chances=chances,
            models=["by hand"] * len(batch.sentences),
        )


def reading(language, spec, method="structure", rules=None, min_confidence=0):
    """A resolver that reads the sentence as given, and the sentence's text."""
    profile, parser = load_profile(language), HandBuilt(spec)
    model = find_model(profile, "fast")
    catalogue = Catalogue(model, Evidence(profile, model.fast), word_order(profile), Settings())
    pins = rules and read_pins(rules, profile)
    return Resolver(parser, catalogue, method, min_confidence, pins), parser.text


def resolved(*arguments, **options):
    """The attachments, and the decided tree."""
    resolver, text = reading(*arguments, **options)
    [tree] = resolver.parse(text, lines=True)
    return resolver(text, lines=True), tree
