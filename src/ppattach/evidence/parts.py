"""A part of an index: files with a checksum for each block, verified when it is first read."""

import json
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.errors import PpattachError
from ppattach.packs.manifest import damaged
from ppattach.saving import replacing

Ints = NDArray[np.int64]
CHECKSUMS = "checksums.json"
_BLOCK_BITS = 16
_BLOCK = 2**_BLOCK_BITS


def seal(folder: Path) -> None:
    """Record the checksums of a part's files as they are now."""
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    sums = {file.relative_to(folder).as_posix(): list(_checksums(file)) for file in files}
    with replacing(folder / CHECKSUMS) as stream:
        json.dump(sums, stream)


def _checksums(path: Path) -> Iterator[int]:
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK):
            yield zlib.crc32(block)


class Part:
    """Remembers which blocks it has verified, and holds no file open."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[str, _Blocks] = {}

    @property
    def is_sealed(self) -> bool:
        """The parts of format 1 are not."""
        return self._sums is not None

    def read(self, name: str, start: int = 0, size: int | None = None) -> bytes:
        self._blocks(name).verify_bytes(start, size)
        with (self.folder / name).open("rb") as stream:
            stream.seek(start)
            return stream.read(size)

    def array(self, name: str) -> "Checked":
        """A .npy file, mapped into memory."""
        blocks = self._blocks(name)
        blocks.verify_bytes(0, 1)  # its header
        try:
            array = np.load(self.folder / name, mmap_mode="r", allow_pickle=False)
        except (OSError, ValueError):
            raise self.damaged(name) from None
        return Checked(np.asarray(array), blocks, array.offset)

    def numbers(self, name: str, *columns: int) -> "Checked":
        """A file of nothing but 64-bit numbers, mapped into memory."""
        path = self.folder / name
        array = np.memmap(path, "<i8", "r") if path.stat().st_size else np.zeros(0, np.int64)
        return Checked(np.asarray(array).reshape(-1, *columns), self._blocks(name))

    def verify(self) -> None:
        for name, sums in (self._sums or {}).items():
            if not (self.folder / name).is_file() or list(_checksums(self.folder / name)) != sums:
                raise self.damaged(name)

    def damaged(self, name: str) -> PpattachError:
        index = self.folder.parent.parent
        cause = f"{(self.folder / name).relative_to(index).as_posix()} has changed"
        return damaged(index, "index", cause)

    @cached_property
    def _sums(self) -> dict[str, list[int]] | None:
        try:
            return dict(json.loads((self.folder / CHECKSUMS).read_bytes()))
        except FileNotFoundError:
            return None
        except (ValueError, TypeError):
            raise self.damaged(CHECKSUMS) from None

    def _blocks(self, name: str) -> "_Blocks":
        if name not in self._files:
            if self._sums is not None and name not in self._sums:
                raise self.damaged(CHECKSUMS)
            self._files[name] = _Blocks(self, name, self._sums[name] if self._sums else [])
        return self._files[name]


class _Blocks:
    """The blocks of one file, and which of them are still to be verified."""

    def __init__(self, part: Part, name: str, sums: list[int]) -> None:
        self._part, self._name, self._sums = part, name, sums
        if sums and len(sums) != -(-(part.folder / name).stat().st_size // _BLOCK):
            raise part.damaged(CHECKSUMS)
        self._is_pending = np.ones(len(sums), bool)
        self.are_verified = not sums

    def verify_bytes(self, start: int, size: int | None) -> None:
        if not self.are_verified:
            end = len(self._sums) if size is None else -(-(start + size) // _BLOCK)
            self.verify(np.arange(start // _BLOCK, end))

    def verify(self, blocks: Ints) -> None:
        pending = blocks[self._is_pending[blocks]]
        if not len(pending):
            return
        with (self._part.folder / self._name).open("rb") as stream:
            for block in np.flatnonzero(np.bincount(pending)).tolist():
                stream.seek(block * _BLOCK)
                if zlib.crc32(stream.read(_BLOCK)) != self._sums[block]:
                    raise self._part.damaged(self._name)
        self._is_pending[pending] = False
        self.are_verified = not self._is_pending.any()


class Checked:
    """An array whose rows are verified before they are handed out, if it lies in a part."""

    def __init__(self, array: NDArray[Any], blocks: _Blocks | None = None, start: int = 0) -> None:
        self.unchecked, self._blocks, self._start = array, blocks, start

    def __len__(self) -> int:
        return len(self.unchecked)

    def __getitem__(self, rows: NDArray[np.integer]) -> NDArray[Any]:
        self.verify(rows)
        return self.unchecked.take(rows, axis=0)

    def between(self, start: int = 0, stop: int | None = None) -> NDArray[Any]:
        rows = self.unchecked[start:stop]
        if self._blocks:
            self._blocks.verify_bytes(self._start + int(start) * rows.strides[0], rows.nbytes)
        return rows

    def search(self, values: Ints) -> Ints:
        """Where the values would go in this sorted array.

        A binary search ends between two rows that it has compared. If those are sound, it has
        found the right place, whatever else it read on the way.
        """
        places = self.unchecked.searchsorted(values)
        if self._blocks and len(self):
            self.verify(np.clip([places - 1, places], 0, len(self) - 1).ravel())
        return places

    def verify(self, rows: NDArray[np.integer]) -> None:
        if self._blocks is None or self._blocks.are_verified:
            return
        width = self.unchecked.strides[0]
        starts = rows.astype(np.int64, copy=False) * width + self._start
        self._blocks.verify(starts >> _BLOCK_BITS)
        if self.unchecked.ndim > 1:  # such a row may lie across two blocks
            self._blocks.verify((starts + width - 1) >> _BLOCK_BITS)
