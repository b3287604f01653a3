"""Corpora as they are published, read as a stream of passages."""

import logging
import re
import tarfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import orjson

from ppattach.errors import EncodingError, PpattachError, missing_extra
from ppattach.io.files import (
    MAX_LINE,
    check_text,
    decoded_lines,
    kind_of,
    open_bytes,
    read_lines,
)

TEXT, CONLLU, BAD, UNDECODED = "text", "conllu", "bad", "undecoded"
_TOO_LONG = f"over {MAX_LINE:,} characters; break it up"


class Passage(NamedTuple):
    """Lines of text, one CoNLL-U sentence, or what is wrong with a document."""

    kind: str
    text: str
    place: str  # with the line or record left for `number`
    number: int


def corpus_files(paths: Iterable[Path], output: Path) -> list[Path]:
    """The named files, and the corpus files under the named folders, in a fixed order."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise PpattachError(f"{path}: no such file or folder; check the path")
        for file in _files_under(path, output.resolve()) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _files_under(folder: Path, output: Path) -> Iterator[Path]:
    found = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and output not in file.resolve().parents
    ]
    found = [
        file
        for file in found
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]
    indexes = {file.parent for file in found if file.name == "index.json"}
    # A Leipzig corpus keeps word lists beside its sentences.
    leipzig = tuple(
        str(f).removesuffix("sentences.txt") for f in found if f.name.endswith("-sentences.txt")
    )
    skipped = []
    for file in found:
        is_extra = str(file).startswith(leipzig) and not file.name.endswith("-sentences.txt")
        if kind_of(file) in _READERS and not is_extra and indexes.isdisjoint(file.parents):
            yield file
        else:
            skipped.append(file)
    if skipped:
        logging.getLogger("ppattach").warning(
            "%s: left out %d files that are not corpora, such as %s",
            folder,
            len(skipped),
            skipped[0].name,
        )


def passages(path: Path, wrapped: bool) -> Iterator[Passage]:
    """In the text of a passage, every line break ends a sentence."""
    read = _READERS.get(kind_of(path), _text)
    if re.search(r"-sentences\.txt\b", path.name):
        read = _leipzig_file
    elif read is _text and wrapped:
        read = _paragraphs
    for passage in read(path):
        if passage.kind != BAD:
            passage = _checked(passage)
        if wrapped and passage.kind == TEXT:
            paragraphs = re.split(
                r"\n\s*\n", passage.text.replace("\r\n", "\n").replace("\r", "\n")
            )
            passage = passage._replace(
                text="\n".join(part.replace("\n", " ") for part in paragraphs)
            )
        if passage.text and not passage.text.isspace():
            yield passage


def _checked(passage: Passage) -> Passage:
    try:
        check_text(passage.text, "")
    except EncodingError:
        return passage._replace(kind=UNDECODED, text="not UTF-8 text; save it as UTF-8")
    return passage._replace(kind=BAD, text=_TOO_LONG) if len(passage.text) > MAX_LINE else passage


def _text(path: Path) -> Iterator[Passage]:
    place = f"{path}, line"
    return (
        Passage(TEXT, line, place, n) for n, line in enumerate(read_lines(path, strict=False), 1)
    )


def _paragraphs(path: Path, kind: str = TEXT) -> Iterator[Passage]:
    for blank, group in groupby(_text(path), key=lambda line: line.text.isspace()):
        lines, size = [], 0
        for line in () if blank else group:
            lines.append(line)
            size += len(line.text) + 20
            if size > MAX_LINE:
                raise PpattachError(
                    f"{line.place} {line.number}: no blank line for {MAX_LINE:,} characters; "
                    "add some"
                )
        if lines:
            yield lines[0]._replace(kind=kind, text="".join(line.text for line in lines))


def _json_lines(path: Path) -> Iterator[Passage]:
    for line in map(_checked, _text(path)):
        try:
            yield (
                line
                if line.kind != TEXT or line.text.isspace()
                else _field(orjson.loads(line.text), line)
            )
        except orjson.JSONDecodeError:
            yield line._replace(kind=BAD, text="not JSON; write one object on each line")


def _field(record: object, origin: Passage) -> Passage:
    fields = (
        {key.lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    )
    if isinstance(text := fields.get("text"), str):
        return origin._replace(text=text)
    return origin._replace(kind=BAD, text='no "text" field with a string in it; add one')


def _parquet(path: Path) -> Iterator[Passage]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise missing_extra("parquet", f"reading {path}") from None
    with open_bytes(path) as stream:
        file = ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
        columns = [name for name in file.schema_arrow.names if name.lower() == "text"]
        if not columns:
            raise PpattachError(f'{path}: no "text" column; rename the column that holds the text')
        rows = (
            row for batch in file.iter_batches(64, columns=columns[:1]) for row in batch.to_pylist()
        )
        for number, row in enumerate(rows, 1):
            yield _field(row, Passage(TEXT, "", f"{path}, row", number))


def _wet(path: Path) -> Iterator[Passage]:
    from warcio.archiveiterator import ArchiveIterator

    with open_bytes(path) as stream:
        for number, record in enumerate(ArchiveIterator(stream), 1):
            if record.rec_type == "conversion":
                data, place = record.content_stream().read(MAX_LINE + 1), f"{path}, record"
                if len(data) != record.length:
                    yield Passage(
                        BAD,
                        _TOO_LONG if len(data) > MAX_LINE else "cut short; fetch the file again",
                        place,
                        number,
                    )
                else:
                    yield Passage(TEXT, data.decode("utf-8-sig", "surrogateescape"), place, number)


def _leipzig_file(path: Path) -> Iterator[Passage]:
    return (line._replace(text=re.sub(r"^\d+\t", "", line.text)) for line in _text(path))


def _leipzig_archive(path: Path) -> Iterator[Passage]:
    with open_bytes(path) as stream, tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            if (
                member.name.endswith("-sentences.txt")
                and member.isfile()
                and (data := archive.extractfile(member))
            ):
                name = f"{path}: {member.name}"
                for number, line in enumerate(decoded_lines(data, name, strict=False), 1):
                    yield Passage(TEXT, re.sub(r"^\d+\t", "", line), f"{name}, line", number)
                return
    raise PpattachError(f"{path}: not a Leipzig corpus (no -sentences.txt in it); unpack it first")


_READERS: dict[str, Callable[[Path], Iterator[Passage]]] = {
    **dict.fromkeys([".txt", ".text", ".md", ""], _text),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], _json_lines),
    ".conllu": partial(_paragraphs, kind=CONLLU),
    ".parquet": _parquet,
    ".wet": _wet,
    ".tar": _leipzig_archive,
}
