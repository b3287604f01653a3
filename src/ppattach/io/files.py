"""Reading files, with errors that name the file and the line."""

import codecs
import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, BinaryIO

import webencodings

from ppattach.errors import PpattachError
from ppattach.io.foreign import refuse_binary

STDIN = Path("-")
MAX_LINE = 20_000_000  # characters; whole books do get saved as one line
MAX_SETTINGS_FILE = 5_000_000
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
CHUNK = 2**16  # bytes read at once

# No text holds a NUL, and binary files are full of them. So it also stands for an undecodable byte.
NOT_TEXT = "\0"
codecs.register_error("ppattach", lambda error: (NOT_TEXT, getattr(error, "end", 0)))
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def name_of(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def kind_of(path: Path) -> str:
    """The file's extension, looking through that of its compression."""
    name = path.name.lower()
    return Path(Path(name).stem if name.endswith(COMPRESSED) else name).suffix


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them becomes a one-line error."""
    try:
        if path == STDIN:
            yield sys.stdin.buffer
        else:
            from xopen import xopen  # slow to import, and `attach -t` does without it

            with xopen(path, "rb", threads=0) as stream:
                yield stream
    except PpattachError:
        raise
    except FileNotFoundError:
        raise PpattachError(f"{path}: no such file; check the path") from None
    except Exception as error:  # each decompressor has its own classes, with no common base
        cause = " ".join(str(getattr(error, "strerror", None) or error).split())
        raise PpattachError(
            f"{name_of(path)}: cannot read it ({cause}); give a whole, readable file"
        ) from error


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    while chunk := stream.read(CHUNK):
        yield chunk
        if len(chunk) < CHUNK:  # the end; a terminal would wait for a second Ctrl-D
            return


def find_encoding(name: str) -> webencodings.Encoding:
    try:
        "".encode(name)  # unlike a look-up, this refuses the codecs that are not for text
    except (LookupError, ValueError):
        raise PpattachError(
            f"unknown encoding '{name}'; give one such as cp1252, latin-1 or utf-16-le"
        ) from None
    return webencodings.Encoding(name, codecs.lookup(name))


def decoded(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """The text, in chunks. A byte-order mark is dropped, and outranks `encoding`."""
    texts: Iterator[str]
    texts, _ = webencodings.iter_decode(chunks, find_encoding(encoding or "utf-8"), "ppattach")
    return texts


def lines_of(texts: Iterable[str], name: str) -> Iterator[str]:
    """Each line with its own line ending."""
    number, pending, size = 1, [], 0
    for text in texts:
        pending.append(text)
        size += len(text)
        if size > MAX_LINE or "\n" in text or "\r" in text:
            lines = io.StringIO("".join(pending), newline="").readlines()
            if len(lines[0]) > MAX_LINE:
                raise long_line(name, number)
            # The last line may go on, even after a CR.
            pending = [lines.pop()]
            number, size = number + len(lines), len(pending[0])
            yield from lines
    yield from io.StringIO("".join(pending), newline="")


def long_line(name: str, number: int) -> PpattachError:
    return PpattachError(
        f"{name}, line {number}: over {MAX_LINE:,} characters; break it into paragraphs"
    )


def read_lines(path: Path, *, keep_bom: bool = False) -> Iterator[str]:
    """Each line with its own line ending. `keep_bom` keeps UTF-8's byte-order mark, no other."""
    name = name_of(path)
    with open_bytes(path) as stream:
        chunks = chunks_of(stream)
        head = next(chunks, b"")
        refuse_binary(head, name)
        mark = "\ufeff" if keep_bom and head.startswith(codecs.BOM_UTF8) else ""
        texts = chain([mark], decoded(chain([head], chunks)))
        for number, line in enumerate(lines_of(texts, name), 1):
            if NOT_TEXT in line:
                check_text(line, f"{name}, line {number}")
            yield line


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)


def check_text(text: str, place: str) -> None:
    if not is_text(text):
        raise PpattachError(f"{place}: not UTF-8 text; save it as UTF-8")


def read_text(path: Path) -> str:
    """A small file, whole."""
    lines, size = [], 0
    for line in read_lines(path):
        lines.append(line)
        size += len(line)
        if size > MAX_SETTINGS_FILE:
            raise PpattachError(f"{path}: over {MAX_SETTINGS_FILE:,} characters; check the path")
    return "".join(lines)
