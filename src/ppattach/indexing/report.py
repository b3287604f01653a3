"""How much of a corpus was counted, and what was not."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

SHOWN = 10


@dataclass
class Report:
    words: int = 0
    sentences: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)  # the first few

    def skip(self, problem: str) -> None:
        self.skipped += 1
        self.problems = [*self.problems, problem][:SHOWN]

    @classmethod
    def total(cls, reports: Iterable["Report"]) -> "Report":
        total = cls()
        for report in reports:
            total.words += report.words
            total.sentences += report.sentences
            total.skipped += report.skipped
            total.problems = [*total.problems, *report.problems][:SHOWN]
        return total

    def save(self, folder: Path) -> None:
        (folder / "report.json").write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, folder: Path) -> "Report":
        return cls(**json.loads((folder / "report.json").read_bytes()))
