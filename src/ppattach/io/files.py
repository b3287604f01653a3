"""Reading files, with errors that name the file and the line."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

from ppattach.errors import EncodingError, PpattachError

STDIN = Path("-")
MAX_LINE = 20_000_000  # characters; whole books do get saved as one line
MAX_SETTINGS_FILE = 5_000_000
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")

_NOT_UTF8 = re.compile("[\x00\ud800-\udfff]")  # NUL is how UTF-16 and binary files show


def name_of(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def kind_of(path: Path) -> str:
    """The file's extension, looking through that of its compression."""
    name = path.name.lower()
    return Path(Path(name).stem if name.endswith(COMPRESSED) else name).suffix


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes, decompressed. A failure to read them becomes a one-line error."""
    if path == STDIN:
        yield sys.stdin.buffer
        return
    from xopen import xopen  # slow to import, and `attach -t` does without it

    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except PpattachError:
        raise
    except FileNotFoundError:
        raise PpattachError(f"{path}: no such file; check the path") from None
    except Exception as error:  # each decompressor has its own classes, with no common base
        cause = getattr(error, "strerror", None) or error
        raise PpattachError(
            f"{path}: cannot read it ({cause}); give a whole, readable file"
        ) from error


def read_lines(path: Path, *, keep_bom: bool = False, strict: bool = True) -> Iterator[str]:
    """Each line with its own line ending. Unless `strict`, the caller runs `check_text`."""
    with open_bytes(path) as stream:
        yield from decoded_lines(stream, name_of(path), keep_bom=keep_bom, strict=strict)


def decoded_lines(
    stream: IO[bytes], name: str, *, keep_bom: bool = False, strict: bool = True
) -> Iterator[str]:
    text = io.TextIOWrapper(
        stream, "utf-8" if keep_bom else "utf-8-sig", "surrogateescape", newline=""
    )
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise PpattachError(
                f"{name}, line {number}: over {MAX_LINE:,} characters; break it into paragraphs"
            )
        if strict:
            check_text(line, f"{name}, line {number}")
        yield line


def check_text(text: str, place: str) -> None:
    if _NOT_UTF8.search(text):
        raise EncodingError(f"{place}: not UTF-8 text; save it as UTF-8")


def read_text(path: Path) -> str:
    """A small file, whole."""
    lines, size = [], 0
    for line in read_lines(path):
        lines.append(line)
        size += len(line)
        if size > MAX_SETTINGS_FILE:
            raise PpattachError(f"{path}: over {MAX_SETTINGS_FILE:,} characters; check the path")
    return "".join(lines)
