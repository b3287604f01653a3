"""The user's cache folder, and the compiled copies of big files that are kept in it."""

import logging
import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs
from xxhash import xxh3_128

from ppattach.errors import PpattachError
from ppattach.saving import replacing
from ppattach.version import VERSION

SMALLEST_FILE = 50_000  # bytes; a smaller one is read as quickly as its copy is made
MAX_COPIES = 50
MAX_BYTES = 1_000_000_000
_SEAL = 16  # bytes at the start of a copy
_CHUNK = 2**20


def cache_folder() -> Path:
    folder = os.environ.get("PPATTACH_CACHE") or platformdirs.user_cache_dir("ppattach")
    return Path(folder).expanduser()


def compiled(path: Path, layout: str, compile_file: Callable[[Path], bytes]) -> memoryview:
    """What `compile_file` gives, from the cache if it has been given the same content before.

    A copy's seal covers both the file's content and the copy's own, so one test finds a stale
    copy and a damaged one. `layout` names the compiler: change it whenever its result changes.
    """
    if not path.is_file() or path.stat().st_size < SMALLEST_FILE:  # a pipe can be read only once
        return memoryview(compile_file(path))
    name = xxh3_128(os.fsencode(path.resolve())).hexdigest()
    copy = cache_folder() / "tables" / f"{name}.compiled"
    origin = _origin(path, layout)
    if (found := _load(copy, origin)) is not None:
        return found
    content = memoryview(compile_file(path))
    if _origin(path, layout) == origin:  # or it was edited while we read it
        _save(copy, origin, content)
    return content


def _origin(path: Path, layout: str) -> bytes:
    """Every byte is read: an edit can leave a file's size and time as they were."""
    digest = xxh3_128(f"{layout} {VERSION} {unicodedata.unidata_version}".encode())
    with path.open("rb") as stream:
        while chunk := stream.read(_CHUNK):
            digest.update(chunk)
    return digest.digest()


def _seal(origin: bytes, content: memoryview) -> bytes:
    digest = xxh3_128(origin)
    digest.update(content)
    return digest.digest()


def _load(copy: Path, origin: bytes) -> memoryview | None:
    try:
        saved = memoryview(copy.read_bytes())
    except OSError:
        return None
    if saved[:_SEAL] != _seal(origin, saved[_SEAL:]):
        return None
    with suppress(OSError):
        os.utime(copy)  # those that were used last are kept
    return saved[_SEAL:]


def _save(copy: Path, origin: bytes, content: memoryview) -> None:
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as stream:
            stream.buffer.write(_seal(origin, content))
            stream.buffer.write(content)
    except (OSError, PpattachError):
        logging.getLogger("ppattach").info(
            "%s cannot be written, so each run reads the table anew; "
            "set PPATTACH_CACHE to another folder",
            copy.parent,
        )
    with suppress(OSError):  # another process may be at the same job
        _prune(copy.parent)


def _prune(folder: Path) -> None:
    """Drafts that a killed run left behind age and go like the copies."""
    files = sorted(folder.glob("*.compiled*"), key=os.path.getmtime, reverse=True)
    size = 0
    for kept, file in enumerate(files):
        size += file.stat().st_size
        if kept >= MAX_COPIES or size > MAX_BYTES:
            file.unlink()
