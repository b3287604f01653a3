"""Gold cases for the benchmarks, and the scoring of answers that are only spans."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ppattach.evaluation.cases import Case, Outcome, gold_cases, outcome, overlap, span_of
from ppattach.evaluation.metrics import summary
from ppattach.io.conllu import read_blocks
from ppattach.packs.profile import load_profile
from ppattach.records.attachment import Span
from ppattach.resolver import Resolver
from training.contrasts import contrasts
from training.data import data_folder, treebank

TESTS = {"es": "es_gsd-test", "en": "en_ewt-test", "eu": "eu_bdt-report"}


class Gold(NamedTuple):
    texts: list[str]
    cases: list[Case]

    def outcomes(self, resolver: Resolver) -> list[Outcome]:
        answers = defaultdict(list)
        for attachment in resolver("\n".join(self.texts), lines=True):
            answers[attachment.sentence].append(attachment)
        return [outcome(case, answers[case.sentence], resolver.profile) for case in self.cases]

    def span_outcomes(self, lines: Iterable[str]) -> list[Outcome]:
        """From lines as spacy_peer.py prints them."""
        answers = defaultdict(list)
        for line in lines:
            number, *ends = map(int, line.split())
            answers[number].append((Span("", *ends[:2]), Span("", *ends[2:])))
        found = (
            next((head for key, head in answers[c.sentence] if overlap(key, c.key)), None)
            for c in self.cases
        )
        return [
            Outcome(head and "", bool(head) and overlap(head, c.head), 1)
            for c, head in zip(self.cases, found, strict=True)
        ]

    def summary(
        self, found: list[Outcome], baseline: list[Outcome] | None = None, hard: bool = False
    ) -> dict:
        kept = [index for index, case in enumerate(self.cases) if case.hard or not hard]
        return summary(
            [found[i] for i in kept],
            [self.cases[i].sentence for i in kept],
            baseline and [baseline[i] for i in kept],
        )


def from_treebank(code: str, path: Path | None = None) -> Gold:
    golds = [block.tree(n) for n, block in enumerate(read_blocks(path or treebank(TESTS[code])))]
    profile = load_profile(code)
    return Gold(
        [gold.text for gold in golds],
        [case for gold in golds for case in gold_cases(gold, profile)],
    )


def from_contrasts(code: str) -> Gold:
    """The frames whose verbs and nouns head no training frame."""
    pairs, head_final = contrasts(code, "test"), load_profile(code).head_final
    cases = [
        Case(
            n,
            p.sentence.text,
            "",
            True,
            span_of(p.sentence, p.noun if head_final else p.marker),
            span_of(p.sentence, p.head),
            span_of(p.sentence, p.noun),
        )
        for n, p in enumerate(pairs)
    ]
    return Gold([pair.sentence.text for pair in pairs], cases)


def domain_file(name: str) -> Path:
    return data_folder() / "domain" / name


def gain(figures: dict) -> str:
    low, high = figures["intervals"]["gain"]
    return f"{figures['gain']:+.1f} ({low:+.1f}, {high:+.1f})"
