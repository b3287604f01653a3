"""What the network is told about a word. Training and analysis share it."""

import re
from functools import cached_property
from zlib import crc32

from ppattach.normalise import fold, unaccent

OWN_ROWS = 6000  # the commonest words have an embedding to themselves
HASHED_ROWS = 2**14
UNKNOWN = 0
_DIGITS = re.compile(r"\d")
_REPEATS = re.compile(r"(.)\1\1+")


def spelling(form: str) -> str:
    """The form under which a word is in the vocabulary."""
    return _DIGITS.sub("0", fold(form[:40]))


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

    def features(self, form: str) -> list[int]:
        """The row of the word's vector, its own embedding's, then the hashed features'."""
        word = self.restored(spelling(form))
        own = self.rows.get(word, UNKNOWN)
        parts = (f"<{word[:3]}", f"1{word[-1:]}", f"2{word[-2:]}", f"3{word[-3:]}", f"5{word[-5:]}")
        hashed = [
            crc32(part.encode(errors="replace")) % HASHED_ROWS for part in (*parts, _shape(form))
        ]
        return [own or self.row(word), own * (own < OWN_ROWS), *(OWN_ROWS + row for row in hashed)]


def _shape(form: str) -> str:
    if form.isalpha() and form.islower():
        return "=x"
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "0" if c.isdigit() else c
        for c in unaccent(form[:40])
    )
    shape = _REPEATS.sub(r"\1\1", "".join(kinds))[:6]
    return "=x" if shape == "xx" else f"={shape}"
