"""A user's table of phrases and counts, as a source."""

from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.count_files import read_counts
from ppattach.evidence.phrases.query import NEAR, CountSource, Query
from ppattach.evidence.triples import summed

MAX_ROWS = 20_000_000


class CountTable(CountSource):
    """Only a 63-bit hash of each phrase is kept, which makes a row 16 bytes."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        hashes, counts = array("q"), array("q")
        for phrase, count in read_counts(path):
            if len(hashes) == MAX_ROWS:
                raise PpattachError(
                    f"{path}: over {MAX_ROWS:,} rows; shrink it with `ppattach import --min-count`"
                )
            hashes.append(_hash(phrase))
            counts.append(count)
            self.max_terms = max(self.max_terms, phrase.count(f" {NEAR} ") + 1)
        self._hashes, self._counts = summed(np.array(hashes, np.int64), np.array(counts, np.int64))
        self.cutoff = max(min(counts, default=1), 1)

    def counts(self, queries: Sequence[Query]) -> list[int]:
        wanted = np.array([_hash(str(query)) for query in queries], np.int64)
        starts, ends = (np.searchsorted(self._hashes, wanted, side) for side in ("left", "right"))
        return [
            int(self._counts[start]) if start < end else 0
            for start, end in zip(starts, ends, strict=True)
        ]


def _hash(phrase: str) -> int:
    return hash(phrase) & (2**63 - 1)
