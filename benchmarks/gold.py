"""Gold cases for the benchmarks, and the scoring of answers that are only spans."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import data_folder, treebank
from ppattach.evaluation.cases import Case, Outcome, gold_cases, outcome, overlap
from ppattach.evaluation.metrics import summary
from ppattach.io.conllu import read_blocks
from ppattach.io.files import read_lines
from ppattach.packs.profile import load_profile
from ppattach.records.attachment import Span
from ppattach.resolver import Resolver

TESTS = {"es": "es_gsd-test", "en": "en_ewt-test", "eu": "eu_bdt-report"}
TREEBANKS = TESTS | {  # of every language that has a recipe for a fast pack
    "de": "de_gsd-test",
    "nl": "nl_alpino-test",
    "fr": "fr_gsd-test",
    "pt": "pt_porttinari-test",
}
_MARKS = re.compile(r"[*\[\]]")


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
    golds = [
        block.tree(n) for n, block in enumerate(read_blocks(path or treebank(TREEBANKS[code])))
    ]
    profile = load_profile(code)
    return Gold(
        [gold.text for gold in golds],
        [case for gold in golds for case in gold_cases(gold, profile)],
    )


def from_marked(paths: Iterable[Path]) -> Gold:
    """Lines such as `She *ate* the pizza [with] a fork.` Brackets mark a case's key."""
    lines = [line.strip() for path in paths for line in read_lines(path) if line.strip()]
    texts, cases = [_MARKS.sub("", line) for line in lines], []
    for number, (line, text) in enumerate(zip(lines, texts, strict=True)):
        key, head = _marked_span(line, r"\[.+?\]"), _marked_span(line, r"\*.+?\*")
        cases.append(Case(number, text, "", True, key, head, key))
    return Gold(texts, cases)


def _marked_span(line: str, pattern: str) -> Span:
    match = re.search(pattern, line)
    start, text = len(_MARKS.sub("", line[: match.start()])), _MARKS.sub("", match[0])
    return Span(text, start, start + len(text))


def pairs(code: str) -> list[Path]:
    """The files of pairs in which meaning alone decides, one for each kind."""
    return sorted((data_folder() / "benchmarks").glob(f"meaning-{code}-*.txt"))


def domain_file(name: str) -> Path:
    return data_folder() / "domain" / name


def gain(figures: dict) -> str:
    low, high = figures["intervals"]["gain"]
    return f"{figures['gain']:+.1f} ({low:+.1f}, {high:+.1f})"
