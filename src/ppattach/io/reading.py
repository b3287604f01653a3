"""How a user asks for documents to be read, and what the readers of all formats share."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from ppattach.errors import PpattachError
from ppattach.io.files import MAX_LINE, find_encoding, is_text
from ppattach.io.foreign import UnreadableError
from ppattach.normalise import fold
from ppattach.records.document import Document
from ppattach.records.sentence import Id

Format = Literal["text", "jsonl", "csv", "tsv", "parquet", "conllu"]
TOO_LONG = f"over {MAX_LINE:,} characters; break it up"


@dataclass(frozen=True)
class Reading:
    format: str | None = None  # None: tell it from each file's name and content
    encoding: str | None = None  # None: UTF-8
    text_field: str = "text"
    id_field: str = "id"

    def __post_init__(self) -> None:
        if self.format not in (None, *get_args(Format)):
            known = ", ".join(get_args(Format))
            raise PpattachError(f"unknown input format '{self.format}'; use one of {known}")
        if self.encoding is not None:
            find_encoding(self.encoding)

    @property
    def needs_id(self) -> bool:
        """Only the default field may be absent."""
        return self.id_field != Reading.id_field


@dataclass(frozen=True, slots=True)
class BadDocument:
    message: str  # the place, the cause and the remedy
    undecoded: bool = False  # many of these mean that the whole file has another encoding


@dataclass(frozen=True)
class Source:
    """One file that is being read."""

    name: str  # for messages
    file: str | None  # for records
    reading: Reading

    def bad(self, place: str, problem: str) -> BadDocument:
        return BadDocument(f"{self.name}, {place}: {problem}")

    def undecoded(self, place: str) -> BadDocument:
        if encoding := self.reading.encoding:
            problem = f"not {encoding} text; give --encoding the file's own encoding"
        else:
            problem = "not UTF-8 text; save it as UTF-8, or give --encoding (cp1252, perhaps)"
        return BadDocument(f"{self.name}, {place}: {problem}", undecoded=True)

    def document(self, text: object, given_id: object, place: str) -> Document | BadDocument:
        """A record's fields, checked."""
        if not isinstance(text, str):
            found = "null" if text is None else "not a string"
            problem = f'"{self.reading.text_field}" is {found}; give it text, or drop the record'
            return self.bad(place, problem)
        if len(text) > MAX_LINE:
            return self.bad(place, TOO_LONG)
        plain_id = _plain(given_id)
        if not is_text(text) or not is_text(str(plain_id)):
            return self.bad(place, "holds a NUL or half of a surrogate pair; remove it")
        return Document(text, plain_id, self.file)

    def columns(self, names: Sequence[str]) -> tuple[int, int | None]:
        """Where a table has its text and its ids."""
        reading = self.reading
        text, ids = find_field(reading.text_field, names), find_field(reading.id_field, names)
        if text is None:
            problem = lacking("column", reading.text_field, "--text-field", names)
            raise UnreadableError(f"{self.name}: {problem}")
        if ids is None and reading.needs_id:
            problem = lacking("column", reading.id_field, "--id-field", names)
            raise PpattachError(f"{self.name}: {problem}")
        return text, ids


def find_field(wanted: str, names: Sequence[str]) -> int | None:
    """The name's place. Failing an exact match, letter case and padding are ignored."""
    if wanted in names:
        return names.index(wanted)
    folded, wanted = [fold(name).strip() for name in names], fold(wanted).strip()
    return folded.index(wanted) if wanted in folded else None


def lacking(kind: str, wanted: str, option: str, names: Sequence[str]) -> str:
    shown = ", ".join(json.dumps(name[:30], ensure_ascii=False) for name in names[:12])
    return f'no "{wanted}" {kind} among {shown or "none"}; name the right one with {option}'


def _plain(value: object) -> Id:
    """An id that JSON can hold without loss."""
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.hex() if isinstance(value, bytes) else str(value)
