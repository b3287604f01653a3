"""Answers kept on disk, so that nothing is asked twice."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from ppattach.errors import PpattachError

_LOCK_TIMEOUT = 60
_SCHEMA = """
CREATE TABLE IF NOT EXISTS counts (
    url TEXT, index_name TEXT, field TEXT, question TEXT,
    count INTEGER NOT NULL, unit TEXT NOT NULL, date TEXT NOT NULL,
    PRIMARY KEY (url, index_name, field, question)
) WITHOUT ROWID
"""
_SELECT = "SELECT count FROM counts WHERE (url, index_name, field, question) = (?, ?, ?, ?)"
_INSERT = "INSERT OR IGNORE INTO counts VALUES (?, ?, ?, ?, ?, ?, date('now'))"


class Cache:
    """The rows of one source in an SQLite file that all sources and processes share."""

    def __init__(self, path: Path, url: str, index: str, field: str, unit: str) -> None:
        self._path = path
        self._key = (url, index, field)
        self._unit = unit

    def find(self, questions: Iterable[str]) -> dict[str, int]:
        with self._connect() as database:
            return {
                question: count
                for question in questions
                for (count,) in database.execute(_SELECT, (*self._key, question))
            }

    def save(self, answers: Mapping[str, int]) -> None:
        rows = [(*self._key, question, count, self._unit) for question, count in answers.items()]
        with self._connect() as database:
            database.executemany(_INSERT, rows)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        # A connection for each use: none is shared between threads or survives a fork.
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, _LOCK_TIMEOUT)) as database, database:
                database.execute(_SCHEMA)
                yield database
        except (OSError, sqlite3.Error) as error:
            raise PpattachError(
                f"cannot use the cache {self._path} ({error}); "
                "delete it if it is damaged, or set PPATTACH_CACHE to another folder"
            ) from None
