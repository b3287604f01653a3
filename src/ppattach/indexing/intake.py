"""Reads the corpus for a build: checks it, drops repeated lines if asked, and notes each file."""

import hashlib
import logging
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.documents import Item, read_file
from ppattach.io.files import STDIN
from ppattach.io.reading import BadDocument, Reading
from ppattach.normalise import fold
from ppattach.records.document import Document
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.text.runons import Span

_LINE_BREAK = re.compile("[\r\n]")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r(?!\n)")


class SeenLines:
    """Hashes of the lines read so far, on disk so that memory stays flat."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -50000;"
            "CREATE TABLE IF NOT EXISTS lines (hash INTEGER PRIMARY KEY)"
        )

    def close(self) -> None:
        self._database.commit()
        self._database.close()

    def is_new(self, line: str) -> bool:
        if not (line := " ".join(fold(line).split())):
            return False
        key = int.from_bytes(hashlib.blake2b(line.encode(), digest_size=8).digest(), signed=True)
        return self._database.execute("INSERT OR IGNORE INTO lines VALUES (?)", [key]).rowcount == 1


def new_files(files: Iterable[Path], known: Iterable[str]) -> dict[Path, str]:
    """The files with the hashes of their content, less those that the index already has."""
    found, known = {}, set(known)
    for file in files:
        if file == STDIN or not file.is_file():  # a pipe can be read only once
            found[file] = ""
            continue
        with file.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
        if digest in known:
            logging.getLogger("ppattach").warning(
                "%s is in the index already, and is left out", file
            )
        else:
            found[file] = digest
    return found


def intake(files: Iterable[Path], reading: Reading) -> Iterator[Item]:
    for file in files:
        read = undecoded = 0
        for item in read_file(file, reading):
            read += _records_in(item)
            if isinstance(item, BadDocument) and item.undecoded:
                undecoded += 1
                # One stray byte is a bad document. Many mean another encoding, and leaving
                # out every line with an accent would bend the counts.
                if undecoded > 1 + read // 20:
                    raise PpattachError(item.message)
            yield item


def _records_in(item: Item) -> int:
    """A part of a plain text has many lines, any of which could have been bad."""
    if isinstance(item, Document) and item.id is None:
        return max(item.text.count("\n"), item.text.count("\r"), 1)
    return 1


def as_sentences(
    items: Iterable[Item], reader: Reader, layout: Layout, seen: SeenLines | None
) -> Iterator[Item]:
    """A document for each sentence, less those of the lines that were seen before."""
    for item in items:
        if not isinstance(item, Document):
            yield item
            continue
        for line in _unwrapped_lines(item.text, reader, layout):
            if seen is None or seen.is_new(item.text[line[0][0] : line[-1][1]]):
                yield from (Document(item.text[start:end]) for start, end in line)


def _unwrapped_lines(text: str, reader: Reader, layout: Layout) -> Iterator[list[Span]]:
    """The sentences of each line. A break inside a sentence only wraps the line."""
    ending = _BLANK_LINE if layout is Layout.WRAPPED else _LINE_BREAK
    line: list[Span] = []
    for start, end in reader.spans(text, layout):
        if line and ending.search(text, line[-1][1], start):
            yield line
            line = []
        line.append((start, end))
    if line:
        yield line
