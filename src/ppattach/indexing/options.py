"""What a user can ask of a build."""

from dataclasses import dataclass, field

from ppattach.evidence.index import SHARD_WORDS
from ppattach.io.reading import Reading
from ppattach.text.blocks import Layout


@dataclass(frozen=True)
class Options:
    reading: Reading = field(default_factory=Reading)
    layout: Layout = Layout.AUTO
    model: str = "fast"
    phrases_only: bool = False
    counts_only: bool = False
    dedupe: bool = False
    add: bool = False
    replace: bool = False
    shard_words: int = SHARD_WORDS
    workers: int | None = None
    scheduler: str | None = None

    @property
    def settings(self) -> dict[str, bool]:
        """Those that an index keeps for good."""
        return {name: getattr(self, name) for name in ("phrases_only", "counts_only", "dedupe")}
