"""Settings from the environment. A refused value is never repeated: it may hold a secret."""

import math
import os

import httpx

from ppattach.errors import PpattachError

_LARGEST_NUMBER = 3600


def setting(name: str, default: str = "") -> str:
    return os.environ.get(name) or default


def header_setting(name: str) -> str:
    value = setting(name).strip()
    if not (value.isascii() and value.isprintable()):
        raise PpattachError(f"{name} cannot go in an HTTP header; set it to one line of ASCII")
    return value


def positive_setting(name: str, default: float) -> float:
    try:
        value = float(setting(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 < value <= _LARGEST_NUMBER:
        raise PpattachError(
            f"{name} is not valid; set it to a number above 0 and at most {_LARGEST_NUMBER}"
        )
    return value


def checked_url(text: str, origin: str) -> str:
    """The URL in a form that is safe to show and to store, with no final slash."""
    # Looked for in the raw text, since a slash in a password would hide it from a parser.
    if "@" in text:
        raise PpattachError(
            f"{origin} holds a user name or password; take them out "
            "(for OpenSearch, set PPATTACH_OPENSEARCH_USER and PPATTACH_OPENSEARCH_PASSWORD)"
        )
    if not _is_plain_url(text):
        raise PpattachError(
            f"{origin} is not valid; write it as http(s)://HOST[:PORT]/PATH, with no ? or # part"
        )
    return str(httpx.URL(text)).rstrip("/")


def _is_plain_url(text: str) -> bool:
    try:
        url = httpx.URL(text)
        host = url.host.encode("idna")
    except (httpx.InvalidURL, ValueError):
        return False
    return (
        url.scheme in ("http", "https")
        and bool(host)
        and 0 <= (url.port or 0) < 2**16
        and not set(text) & set("?# ")
    )
