"""The parser of a language with no network: heads by position, from another program's tags."""

import math
from functools import cached_property

import numpy as np

from ppattach.errors import PpattachError
from ppattach.normalise import fold
from ppattach.packs.model import has_large_part
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile
from ppattach.parsing.chunks import chunked
from ppattach.parsing.parser import Parser
from ppattach.parsing.position_features import position_features
from ppattach.phrases.finding import word_order
from ppattach.records.batch import Batch
from ppattach.records.parse import OPTIONS, ROOT, Analysis, Parse
from ppattach.records.sentence import Sentence
from ppattach.trees.edit import Edit

Chances = dict[int, float]  # of a word's heads, best first


class PositionParser(Parser):
    reads_raw_text = False

    def __init__(self, profile: Profile, pack: Pack) -> None:
        self._profile, self._pack, self._order = profile, pack, word_order(profile)

    def __call__(self, batch: Batch) -> Parse:
        heads: list[int] = []
        relations: list[str] = []
        options = np.full((len(batch), OPTIONS), ROOT)
        chances = np.zeros((len(batch), OPTIONS), np.float32)
        for sentence, extent in zip(batch.sentences, batch.extents, strict=True):
            tree, placed = self._tree(sentence)
            heads += [head if head == ROOT else extent[head] for head in tree.heads]
            relations += tree.relations
            for noun, found in placed.items():
                options[extent[noun], : len(found)] = [extent[head] for head in found]
                chances[extent[noun], : len(found)] = list(found.values())
        return Parse(
            **self.columns(batch, {}),
            heads=heads,
            relations=relations,
            batch=batch,
            options=options,
            chances=chances,
            models=["position"] * len(batch.sentences),
        )

    def lemma(self, form: str, tag: str) -> str:
        return fold(form)

    def chunks(self, sentence: Sentence) -> Analysis:
        """The sentence before any phrase is placed."""
        if sentence.forms and not (sentence.given and "tags" in sentence.given.labels):
            raise PpattachError(
                f"{self._profile.name} has no fast pack, so it cannot tag text; {self._remedy()}"
            )
        return chunked(self.columns(Batch([sentence]), {}), self._profile.head_final)

    def _remedy(self) -> str:
        tagged = "give a .conllu file with the UPOS column filled by any tagger"
        if not has_large_part(self._profile):
            return tagged
        return f"use --model large, with the 'large' extra (pip install '.[large]'), or {tagged}"

    def _tree(self, sentence: Sentence) -> tuple[Analysis, dict[int, Chances]]:
        chunks = self.chunks(sentence)
        edit, placed = Edit(chunks), {}
        words = edit.result()  # it shares the edit's arcs, so each phrase sees those before it
        for phrase in self._order.marked(chunks, range(len(chunks))):
            features = position_features(words, phrase, self._profile)
            placed[phrase.anchor] = self._chances(features)
            for head in placed[phrase.anchor]:
                if edit.move(phrase.anchor, head, "nmod"):
                    break
        _join_roots(edit, words.tags)
        return words, placed

    def _chances(self, features: dict[int, list[str]]) -> Chances:
        weights = self._weights
        scores = {word: sum(weights.get(n, 0) for n in names) for word, names in features.items()}
        best = sorted(scores, key=lambda word: -scores[word])[:OPTIONS]
        odds = {word: math.exp(scores[word] - scores[best[0]]) for word in best}
        return {word: odd / sum(odds.values()) for word, odd in odds.items()}

    @cached_property
    def _weights(self) -> dict[str, float]:
        return dict(self._pack.record("position.json.gz"))


def _join_roots(edit: Edit[Analysis], tags: list[str]) -> None:
    """The first verb becomes the root, and whatever has found no head hangs from it."""
    loose = [word for word, head in enumerate(edit.heads) if head == ROOT]
    if loose:
        root = min(loose, key=lambda word: (tags[word] != "VERB", tags[word] == "PUNCT"))
        edit.relations[root] = "root"
        for word in loose:
            edit.move(word, root, "punct" if tags[word] == "PUNCT" else "dep")
