"""A finished model's phrases in the tuning sentences, each with its right head."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ppattach.choice import Chooser
from ppattach.evaluation.lists import HeadList, as_list, cut_list
from ppattach.evaluation.quadruples import Quadruple
from ppattach.evidence.opening import Evidence
from ppattach.evidence.triples import Ints
from ppattach.methods.association import Floats
from ppattach.methods.signals import signals
from ppattach.parsing.parser import Parser
from ppattach.phrases.finding import find_phrases, word_order
from ppattach.records.batch import Batch
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase
from ppattach.records.sentence import Given, Sentence
from ppattach.train.examples import Example


class Answer(NamedTuple):
    phrase: Phrase
    head: int  # it may be no candidate
    importance: float


@dataclass(frozen=True)
class Sample:
    """Its arrays have a row for each candidate of each phrase, except `sizes`."""

    evidence: Evidence
    parse: Parse
    answers: list[Answer]

    @property
    def phrases(self) -> list[Phrase]:
        return [answer.phrase for answer in self.answers]

    @property
    def sizes(self) -> Ints:
        return np.array([len(phrase.candidates) for phrase in self.phrases])

    @property
    def marks(self) -> Floats:
        """The phrase's importance at its right head, and 0 at the others."""
        return np.array(
            [a.importance * (word == a.head) for a in self.answers for word in a.phrase.candidates]
        )

    def columns(self, names: Sequence[str]) -> Floats:
        values = signals(self.parse, self.phrases, self.evidence, names).values
        return np.stack([values[name] for name in names], 1)


def text_sample(
    parser: Parser, evidence: Evidence, examples: Sequence[tuple[Example, float]]
) -> Sample:
    """Each example comes with its importance."""
    batch = Batch(_sentence(example, parser) for example, _ in examples)
    parse, phrases = find_phrases(parser(batch), word_order(evidence.profile))
    answers = []
    for phrase in phrases:
        (example, importance), extent = examples[phrase.sentence], batch.extents[phrase.sentence]
        if (noun := _gold_noun(phrase, example, extent.start)) is not None:
            answers.append(Answer(phrase, extent[example.heads[noun, 0]], importance))
    return Sample(evidence, parse, answers)


def _sentence(example: Example, parser: Parser) -> Sentence:
    given = None if parser.reads_raw_text else Given(dict(example.labels.items()))
    return example.sentence(given)


def _gold_noun(phrase: Phrase, example: Example, first: int) -> int | None:
    """A prepositional phrase is known by its marker, as the parser may have missed its noun."""
    markers = range(phrase.marker_first - first, min(phrase.marker_last + 1, phrase.noun) - first)
    nouns = [int(example.heads[word, 0]) for word in markers if example.chances[word, 0]]
    return next((noun for noun in (*nouns, phrase.noun - first) if example.phrases[noun]), None)


def choice_sample(
    parser: Parser, text: Sample, quadruples: Iterable[Quadruple], lesser: float
) -> Sample:
    """The quadruples, and the phrases of the text as lists of heads: see `Weighing.in_lists`."""
    lists = [*((as_list(quadruple), 1.0) for quadruple in quadruples), *_lists(text, lesser)]
    chooser = Chooser(text.evidence.profile, parser, None)
    parse, phrases = chooser.phrases([found.choice for found, _ in lists])
    answers = [
        Answer(phrase, parse.batch.extents[phrase.sentence][found.answer], importance)
        for (found, importance), phrase in zip(lists, phrases, strict=True)
    ]
    return Sample(text.evidence, parse, answers)


def _lists(text: Sample, lesser: float) -> Iterator[tuple[HeadList, float]]:
    for phrase, head, importance in text.answers:
        before = range(text.parse.batch.extents[phrase.sentence].start, phrase.first)
        if found := cut_list(text.parse, before, phrase.marker, phrase.noun, head):
            yield found, importance if importance >= 1 else importance * lesser
