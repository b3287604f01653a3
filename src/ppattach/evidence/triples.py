"""Counts of (head, link, noun) triples, as sorted keys that a whole batch can be looked up in."""

import json
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import ArrayLike, NDArray

from ppattach.errors import PpattachError
from ppattach.evidence.parts import Checked, Part

Ints = NDArray[np.int64]
ANY = 0  # the id of "", which stands for the sum over every word
UNKNOWN = -1
WORD_BITS, LINK_BITS = 25, 13
_MERGE_ROWS = 50_000  # read at once from each table


def keys_of(heads: ArrayLike, links: ArrayLike, nouns: ArrayLike) -> Ints:
    """Ids broadcast against each other. One that is UNKNOWN makes the key negative."""
    head, link, noun = (np.asarray(ids, np.int64) for ids in (heads, links, nouns))
    return head << (WORD_BITS + LINK_BITS) | link << WORD_BITS | noun


def ids_of(keys: Ints) -> tuple[Ints, Ints, Ints]:
    return (
        keys >> (WORD_BITS + LINK_BITS),
        keys >> WORD_BITS & (2**LINK_BITS - 1),
        keys & (2**WORD_BITS - 1),
    )


class Triples:
    """`words` and `links` are sorted, so ids keep their order when two tables are merged."""

    def __init__(
        self,
        words: list[str],
        links: list[str],
        keys: Ints | Checked,
        counts: NDArray[Any] | Checked,
    ) -> None:
        self.words, self.links = words, links
        self._keys = keys if isinstance(keys, Checked) else Checked(keys)
        self._counts = counts if isinstance(counts, Checked) else Checked(counts)

    @property
    def keys(self) -> Ints:
        """All of them. Of an index's table, this verifies the whole file: prefer `rows`."""
        return self._keys.between()

    @property
    def counts(self) -> NDArray[Any]:
        return self._counts.between()

    def rows(self, low: int, high: int) -> tuple[Ints, NDArray[Any]]:
        """The keys from `low` up to `high`, and their counts."""
        start, stop = self._keys.search(np.array([low, high]))
        return self._keys.between(start, stop), self._counts.between(start, stop)

    def without(self, links: Collection[str]) -> "Triples":
        if not links:
            return self
        kept = [link for link in self.links if link not in links]
        heads, old_links, nouns = ids_of(self.keys)
        keys = keys_of(heads, _places(self.links, _numbered(kept))[old_links], nouns)
        return Triples(self.words, kept, keys[keys >= 0], self.counts[keys >= 0])

    @classmethod
    def tally(
        cls, words: Sequence[str], links: Sequence[str], ids: Sequence[Ints], counts: Ints
    ) -> "Triples":
        """A table from rows in any order. `ids` index the lists, whose first entry is ""."""
        sorted_words, sorted_links = _joined([words], WORD_BITS), _joined([links], LINK_BITS)
        word_ids, link_ids = (
            _places(words, _numbered(sorted_words)),
            _places(links, _numbered(sorted_links)),
        )
        keys = keys_of(word_ids[ids[0]], link_ids[ids[1]], word_ids[ids[2]])
        return cls(sorted_words, sorted_links, *summed(keys, counts))

    @cached_property
    def _word_ids(self) -> dict[str, int]:
        return _numbered(self.words)

    @cached_property
    def _link_ids(self) -> dict[str, int]:
        return _numbered(self.links)

    def word_ids(self, words: Iterable[str]) -> Ints:
        return _places(words, self._word_ids)

    def link_ids(self, links: Iterable[str]) -> Ints:
        return _places(links, self._link_ids)

    def lookup(self, column: int, heads: ArrayLike, links: ArrayLike, nouns: ArrayLike) -> Ints:
        """One kind of count for each triple."""
        return self.counts_of(column, keys_of(heads, links, nouns))

    def counts_of(self, column: int, keys: Ints) -> Ints:
        if not len(self._keys):
            return np.zeros_like(keys)
        flat = keys.ravel()
        order = flat.argsort()  # sorted, the searches share their cache lines
        places = np.empty_like(order)
        places[order] = np.minimum(self._keys.search(flat[order]), len(self._keys) - 1)
        counts = self._counts[places][:, column].astype(np.int64)
        found: Ints = counts * (self._keys[places] == flat)
        return found.reshape(keys.shape)

    def save(self, folder: Path) -> None:
        _save_names(folder, self.words, self.links, self.counts.shape[1])
        (folder / "keys.bin").write_bytes(self.keys.astype("<i8").tobytes())
        (folder / "counts.bin").write_bytes(self.counts.astype("<i8").tobytes())

    @classmethod
    def load(cls, part: Part, name: str) -> "Triples":
        names = json.loads(part.read(f"{name}/names.json"))
        keys = part.numbers(f"{name}/keys.bin")
        counts = part.numbers(f"{name}/counts.bin", names["columns"])
        return cls(names["words"], names["links"], keys, counts)

    def save_packed(self, path: Path, kept: NDArray[np.bool_]) -> None:
        """Some of the rows, and only the words that they use, for `load_packed`."""
        heads, links, nouns = ids_of(self.keys[kept])
        used, ids = np.unique(np.concatenate([[ANY], heads, nouns]), return_inverse=True)
        keys = keys_of(ids[1 : len(heads) + 1], links, ids[len(heads) + 1 :])
        names = json.dumps({"words": [self.words[word] for word in used], "links": self.links})
        np.savez_compressed(
            path,
            names=np.frombuffer(names.encode(), np.uint8),
            steps=np.diff(keys, prepend=0).astype("<i8")[:, None].view(np.uint8).T.copy(),
            counts=self.counts[kept].astype("<u4").view(np.uint8).T.copy(),
        )

    @classmethod
    def load_packed(cls, path: Path) -> "Triples":
        """A pack's table: differences between keys, and counts, stored a byte plane at a time."""
        with np.load(path, allow_pickle=False) as arrays:
            names = orjson.loads(arrays["names"].tobytes())
            keys = _from_planes(arrays["steps"]).view("<i8")[:, 0].cumsum()
            counts = _from_planes(arrays["counts"]).view("<u4")
        return cls(names["words"], names["links"], keys, counts)


def _from_planes(planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.stack(list(planes), 1)  # several times as fast as copying a transpose


def summed(keys: Ints, counts: Ints) -> tuple[Ints, Ints]:
    if not len(keys):
        return keys, counts
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return keys[order[starts]], np.add.reduceat(counts[order], starts)


def merge(folders: Sequence[Path], target: Path) -> None:
    """Add up saved tables. Only their vocabularies and a block of each are in memory."""
    words = _joined((_load_names(folder)["words"] for folder in folders), WORD_BITS)
    links = _joined((_load_names(folder)["links"] for folder in folders), LINK_BITS)
    word_ids, link_ids = _numbered(words), _numbered(links)
    cursors = [_Cursor(folder, word_ids, link_ids) for folder in folders]
    _save_names(target, words, links, cursors[0].columns)
    with (
        (target / "keys.bin").open("wb") as key_file,
        (target / "counts.bin").open("wb") as count_file,
    ):
        while cursors := [cursor for cursor in cursors if cursor.refill()]:
            limit = min(cursor.keys[-1] for cursor in cursors)
            taken = [cursor.take(limit) for cursor in cursors]
            keys, counts = summed(*(np.concatenate(part) for part in zip(*taken, strict=True)))
            key_file.write(keys.astype("<i8").tobytes())
            count_file.write(counts.astype("<i8").tobytes())


class _Cursor:
    """Reads a saved table a block at a time, with its ids changed to the merged table's."""

    def __init__(self, folder: Path, word_ids: dict[str, int], link_ids: dict[str, int]) -> None:
        names = _load_names(folder)
        self.folder, self.columns, self.row = folder, names["columns"], 0
        self.words, self.links = (
            _places(names["words"], word_ids),
            _places(names["links"], link_ids),
        )
        self.keys: Ints = np.zeros(0, np.int64)

    def refill(self) -> bool:
        if not len(self.keys):
            heads, links, nouns = ids_of(self._read("keys.bin", 1))
            self.keys = keys_of(self.words[heads], self.links[links], self.words[nouns])
            self.counts = self._read("counts.bin", self.columns).reshape(-1, self.columns)
            self.row += len(self.keys)
        return len(self.keys) > 0

    def take(self, limit: int) -> tuple[Ints, Ints]:
        keys, counts, end = self.keys, self.counts, np.searchsorted(self.keys, limit, "right")
        self.keys, self.counts = keys[end:], counts[end:]
        return keys[:end], counts[:end]

    def _read(self, name: str, width: int) -> Ints:
        return np.fromfile(
            self.folder / name, "<i8", _MERGE_ROWS * width, offset=self.row * width * 8
        )


def _joined(lists: Iterable[Iterable[str]], bits: int) -> list[str]:
    names = {""}
    for found in lists:
        names.update(found)
    if len(names) > 2**bits:
        what = "words" if bits == WORD_BITS else "markers"
        raise PpattachError(
            f"the corpus has over {2**bits:,} different {what}; split it over several indexes"
        )
    return sorted(names)


def _numbered(names: list[str]) -> dict[str, int]:
    return dict(zip(names, range(len(names)), strict=True))


def _places(names: Iterable[str], ids: dict[str, int]) -> Ints:
    return np.fromiter(map(ids.get, names, repeat(UNKNOWN)), np.int64)


def _save_names(folder: Path, words: list[str], links: list[str], columns: int) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "names.json").write_text(
        json.dumps({"columns": columns, "links": links, "words": words})
    )


def _load_names(folder: Path) -> Any:
    return json.loads((folder / "names.json").read_bytes())
