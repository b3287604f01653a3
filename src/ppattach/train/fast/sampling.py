"""Which sentences of the raw text the teacher labels."""

import random
from collections.abc import Iterable, Iterator
from sys import intern

from ppattach.packs.profile import Profile
from ppattach.phrases.finding import word_order
from ppattach.streams import batched
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.train.examples import Example, unlabelled
from ppattach.train.fast.corpora import Corpora
from ppattach.train.fast.settings import FastRecipe


class Sampler:
    """It gives sentences that may have a phrase, and none twice."""

    def __init__(self, profile: Profile, sizes: range) -> None:
        self._reader, self._order, self._sizes = Reader(profile), word_order(profile), sizes
        self._seen: set[str] = set()

    def shuffled(self, paragraphs: Iterable[str]) -> Iterator[Example]:
        paragraphs = list(paragraphs)
        random.Random(0).shuffle(paragraphs)
        for paragraph in paragraphs:
            for start, end in self._reader.spans(paragraph, Layout.WRAPPED):
                if example := self._example(paragraph[start:end]):
                    yield example

    def _example(self, text: str) -> Example | None:
        if text in self._seen:
            return None
        self._seen.add(text)
        found = self._reader.tokeniser.sentence(text)
        if len(found) not in self._sizes or not self._order.may_have_phrases(found.forms):
            return None
        return unlabelled(list(map(intern, found.forms)), found.starts, found.ends)


def samples(recipe: FastRecipe, corpora: Corpora, profile: Profile) -> Iterator[list[Example]]:
    """An equal share of each corpus. Small ones go first, and the rest make up their lack."""
    settings = recipe.teaching
    sampler = Sampler(profile, range(settings.min_words, recipe.learning.max_words + 1))
    files = sorted(corpora.files, key=lambda file: sum(map(len, corpora.paragraphs(file))))
    wanted = settings.words
    for done, file in enumerate(files):
        sentences = sampler.shuffled(corpora.paragraphs(file))
        sample = next(batched(sentences, len, wanted // (len(files) - done)), [])
        wanted -= sum(map(len, sample))
        yield sample
