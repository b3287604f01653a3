"""Analysed words: of a whole batch, or of one sentence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ppattach.records.batch import Batch
from ppattach.records.sentence import Origin

ROOT = -1
OPTIONS = 6
LABELS = ("tags", "genders", "numbers", "cases", "relations")  # the columns that a parser predicts
UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


@dataclass(frozen=True)
class Analysis:
    """One list for each property of the words. A head is a place in these lists, or ROOT."""

    forms: list[str]
    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    tags: list[str]
    genders: list[str]
    numbers: list[str]
    cases: list[str]
    heads: list[int]
    relations: list[str]

    def __len__(self) -> int:
        return len(self.forms)


@dataclass(frozen=True)
class Tree(Analysis):
    """One analysed sentence."""

    text: str
    offset: int
    origin: Origin


@dataclass(frozen=True)
class Parse(Analysis):
    """A parser's reading of a batch."""

    batch: Batch
    # [word, OPTIONS]: its likeliest heads and their probabilities, best first.
    options: NDArray[np.int64]
    chances: NDArray[np.float32]
    models: list[str]  # which model read each sentence

    def tree(self, number: int) -> Tree:
        sentence, extent = self.batch.sentences[number], self.batch.extents[number]
        words = slice(extent.start, extent.stop)
        return Tree(
            forms=self.forms[words],
            starts=self.starts[words],
            ends=self.ends[words],
            lemmas=self.lemmas[words],
            heads=[ROOT if head == ROOT else head - extent.start for head in self.heads[words]],
            text=sentence.text,
            offset=sentence.offset,
            origin=sentence.origin,
            **{column: getattr(self, column)[words] for column in LABELS},
        )

    def trees(self) -> list[Tree]:
        return [self.tree(number) for number in range(len(self.batch.sentences))]


def base(relation: str) -> str:
    """The universal part of a relation: "nmod" for "nmod:poss"."""
    return relation.partition(":")[0]
