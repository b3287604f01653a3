"""Words like a given word, from the pack's vectors."""

from collections.abc import Sequence

import numpy as np

from ppattach.evidence.triples import UNKNOWN, Ints, Triples
from ppattach.packs.pack import Pack


class Similar:
    """For each of the commoner nouns and verbs, its closest others of the same class."""

    def __init__(self, pack: Pack) -> None:
        names: list[str] = pack.record("similar.json.gz")  # "N fork", "V eat"
        self._rows = {name: row for row, name in enumerate(names)}
        self._words = [name[2:] for name in names]
        self._neighbours = pack.array("similar.npy")
        self._ids: dict[Triples, Ints] = {}

    def ids(self, table: Triples, classes: Sequence[str], words: Sequence[str]) -> Ints:
        """[word, neighbour] ids in the table, closest first."""
        if table not in self._ids:
            self._ids[table] = table.word_ids(self._words)
        rows = np.array(
            [
                self._rows.get(f"{c} {word}", UNKNOWN)
                for c, word in zip(classes, words, strict=True)
            ],
            np.int64,
        )
        return np.where(rows[:, None] == UNKNOWN, UNKNOWN, self._ids[table][self._neighbours[rows]])
