"""What every parser offers. The rest of the program does not know which one it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from ppattach.normalise import fold
from ppattach.records.batch import Batch
from ppattach.records.parse import LABELS, ROOT, Analysis, Parse
from ppattach.text.lemmas import longest_match

_DECLINED = frozenset({"NOUN", "PROPN", "PRON", "ADJ", "DET", "NUM"})


class Parser(ABC):
    reads_raw_text = True  # or else it needs words that another program has tagged
    case_endings: Mapping[str, str] = {}  # those that outrank its guess of a case

    @abstractmethod
    def __call__(self, batch: Batch) -> Parse:
        """A tree for each sentence. The input's own lemmas, tags and features are kept."""

    @abstractmethod
    def lemma(self, form: str, tag: str) -> str:
        """In lower case."""

    def columns(self, batch: Batch, guesses: dict[str, list[str]]) -> dict[str, Any]:
        """All that an `Analysis` holds but its tree. What nobody has guessed or given is empty."""
        blanks = [""] * len(batch)
        columns: dict[str, Any] = {
            name: batch.with_given(name, guesses.get(name, blanks))
            for name in LABELS
            if name != "relations"
        }
        if self.case_endings:
            cases = map(self._case, batch.forms, columns["tags"], columns["cases"])
            columns["cases"] = batch.with_given("cases", list(cases))
        lemmas = list(map(self.lemma, batch.forms, columns["tags"]))
        columns["lemmas"] = batch.with_given("lemmas", lemmas)
        return columns | {"forms": batch.forms, "starts": batch.starts, "ends": batch.ends}

    def as_given(self, batch: Batch) -> Analysis:
        """Sentences that came with tags and a tree, as they stand. Only lemmas are supplied."""
        heads = []
        for sentence, extent in zip(batch.sentences, batch.extents, strict=True):
            assert sentence.given and sentence.given.heads is not None
            heads += [head if head == ROOT else extent[head] for head in sentence.given.heads]
        relations = batch.with_given("relations", ["dep"] * len(batch))
        return Analysis(**self.columns(batch, {}), heads=heads, relations=relations)

    def _case(self, form: str, tag: str, guess: str) -> str:
        case = longest_match(fold(form), self.case_endings) if tag in _DECLINED else None
        return case.capitalize() if case else guess
