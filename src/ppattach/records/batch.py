"""Some sentences with their words in flat lists, which is how every stage works on them."""

from collections.abc import Iterable
from itertools import accumulate, chain, pairwise, starmap

from ppattach.records.sentence import Sentence


class Batch:
    """A word is known by its place in the batch, and a sentence by its place in `sentences`."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = list(sentences)
        self.forms = list(chain.from_iterable(s.forms for s in self.sentences))
        self.starts = list(chain.from_iterable(s.starts for s in self.sentences))
        self.ends = list(chain.from_iterable(s.ends for s in self.sentences))
        bounds = accumulate(map(len, self.sentences), initial=0)
        self.extents = list(starmap(range, pairwise(bounds)))  # the words of each sentence
        self._given = [
            (s.given, words)
            for s, words in zip(self.sentences, self.extents, strict=True)
            if s.given
        ]

    def __len__(self) -> int:
        return len(self.forms)

    def with_given(self, column: str, guesses: list[str]) -> list[str]:
        """The guesses, with whatever the input gave for this column in their place."""
        values = list(guesses) if self._given else guesses
        for given, extent in self._given:
            for word, value in zip(extent, given.labels.get(column, ()), strict=False):
                if value is not None:
                    values[word] = value
        return values
