"""A user's table of phrases and counts, as a source."""

import json
from array import array
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from ppattach.errors import PpattachError
from ppattach.evidence.caching import compiled
from ppattach.evidence.phrases.count_files import CountFile
from ppattach.evidence.phrases.query import NEAR, CountSource, Query
from ppattach.evidence.triples import summed
from ppattach.io.tables import report

MAX_ROWS = 20_000_000
_LAYOUT = "counts 2"  # the number of phrases, their sorted hashes, their counts, and then JSON
_NUMBER = np.dtype("<i8")


class CountTable(CountSource):
    """Only a 63-bit hash of each phrase is kept, which makes a row 16 bytes."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        content = compiled(path, _LAYOUT, _compile)
        size = int(np.frombuffer(content, _NUMBER, 1)[0])
        numbers = np.frombuffer(content, _NUMBER, 1 + 2 * size)
        self._hashes, self._counts = numbers[1:].reshape(2, size)
        facts = json.loads(bytes(content[numbers.nbytes :]))
        self.max_terms, self.cutoff = facts["max_terms"], facts["cutoff"]
        report(path, facts["notes"])

    def counts(self, queries: Sequence[Query]) -> list[int]:
        wanted = np.array([_hash(str(query)) for query in queries], np.int64)
        starts, ends = (np.searchsorted(self._hashes, wanted, side) for side in ("left", "right"))
        return [
            int(self._counts[start]) if start < end else 0
            for start, end in zip(starts, ends, strict=True)
        ]


def _compile(path: Path) -> bytes:
    file, hashes, counts, max_terms = CountFile(path), array("q"), array("q"), 1
    for phrase, count in file:
        if len(hashes) == MAX_ROWS:
            raise PpattachError(
                f"{path}: over {MAX_ROWS:,} rows; shrink it with `ppattach import --min-count`"
            )
        hashes.append(_hash(phrase))
        counts.append(count)
        if NEAR in phrase:
            max_terms = max(max_terms, phrase.count(f" {NEAR} ") + 1)
    facts = {"max_terms": max_terms, "cutoff": max(min(counts, default=1), 1), "notes": file.notes}
    keys, totals = summed(np.asarray(hashes, np.int64), np.asarray(counts, np.int64))
    columns = (np.asarray(column, _NUMBER).data for column in ([len(keys)], keys, totals))
    return b"".join([*columns, json.dumps(facts).encode()])


def _hash(phrase: str) -> int:
    return xxh3_64_intdigest(phrase.encode(errors="surrogatepass")) >> 1
