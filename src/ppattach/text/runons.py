"""Cuts a sentence that is too long to be read as one."""

from collections.abc import Iterable, Iterator, Sequence

WHOLE_WORDS = 256  # a sentence of up to this many words stays whole
PIECE_WORDS = 128
CHARACTERS = 4000  # the limit for both

Span = tuple[int, int]
_STRENGTHS = {**dict.fromkeys([*".;:!?…", "..."], 2), **dict.fromkeys(",)]—–", 1)}


def cuts(forms: Sequence[str]) -> list[int]:
    """Where pieces of at most PIECE_WORDS start, and where the last ends."""
    places = [0]
    while len(forms) - places[-1] > PIECE_WORDS:
        places.append(places[-1] + _best_length(forms[places[-1] : places[-1] + PIECE_WORDS]))
    return [*places, len(forms)] if forms else []


def pieces(text: str, words: Iterable[Span]) -> Iterator[Span]:
    """The pieces of a run-on, given the spans of its words."""
    waiting: list[Span] = []
    for start, end in words:
        while len(waiting) == PIECE_WORDS or (waiting and end - waiting[0][0] > CHARACTERS):
            length = _best_length([text[first:last] for first, last in waiting])
            yield waiting[0][0], waiting[length - 1][1]
            del waiting[:length]
        waiting.append((start, end))
    if waiting:
        yield waiting[0][0], waiting[-1][1]


def _best_length(forms: Sequence[str]) -> int:
    """How many of the words to take: up to the strongest punctuation in their second half."""
    lengths = range(len(forms), len(forms) // 2, -1)
    return max(lengths, key=lambda length: _STRENGTHS.get(forms[length - 1], 0))
