"""Reads the corpus for a build: checks it, drops repeated lines if asked, and notes each file."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.corpora import TEXT, UNDECODED, Passage, passages
from ppattach.normalise import fold


class SeenLines:
    """Hashes of the lines read so far, on disk so that memory stays flat."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -50000;"
            "CREATE TABLE IF NOT EXISTS lines (hash INTEGER PRIMARY KEY)"
        )

    def filtered(self, passage: Passage) -> Passage:
        return passage._replace(text="\n".join(filter(self._is_new, passage.text.splitlines())))

    def close(self) -> None:
        self._database.commit()
        self._database.close()

    def _is_new(self, line: str) -> bool:
        if not (line := " ".join(fold(line).split())):
            return False
        key = int.from_bytes(hashlib.blake2b(line.encode(), digest_size=8).digest(), signed=True)
        return self._database.execute("INSERT OR IGNORE INTO lines VALUES (?)", [key]).rowcount == 1


def new_files(files: Iterable[Path], known: Iterable[str]) -> dict[Path, str]:
    """The files with the hashes of their content, less those that the index already has."""
    found, known = {}, set(known)
    for file in files:
        if not file.is_file():  # a pipe can be read only once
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


def intake(files: Iterable[Path], wrapped: bool, seen: SeenLines | None) -> Iterator[Passage]:
    for file in files:
        undecoded = 0
        for read, passage in enumerate(passages(file, wrapped), 1):
            undecoded += passage.kind == UNDECODED
            # One stray byte is a bad document. Many mean another encoding, and leaving
            # out every line with an accent would bend the counts.
            if passage.kind == UNDECODED and undecoded > 1 + read // 20:
                raise PpattachError(f"{passage.place} {passage.number}: {passage.text}")
            yield seen.filtered(passage) if seen and passage.kind == TEXT else passage
