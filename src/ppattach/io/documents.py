"""From a user's files and folders to documents, for `attach` and `index` alike."""

import io
import logging
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from ppattach.errors import PpattachError
from ppattach.io import datasets, foreign
from ppattach.io.files import STDIN, chunks_of, decoded, kind_of, lines_of, name_of, open_bytes
from ppattach.io.prose import read_prose
from ppattach.io.reading import BadDocument, Reading, Source
from ppattach.io.sheets import is_sheet, read_sheet
from ppattach.io.treebanks import CONLLU_EXTENSIONS, Annotated, is_conllu, parsed, read_annotated
from ppattach.records.document import Document

Item = Document | BadDocument | Annotated

INDEX_STAMP = "ppattach-index.stamp"  # the first file of every index

_EXTENSIONS = {
    **dict.fromkeys([".txt", ".text", ".md", ""], "text"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys(CONLLU_EXTENSIONS, "conllu"),
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    ".csv": "csv",
    ".parquet": "parquet",
    ".wet": "wet",
    ".tar": "tar",
}
_SIGNATURES = {
    "parquet": re.compile(rb"PAR1\x15"),
    "wet": re.compile(rb"WARC/\d\.\d+\r?\n"),
    "tar": re.compile(rb".{257}ustar[\0 ]{1,2}\0?0?", re.DOTALL),
}
_BYTE_READERS = {
    "parquet": datasets.read_parquet,
    "wet": datasets.read_wet,
    "tar": datasets.read_leipzig_archive,
}
_LINE_READERS: dict[str, Callable[[Iterator[str], Source], Iterator[Item]]] = {
    "jsonl": datasets.read_json_lines,
    "leipzig": datasets.read_leipzig,
    "csv": read_sheet,
    "tsv": read_sheet,
    "conllu": read_annotated,
}


def read_documents(paths: Iterable[Path], reading: Reading) -> Iterator[Document | BadDocument]:
    """The documents of files, folders and "-", in order. A missing path is refused at once."""
    files = find_files(paths, reading)
    return chain.from_iterable(parsed(read_file(file, reading), _shown(file)) for file in files)


def whole_documents(paths: Iterable[Path], reading: Reading) -> Iterator[Document]:
    """The same, for a job that may leave nothing out: a bad document stops it."""
    for item in read_documents(paths, reading):
        if isinstance(item, BadDocument):
            raise PpattachError(item.message)
        yield item


def find_files(paths: Iterable[Path], reading: Reading) -> list[Path]:
    """The named files, and the readable files under the named folders, once each and in order."""
    files: dict[Path, Path] = {}
    for path in paths:
        if path != STDIN and not path.exists():
            raise PpattachError(f"{path}: no such file or folder; check the path")
        is_folder = path != STDIN and path.is_dir()
        for file in _readable_under(path, reading) if is_folder else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def read_file(path: Path, reading: Reading) -> Iterator[Item]:
    source = Source(name_of(path), _shown(path), reading)
    with open_bytes(path) as stream:
        chunks = chunks_of(stream)
        head = next(chunks, b"")
        kind = _format_of(path, head, source)
        if kind in _BYTE_READERS:
            with _rewound(stream, head) as whole:
                yield from _BYTE_READERS[kind](whole, source)
            return
        texts = decoded(chain([head], chunks), reading.encoding)
        if kind == "text":
            yield from read_prose(texts, source)
        else:
            yield from _LINE_READERS[kind](lines_of(texts, source.name), source)


def _format_of(path: Path, head: bytes, source: Source) -> str:
    """The user's word comes first, then what the file starts with, then its name."""
    reading = source.reading
    named = _EXTENSIONS.get(kind_of(path))
    if reading.format is None and named is None:
        foreign.refuse_extension(kind_of(path), source.name)
    foreign.refuse_binary(head, source.name)
    if reading.format == "text":
        return "text"
    text = "".join(decoded([head], reading.encoding))
    foreign.refuse_markup(text, source.name)
    if reading.format:
        return reading.format
    lines = io.StringIO(text, newline="").readlines()
    if found := _format_by_content(head, lines) or (named != "text" and named):
        return found
    if datasets.LEIPZIG.search(path.name) and re.match(r"\s*\d+\t", text):
        return "leipzig"
    return "csv" if is_sheet(lines, reading.text_field) else "text"


def _format_by_content(head: bytes, lines: list[str]) -> str | None:
    for kind, signature in _SIGNATURES.items():
        if signature.match(head):
            return kind
    if datasets.is_json_lines(lines):
        return "jsonl"
    return "conllu" if is_conllu(lines) else None


@contextmanager
def _rewound(stream: IO[bytes], head: bytes) -> Iterator[IO[bytes]]:
    """The stream from its start. A pipe cannot go back, so it is copied to a file."""
    if stream.seekable():
        stream.seek(0)
        yield stream
        return
    with TemporaryFile() as copy:
        copy.write(head)
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy


def _shown(path: Path) -> str | None:
    return None if path == STDIN else str(path).encode(errors="replace").decode()


def _readable_under(folder: Path, reading: Reading) -> list[Path]:
    readable, problems = [], []
    for file in _files_under(folder):
        try:
            _try_reading(file, reading)
            readable.append(file)
        except foreign.UnreadableError as error:
            problems.append(str(error))
    if not readable:
        raise PpattachError(
            problems[0] if problems else f"{folder}: no files in it; check the path"
        )
    if problems:
        files = "1 file" if len(problems) == 1 else f"{len(problems):,} files, the first of them"
        logging.getLogger("ppattach").warning("%s: left out %s: %s", folder, files, problems[0])
    return readable


def _files_under(folder: Path) -> list[Path]:
    """All but hidden files, indexes, and the word lists beside a Leipzig corpus's sentences."""
    found = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    ]
    indexes = {file.parent for file in found if file.name == INDEX_STAMP}
    leipzig = tuple(
        datasets.LEIPZIG.sub("-", str(file)) for file in found if datasets.LEIPZIG.search(file.name)
    )
    return [
        file
        for file in found
        if indexes.isdisjoint(file.parents)
        and (not str(file).startswith(leipzig) or datasets.LEIPZIG.search(file.name))
    ]


def _try_reading(file: Path, reading: Reading) -> None:
    if reading.format is None and kind_of(file) not in _EXTENSIONS:
        foreign.refuse_extension(kind_of(file), str(file))
        raise foreign.UnreadableError(
            f"{file}: its name gives no format; name the file itself, or give --input-format"
        )
    with suppress(StopIteration):
        next(read_file(file, reading))
