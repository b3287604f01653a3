"""Runs several methods over the same gold cases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from ppattach.choice import Choice
from ppattach.errors import PpattachError
from ppattach.evaluation.cases import Case, Outcome, gold_cases, outcomes
from ppattach.evaluation.metrics import rates, summary
from ppattach.evaluation.quadruples import Quadruple, cut_quadruples, read_quadruples
from ppattach.io.conllu import Block, read_blocks
from ppattach.io.files import kind_of
from ppattach.normalise import fold
from ppattach.records.attachment import Span
from ppattach.records.sentence import Sentence
from ppattach.resolver import Resolver
from ppattach.streams import batched


class Trial:
    def __init__(self, resolvers: Sequence[Resolver]) -> None:
        self._resolvers, self._first = (
            {resolver.method: resolver for resolver in resolvers},
            resolvers[0],
        )
        self._numbers = count()
        self.cases: list[Case] = []
        self.outcomes: dict[str, list[Outcome]] = defaultdict(list)

    def add(self, path: Path, *, gold_tags: bool = False, classic: bool = False) -> None:
        """A treebank or a list of quadruples. A language without a pack needs the gold tags."""
        before, profile = len(self.cases), self._first.profile
        if kind_of(path) != ".conllu":
            self._add_quadruples(read_quadruples(path))
        elif classic:
            golds = (self._gold(block) for block in read_blocks(path))
            self._add_quadruples(found for gold in golds for found in cut_quadruples(gold, profile))
        else:
            for blocks in batched(
                read_blocks(path), lambda block: len(block.words), self._first.batch_words
            ):
                self._add_blocks(blocks, gold_tags or self._first.analyser.pack is None)
        if len(self.cases) == before:
            raise PpattachError(
                f"{path}: no cases to score; give a treebank with tags, heads and relations"
            )

    def scores(self) -> dict[str, Any]:
        """For each method: all cases, the hard ones, and each marker. Gains are over the first."""
        parts = {
            "all": list(range(len(self.cases))),
            "hard": [i for i, case in enumerate(self.cases) if case.hard],
        }
        markers = defaultdict(list)
        for index, case in enumerate(self.cases):
            markers[case.marker].append(index)
        baseline, scores = self.outcomes[self._first.method], {}
        for method, found in self.outcomes.items():
            scores[method] = {
                name: summary(
                    [found[i] for i in part],
                    [self.cases[i].sentence for i in part],
                    None if found is baseline else [baseline[i] for i in part],
                )
                for name, part in parts.items()
            }
            by_size = sorted(markers.items(), key=lambda item: -len(item[1]))
            scores[method]["by_marker"] = {
                marker: rates([found[i] for i in part]) for marker, part in by_size
            }
        return scores

    def errors(self) -> Iterator[dict[str, Any]]:
        for method, found in self.outcomes.items():
            for case, outcome in zip(self.cases, found, strict=True):
                if not outcome.right:
                    place = {
                        "sentence": case.sentence,
                        "text": case.text,
                        "word": case.key.text,
                        "start": case.key.start,
                    }
                    yield {
                        "method": method,
                        **place,
                        "gold": case.head.text,
                        "answer": outcome.answer,
                        "confidence": outcome.confidence,
                    }

    def _gold(self, block: Block) -> Sentence:
        gold = block.parsed_sentence(next(self._numbers))
        gold.tags, gold.cases = gold.tags or ["_"] * len(gold), gold.cases or [""] * len(gold)
        return gold

    def _add_blocks(self, blocks: list[Block], gold_tags: bool) -> None:
        golds, profile = [self._gold(block) for block in blocks], self._first.profile
        cases = [case for gold in golds for case in gold_cases(gold, profile)]
        inputs = [
            b.sentence() if gold_tags else self._first.reader.tokeniser.sentence(g.text)
            for b, g in zip(blocks, golds, strict=True)
        ]
        for sentence, gold in zip(inputs, golds, strict=True):
            sentence.number = gold.number
        questions = self._first.analyse(inputs)
        self.cases += cases
        for method, resolver in self._resolvers.items():
            self.outcomes[method] += outcomes(cases, resolver.decide(questions), profile.head_final)

    def _add_quadruples(self, quadruples: Iterable[Quadruple]) -> None:
        for batch in batched(quadruples, lambda _: 4, self._first.batch_words):
            choices: list[Choice] = [
                ([(q.verb, "VERB"), (q.object, "NOUN")], q.marker, q.noun) for q in batch
            ]
            self.cases += map(self._case, batch)
            for method, resolver in self._resolvers.items():
                self.outcomes[method] += (
                    Outcome(a.head.text, (a.head.index == 0) == q.to_verb, a.confidence or 0)
                    if a.head
                    else Outcome(None, False, 0)
                    for q, a in zip(batch, resolver.choose_all(choices), strict=True)
                )

    def _case(self, quadruple: Quadruple) -> Case:
        verb, first, marker, _, to_verb = quadruple
        start = len(f"{verb} {first} ")
        head = Span(verb, 0, len(verb)) if to_verb else Span(first, len(verb) + 1, start - 1)
        hard = fold(marker) not in self._first.profile.easy_markers
        return Case(
            next(self._numbers),
            " ".join(quadruple[:4]),
            fold(marker),
            hard,
            Span(marker, start, start + len(marker)),
            head,
            3,
        )
