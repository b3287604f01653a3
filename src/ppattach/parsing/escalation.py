"""The fast pack reads everything, and the large model rereads the sentences that it doubts."""

from dataclasses import replace
from typing import Any

import numpy as np

from ppattach.parsing.large import LargeParser
from ppattach.parsing.parser import Parser
from ppattach.phrases.finding import find_phrases
from ppattach.phrases.order import WordOrder
from ppattach.records.batch import Batch
from ppattach.records.parse import LABELS, ROOT, Parse
from ppattach.records.phrases import Phrase


class Escalation(Parser):
    def __init__(self, fast: Parser, large: LargeParser, order: WordOrder) -> None:
        self._fast, self._large, self._order = fast, large, order
        self.doubt_below = large.pack.doubt_below

    def __call__(self, batch: Batch) -> Parse:
        first = self._fast(batch)
        doubtful = self._doubtful(first)
        if not doubtful:
            return first
        some = Batch(batch.sentences[number] for number in doubtful)
        # Reading them again costs the fast pack little, and gives their places among themselves.
        return _merged(first, self._large(some, self._fast(some)), doubtful)

    def lemma(self, form: str, tag: str) -> str:
        return self._fast.lemma(form, tag)

    def _doubtful(self, parse: Parse) -> list[int]:
        phrases, extents = find_phrases(parse, self._order).items, parse.batch.extents
        doubtful = {phrase.sentence for phrase in phrases if self._is_doubtful(parse, phrase)}
        # A preposition with no phrase may mean that the fast pack has missed one.
        used = {word for p in phrases for word in range(p.marker_first, p.marker_last + 1)}
        return [
            number
            for number, extent in enumerate(extents)
            if number in doubtful or any(parse.tags[w] == "ADP" and w not in used for w in extent)
        ]

    def _is_doubtful(self, parse: Parse, phrase: Phrase) -> bool:
        """Between two verbs a fast pack is sure and often wrong, so its chance says little."""
        head, chance = next(iter(phrase.candidates.items()))
        if chance < self.doubt_below:
            return True
        words = parse.batch.extents[phrase.sentence]
        return parse.tags[head] == "VERB" and parse.tags[words.start : words.stop].count("VERB") > 1


def _merged(first: Parse, second: Parse, numbers: list[int]) -> Parse:
    """The first parse, with the second's sentences in place of those with the given numbers."""
    words = np.concatenate([first.batch.extents[number] for number in numbers])
    columns: dict[str, Any] = {}
    for name in ("lemmas", *LABELS, "heads", "options", "chances"):
        old, new = getattr(first, name), getattr(second, name)
        if name in ("heads", "options"):
            new = np.where(np.equal(new, ROOT), ROOT, words[new])
        column = np.array(old, object if isinstance(old, list) else None)
        column[words] = new
        columns[name] = column.tolist() if isinstance(old, list) else column
    models = list(first.models)
    for number, model in zip(numbers, second.models, strict=True):
        models[number] = model
    return replace(first, **columns, models=models)
