"""What the network is told about a word. Training and analysis share it."""

import re
from functools import cached_property, lru_cache
from zlib import crc32

from ppattach.normalise import fold, unaccent

OWN_ROWS = 6000  # the commonest words have an embedding to themselves
HASHED_ROWS = 2**14
UNKNOWN = 0
_DIGITS = re.compile(r"\d")
_REPEATS = re.compile(r"(.)\1\1+")


def spelling(form: str) -> str:
    """The form under which a word is in the vocabulary."""
    word = fold(form[:40])
    return word if word.isalpha() else _DIGITS.sub("0", word)


class Vocabulary:
    """Words by falling frequency. Row 0 stands for an unknown word."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.rows = dict(zip(words, range(len(words)), strict=True))

    @cached_property
    def _unaccented(self) -> dict[str, str]:
        accented = [word for word in reversed(self.words) if not word.isascii()]
        bare = unaccent("\n".join(accented)).split("\n")  # in one call, which is far quicker
        return dict(zip(bare, accented, strict=False))

    def restored(self, word: str) -> str:
        """The known word that this one is when typed without its accents."""
        return word if word in self.rows else self._unaccented.get(unaccent(word), word)

    def row(self, word: str) -> int:
        """The word's row, or that of the closest stand-in: its last part, or its stem."""
        if row := self.rows.get(word) or self.rows.get(word.rpartition("-")[2]):
            return row
        stems = (word[:n] for n in range(len(word) - 1, 3, -1))
        return next(filter(None, map(self.rows.get, stems)), UNKNOWN)

    def features(self, form: str) -> tuple[int, ...]:
        """The row of the word's vector, its own embedding's, then the hashed features'."""
        word = self.restored(spelling(form))
        own = self.rows.get(word, UNKNOWN)
        return (
            own or self.row(word),
            own * (own < OWN_ROWS),
            _hashed("<" + word[:3]),
            *_short_endings(word[-3:]),
            _hashed("5" + word[-5:]),
            _hashed(_shape(form)),
        )


def _hashed(feature: str) -> int:
    return OWN_ROWS + crc32(feature.encode(errors="replace")) % HASHED_ROWS


@lru_cache(20_000)
def _short_endings(ending: str) -> tuple[int, ...]:
    return tuple(_hashed(f"{size}{ending[-size:]}") for size in (1, 2, 3))


def _shape(form: str) -> str:
    if form.isalpha() and form.islower():
        return "=x"
    if len(form) > 2 and form.isascii() and form.isalpha() and form.istitle():
        return "=Xxx"  # most of the rest, and what the lines below would give
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c
        for c in unaccent(form[:40])
    )
    shape = _REPEATS.sub(r"\1\1", "".join(kinds))[:6]
    return "=x" if shape == "xx" else f"={shape}"
