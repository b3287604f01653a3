"""Reading a reply that may have any shape, and saying what was wrong with it."""

from typing import Any

TRY_LATER = "run again later, as the counts so far are cached"
CHECK_URL = "check that the URL is that of the service"
_LONGEST_QUOTE = 200


class Failure(Exception):
    """Why one attempt gave no count. `pause` is the wait that the service wants, in seconds."""

    def __init__(self, cause: str, remedy: str, *, retry: bool = False, pause: float = 0) -> None:
        super().__init__(cause)
        self.remedy = remedy
        self.retry = retry
        self.pause = pause


def temporary(cause: str, pause: float = 0) -> Failure:
    return Failure(cause, TRY_LATER, retry=True, pause=pause)


def dig(value: Any, *keys: str) -> Any:
    """The value under a path of keys, or None where the reply has another shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def checked_count(value: object) -> int:
    # Not isinstance: JSON's false would pass as 0.
    if type(value) is not int or not 0 <= value < 2**63:
        raise Failure("the reply holds no valid count", CHECK_URL)
    return value


def quoted(value: object) -> str:
    """Text from elsewhere as a short aside, with nothing in it that a terminal would obey."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:_LONGEST_QUOTE])
    return f" ({' '.join(text.split())})" if value else ""
