"""Reads the corpus for a build: checks its encoding, and drops repeated lines if asked."""

import hashlib
import re
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.evidence.parts import Part
from ppattach.indexing.folder import discard
from ppattach.io.documents import Item, read_file
from ppattach.io.reading import BadDocument, Reading
from ppattach.io.treebanks import Annotated
from ppattach.normalise import fold
from ppattach.records.document import Document
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.text.runons import Span

_SEEN = "lines.sqlite"
_LINE_BREAK = re.compile("[\r\n]")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r(?!\n)")


class SeenLines:
    """Hashes of the lines read so far, on disk so that memory stays flat."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -50000;"
            "CREATE TABLE IF NOT EXISTS lines (hash INTEGER PRIMARY KEY)"
        )

    def is_new(self, line: str) -> bool:
        if not (line := " ".join(fold(line).split())):
            return False
        key = int.from_bytes(hashlib.blake2b(line.encode(), digest_size=8).digest(), signed=True)
        return self._database.execute("INSERT OR IGNORE INTO lines VALUES (?)", [key]).rowcount == 1


@contextmanager
def seen_lines(folder: Path, old: Part | None) -> Iterator[SeenLines]:
    """A copy of the old index's, so that a killed build leaves that as it was."""
    folder.mkdir()
    try:
        if old:
            shutil.copyfile(old.folder / _SEEN, folder / _SEEN)
        with closing(sqlite3.connect(folder / _SEEN)) as database:
            yield SeenLines(database)
            database.commit()
    except BaseException as error:
        discard(folder)
        if isinstance(error, sqlite3.Error):
            raise PpattachError(
                f"{folder / _SEEN}: {error}; check the free space, then run the command again"
            ) from None
        raise


def intake(file: Path, reading: Reading) -> Iterator[Item]:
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
        if isinstance(item, Document):
            for line in _unwrapped_lines(item.text, reader, layout):
                if seen is None or seen.is_new(item.text[line[0][0] : line[-1][1]]):
                    yield from (Document(item.text[start:end]) for start, end in line)
        elif isinstance(item, BadDocument) or seen is None or not _is_repeat(item, seen):
            yield item


def _is_repeat(item: Annotated, seen: SeenLines) -> bool:
    """In CoNLL-U, a sentence's text stands for a line."""
    try:
        return not seen.is_new(item.block().sentence().text)
    except PpattachError:
        return False  # the worker that reads it will report it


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
