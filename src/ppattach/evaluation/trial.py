"""Runs several methods over the same gold cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from ppattach.assembly import attachments
from ppattach.errors import PpattachError
from ppattach.evaluation.cases import Case, Outcome, false_phrases, gold_cases, outcome
from ppattach.evaluation.lists import as_list
from ppattach.evaluation.metrics import percent, rates, summary
from ppattach.evaluation.quadruples import Quadruple, cut_quadruples, read_quadruples
from ppattach.io.conllu import Block, read_blocks
from ppattach.io.files import kind_of
from ppattach.io.treebanks import CONLLU_EXTENSIONS
from ppattach.normalise import fold
from ppattach.records.attachment import Attachment, Span
from ppattach.records.batch import Batch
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
        self._phrases: Counter[str] = Counter()  # how many each method was asked about
        self._false: Counter[str] = Counter()

    def add(self, path: Path, *, gold_tags: bool = False, classic: bool = False) -> None:
        """A treebank or a list of quadruples. A language without a pack needs the gold tags."""
        before, profile = len(self.cases), self._first.profile
        if kind_of(path) not in CONLLU_EXTENSIONS:
            self._add_quadruples(read_quadruples(path))
        elif classic:
            golds = (block.tree() for block in read_blocks(path))
            self._add_quadruples(found for gold in golds for found in cut_quadruples(gold, profile))
        else:
            for blocks in batched(
                read_blocks(path), lambda block: len(block.words), self._first.batch_words
            ):
                self._add_blocks(blocks, gold_tags or not self._first.parser.reads_raw_text)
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
            false = self._false[method]
            scores[method]["false_phrases"] = {
                "count": false,
                "percent": percent(false, self._phrases[method]),
            }
            by_size = sorted(markers.items(), key=lambda item: -len(item[1]))
            scores[method]["by_marker"] = {
                marker: rates([found[i] for i in part]) for marker, part in by_size
            }
        return scores

    def errors(self) -> Iterator[dict[str, Any]]:
        for method, found in self.outcomes.items():
            for case, result in zip(self.cases, found, strict=True):
                if not result.right:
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
                        "answer": result.answer,
                        "confidence": result.confidence,
                    }

    def _add_blocks(self, blocks: list[Block], gold_tags: bool) -> None:
        first, profile = self._first, self._first.profile
        golds = [block.tree(next(self._numbers)) for block in blocks]
        cases = [list(gold_cases(gold, profile)) for gold in golds]
        self.cases += chain.from_iterable(cases)
        if gold_tags:
            batch = Batch(block.sentence() for block in blocks)
        else:
            batch = Batch(first.reader.tokeniser.sentence(gold.text) for gold in golds)
        phrases = first.find(batch)
        for method, resolver in self._resolvers.items():
            answers = attachments(resolver.decide(phrases))
            for gold, asked, found in zip(golds, cases, answers, strict=True):
                self.outcomes[method] += (outcome(case, found, profile) for case in asked)
                self._phrases[method] += len(found)
                self._false[method] += false_phrases(gold, found, profile)

    def _add_quadruples(self, quadruples: Iterable[Quadruple]) -> None:
        for batch in batched(quadruples, lambda _: 4, self._first.batch_words):
            choices = [as_list(quadruple).choice for quadruple in batch]
            self.cases += map(self._case, batch)
            for method, resolver in self._resolvers.items():
                self.outcomes[method] += map(_chosen, batch, resolver.choose_all(choices))

    def _case(self, quadruple: Quadruple) -> Case:
        verb, first, marker, noun, to_verb = quadruple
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
            Span(noun, start + len(marker) + 1, start + len(marker) + 1 + len(noun)),
        )


def _chosen(quadruple: Quadruple, answer: Attachment) -> Outcome:
    """The marker and the noun were given, so a right head makes a whole fact."""
    if answer.head is None:
        return Outcome(None, False, 0)
    right = (answer.head.index == 0) == quadruple.to_verb
    return Outcome(answer.head.text, right, answer.confidence or 0, right)
