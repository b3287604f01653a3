"""Documents in the formats that data sets are published in."""

import json
import re
import tarfile
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import IO

from ppattach.errors import missing_extra
from ppattach.io.files import MAX_LINE, NOT_TEXT, chunks_of, decoded, lines_of
from ppattach.io.foreign import UnreadableError
from ppattach.io.reading import TOO_LONG, BadDocument, Source, find_field, lacking
from ppattach.records.document import Document

LEIPZIG = re.compile(r"-sentences\.txt(\.\w+)?$")
_JSON_OBJECT = re.compile(r'\s*(\{ *"(?:[^"\\\n]|\\.)*" *: *(?:["\[{\d-]|true|false|null|NaN).*)')
_NUMBERED = re.compile(r"(\d+)\t")

Documents = Iterator[Document | BadDocument]


def is_json_lines(lines: list[str]) -> bool:
    """The first line is an object or, as a log's line may precede them, most lines are."""
    are_objects = [_is_object(line) for line in islice(filter(str.strip, lines), 10)]
    return any(are_objects[:1]) or 2 * sum(are_objects) >= max(len(are_objects), 4)


def _is_object(line: str) -> bool:
    """It may be broken or cut short, but no prose may follow it."""
    if not (match := _JSON_OBJECT.match(line)):
        return False
    try:
        _, end = json.JSONDecoder().raw_decode(match[1])
    except (ValueError, RecursionError):
        return True
    return match[1][end:].lstrip(", \t\r")[:1] in ("", "{")


def read_json_lines(lines: Iterable[str], source: Source) -> Documents:
    numbers = count()
    for line_number, line in enumerate(lines, 1):
        if not line.isspace():
            yield _json_document(line, next(numbers), f"line {line_number}", source)


def _json_document(line: str, number: int, place: str, source: Source) -> Document | BadDocument:
    if NOT_TEXT in line:
        return source.undecoded(place)
    try:
        # Not orjson, which refuses the NaN that Python writes, and rounds long ids.
        record = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        return source.bad(place, "not a JSON object; write one on each line")
    reading, names, values = source.reading, list(record), list(record.values())
    text, ids = find_field(reading.text_field, names), find_field(reading.id_field, names)
    if text is None:
        return source.bad(place, lacking("field", reading.text_field, "--text-field", names))
    if ids is None and reading.needs_id:
        return source.bad(place, lacking("field", reading.id_field, "--id-field", names))
    return source.document(values[text], number if ids is None else values[ids], place)


def read_parquet(stream: IO[bytes], source: Source) -> Documents:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra("parquet", f"reading {source.name}") from None
    file = ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
    names = file.schema_arrow.names
    text, ids = source.columns(names)
    columns = [names[column] for column in {text, ids} if column is not None]
    rows = (row for batch in file.iter_batches(64, columns=columns) for row in batch.to_pylist())
    for number, row in enumerate(rows):
        given_id = number if ids is None else row[names[ids]]
        yield source.document(row[names[text]], given_id, f"row {number + 1}")


def read_wet(stream: IO[bytes], source: Source) -> Documents:
    """Common Crawl's extracted text. A page's id is its address."""
    from warcio.archiveiterator import ArchiveIterator

    for number, record in enumerate(ArchiveIterator(stream), 1):
        place = f"record {number}"
        if record.rec_type == "response":
            raise UnreadableError(f"{source.name}: a WARC file of raw pages; give its WET file")
        if record.rec_type != "conversion":
            continue
        data = record.content_stream().read(MAX_LINE + 1)
        if len(data) > MAX_LINE:
            yield source.bad(place, TOO_LONG)
        elif len(data) != record.length:
            yield source.bad(place, "cut short; fetch the file again")
        elif NOT_TEXT in (text := "".join(decoded([data], source.reading.encoding))):
            yield source.undecoded(place)
        else:
            yield source.document(text, record.rec_headers.get_header("WARC-Target-URI"), place)


def read_leipzig(lines: Iterable[str], source: Source) -> Documents:
    """A sentence on each line, after its number."""
    for number, line in enumerate(lines, 1):
        if NOT_TEXT in line:
            yield source.undecoded(f"line {number}")
        elif match := _NUMBERED.match(line):
            yield Document(line[match.end() :].rstrip("\r\n"), match[1], source.file)
        elif not line.isspace():
            yield Document(line.rstrip("\r\n"), number - 1, source.file)


def read_leipzig_archive(stream: IO[bytes], source: Source) -> Documents:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            if member.isfile() and LEIPZIG.search(member.name):
                data = archive.extractfile(member)
                assert data is not None
                inner = Source(f"{source.name}: {member.name}", source.file, source.reading)
                texts = decoded(chunks_of(data), source.reading.encoding)
                yield from read_leipzig(lines_of(texts, inner.name), inner)
                return
    raise UnreadableError(
        f"{source.name}: not a Leipzig corpus (no -sentences.txt in it); unpack it first"
    )
