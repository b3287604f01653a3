"""Which texts an index holds, so that none is counted twice and none is replaced unawares."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ppattach.errors import PpattachError
from ppattach.io.documents import Item, read_file
from ppattach.io.files import CHUNK, STDIN
from ppattach.io.reading import BadDocument, Reading
from ppattach.records.document import Document

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")


@dataclass(frozen=True)
class Fingerprint:
    """Hashes of the text that was read from one file. It has no word of the text or the path."""

    characters: int
    text: str
    path: str
    first_line: str
    last_line: str


@dataclass(frozen=True)
class Overlap:
    """How much of a file's start an index holds."""

    characters: int = 0
    is_whole: bool = False
    input: Fingerprint | str | None = None  # what the index knows it as
    is_edited: bool = False  # it holds an earlier version that is not simply the file's start


class Inputs:
    def __init__(self, manifest: dict[str, Any], reading: Reading) -> None:
        self._reading = reading
        self._texts = [Fingerprint(**fields) for fields in manifest.get("texts", [])]
        self._files = set(manifest.get("inputs", []))  # format 1 kept only a hash of each file
        self._similar: dict[str, set[Fingerprint]] = defaultdict(set)
        for known in self._texts:
            self._similar[known.path].add(known)
            self._similar[known.first_line].add(known)

    def fields(self) -> dict[str, Any]:
        """For the manifest."""
        return {"inputs": sorted(self._files), "texts": [vars(known) for known in self._texts]}

    def are_just(self, files: Iterable[Path]) -> bool:
        found = set()
        for overlap in map(self.overlap, files):
            if not overlap.is_whole:
                return False
            found.add(_text_hash(overlap.input))
        return found >= {_text_hash(known) for known in (*self._texts, *self._files)}

    def overlap(self, file: Path) -> Overlap:
        if file == STDIN or not file.is_file():  # a pipe can be read only once
            return Overlap()
        by_text = self._by_text(file)
        if by_text.input or by_text.is_edited or not self._files:
            return by_text
        return self._by_bytes(file)

    def noting(self, file: Path, items: Iterable[Item], skipped: int) -> Iterator[Item]:
        """The file's items after its first `skipped` characters. All of it is then held."""
        digest, size, first, last = hashlib.sha256(), 0, "", ""
        for item in items:
            text = _text_of(item)
            if size >= skipped:
                yield item
            elif size + len(text) > skipped and not isinstance(item, BadDocument):
                yield replace(item, text=item.text[skipped - size :])
            digest.update(text.encode())
            size += len(text)
            if text and not text.isspace():
                first, last = first or text, text
        if first:
            ends = (_LINE.findall(first)[0], _LINE.findall(last)[-1])
            self._texts.append(
                Fingerprint(size, digest.hexdigest(), _path_hash(file), *map(_hash, ends))
            )

    def _by_text(self, file: Path) -> Overlap:
        texts, path = map(_text_of, read_file(file, self._reading)), _path_hash(file)
        opening = []
        for text in texts:
            opening.append(text)
            if first := _LINE.search(text):
                break
        else:
            return Overlap(is_whole=not any(map(_is_bad, read_file(file, self._reading))))
        similar = self._similar[path] | self._similar[_hash(first[0])]
        if not similar:
            return Overlap()
        starts, last_word = _starts(chain(opening, texts), similar, path)
        longest = max(starts, key=lambda known: known.characters, default=None)
        if longest and longest.characters >= last_word:
            return Overlap(longest.characters, True, longest)
        is_edited = self._shares_lines(file, self._similar[path] - starts)
        return Overlap(longest.characters if longest else 0, False, longest, is_edited)

    def _shares_lines(self, file: Path, versions: set[Fingerprint]) -> bool:
        """A name may also be used again for other text, which is no earlier version."""
        ends = {line for known in versions for line in (known.first_line, known.last_line)}
        texts = map(_text_of, read_file(file, self._reading)) if ends else ()
        return any(_hash(line) in ends for text in texts for line in _LINE.findall(text))

    def _by_bytes(self, file: Path) -> Overlap:
        """The old file's length is not known, so every line end is tried."""
        digest, position, size, known = hashlib.sha256(), 0, 0, None
        with file.open("rb") as stream:
            for line in iter(partial(stream.readline, CHUNK), b""):
                content = line.rstrip(b"\r\n")
                for piece in (content, line[len(content) :]):
                    digest.update(piece)
                    position += len(piece)
                    if digest.hexdigest() in self._files:
                        size, known = position, digest.hexdigest()
        if known is None or size == position:
            return Overlap(is_whole=known is not None, input=known)
        return Overlap(self._characters_in(file, size), input=known)

    def _characters_in(self, file: Path, size: int) -> int:
        """How much text the file gave when it had only its first `size` bytes."""
        with TemporaryDirectory() as folder, file.open("rb") as stream:
            with (start := Path(folder, file.name)).open("wb") as copy:
                for position in range(0, size, CHUNK):
                    copy.write(stream.read(min(CHUNK, size - position)))
            return sum(len(_text_of(item)) for item in read_file(start, self._reading))


def edited(file: Path) -> PpattachError:
    return PpattachError(
        f"{file} has changed since it was indexed, and not only at its end, so --add would count "
        "lines twice; build the index again with --replace, or rename the file if its text is new"
    )


def _starts(
    texts: Iterable[str], similar: set[Fingerprint], path: str
) -> tuple[set[Fingerprint], int]:
    """Those known texts that this one starts with, and where its last word ends."""
    waiting = sorted(similar, key=lambda known: -known.characters)
    digest, size, last_word, starts = hashlib.sha256(), 0, 0, set()
    for text in texts:
        while waiting and (cut := waiting[-1].characters - size) <= len(text):
            known, start = waiting.pop(), digest.copy()
            start.update(text[:cut].encode())
            # "El gatopardo" in another file is not "El gato" with more added.
            is_in_word = cut < len(text) and len(text[cut - 1 : cut + 1].strip()) == 2
            if start.hexdigest() == known.text and (known.path == path or not is_in_word):
                starts.add(known)
        digest.update(text.encode())
        if text.strip():
            last_word = size + len(text.rstrip())
        size += len(text)
    return starts, last_word


def _text_of(item: Item) -> str:
    """The parts of a plain text join as they are. Anything else ends with one line break."""
    if isinstance(item, BadDocument):
        return ""
    if isinstance(item, Document) and item.id is None:
        return item.text
    return item.text.rstrip("\r\n") + "\n"


def _is_bad(item: Item) -> bool:
    return isinstance(item, BadDocument)


def _text_hash(known: Fingerprint | str | None) -> str | None:
    return known.text if isinstance(known, Fingerprint) else known


def _path_hash(file: Path) -> str:
    return _hash(repr(str(file.resolve())))


def _hash(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
