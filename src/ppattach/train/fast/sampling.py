"""Which sentences of the raw text the teacher labels."""

import random
from collections.abc import Iterable, Iterator
from sys import intern

from ppattach.packs.profile import Profile
from ppattach.phrases.finding import word_order
from ppattach.streams import equal_shares
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.train.examples import Example, unlabelled
from ppattach.train.fast.corpora import Texts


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


def samples(texts: Texts, words: int, sampler: Sampler) -> Iterator[list[Example]]:
    """An equal share of each corpus."""
    small_first = sorted(texts, key=lambda text: sum(map(len, text)))
    return equal_shares(small_first, sampler.shuffled, len, words)
