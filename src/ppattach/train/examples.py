"""Sentences with whatever is known of their trees."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import get_args

import numpy as np
import orjson
from numpy.typing import NDArray

from ppattach.phrases.order import ARGUMENTS, NOMINAL
from ppattach.records.parse import base
from ppattach.records.sentence import Given, Sentence
from ppattach.train.settings import LabelKind

KINDS: tuple[LabelKind, ...] = get_args(LabelKind)
UNKNOWN = -1


@dataclass(slots=True)
class Example:
    """Each array has a row for each word. The root is its own head."""

    forms: list[str]
    starts: list[int]
    ends: list[int]
    heads: NDArray[np.int16]  # [word, option]; a model's labels have several options
    chances: NDArray[np.float32]  # of those heads, and 0 where none is known
    phrases: NDArray[np.bool_]  # whether the word is the noun of a phrase
    pins: NDArray[np.int16]  # at a preposition whose noun is not given, its phrase's head
    labels: dict[LabelKind, list[str]] = field(default_factory=dict)
    style: str = ""

    def __len__(self) -> int:
        return len(self.forms)

    def attach(self, word: int, head: int) -> None:
        self.heads[word, 0], self.chances[word, 0] = head, 1

    def attach_phrase(self, marker: int, noun: int, head: int) -> None:
        """A case ending has no arc of its own, so only a preposition gets one."""
        self.attach(noun, head)
        self.phrases[noun] = True
        if marker < noun:
            self.attach(marker, noun)

    def mark_phrases(self, head_final: bool) -> None:
        """Finds the nouns of phrases in a whole tree."""
        relations = [base(relation) for relation in self.labels["relations"]]
        if head_final:
            nouns = [word for word, tag in enumerate(self.labels["tags"]) if tag in NOMINAL]
        else:
            markers = [word for word, relation in enumerate(relations) if relation == "case"]
            nouns = [int(self.heads[word, 0]) for word in markers if self.heads[word, 0] > word]
        for noun in nouns:
            self.phrases[noun] = relations[noun] in ARGUMENTS

    def sentence(self, given: Given | None = None) -> Sentence:
        """Its words, as a parser takes them."""
        return Sentence("", self.forms, self.starts, self.ends, given=given)

    def word_at(self, character: int) -> int:
        return sum(end <= character for end in self.ends)


def unlabelled(forms: list[str], starts: list[int], ends: list[int]) -> Example:
    size = len(forms)
    return Example(
        forms,
        starts,
        ends,
        heads=np.zeros((size, 1), np.int16),
        chances=np.zeros((size, 1), np.float32),
        phrases=np.zeros(size, bool),
        pins=np.full(size, UNKNOWN, np.int16),
    )


def digest(examples: Iterable[Example]) -> str:
    """Changes with anything that a network could learn from them."""
    total = sha256()
    for example in examples:
        total.update(orjson.dumps(example, option=orjson.OPT_SERIALIZE_NUMPY))
    return total.hexdigest()
