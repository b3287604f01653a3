"""Words, found in the user's own text so that their offsets slice it."""

import re
from collections.abc import Iterator
from itertools import accumulate

from ppattach.packs.profile import Profile
from ppattach.records.sentence import Sentence

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\xad])"
_ADDRESS = r"""(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'”’]|\w[\w.+-]{0,63}+@\w[\w.-]*\w"""
_INITIALS = r"(?:(?:[A-Z]{1,2}|[a-z])\.){2,}+|[A-Z]\.(?=\s+[A-Z])"
_NUMBER = rf"\d++(?:[.,:/]\d++)++{_LETTER}*+"
_ORDINAL = r"(?:\d++|[IVXL]++)\.(?:[a-z]++|(?=\s+[a-z]))"
_SYMBOL = r"\.++|-++|[!?]++|[*=_]++|[^\s\u200b\ufeff][\ufe0f\u200d\U0001f3fb-\U0001f3ff]*+"


class Tokeniser:
    def __init__(self, profile: Profile) -> None:
        self._pattern = re.compile(rf"(?=\S)({'|'.join(_alternatives(profile))})")

    def forms(self, text: str) -> list[str]:
        return self._pattern.findall(text)

    def spans(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        return (word.span() for word in self._pattern.finditer(text, start, end))

    def sentence(self, text: str, offset: int = 0) -> Sentence:
        parts = self._pattern.split(text)  # gaps and words in turn
        ends = list(accumulate(map(len, parts)))
        return Sentence(text, parts[1::2], ends[:-1:2], ends[1::2], offset=offset)


def is_word(form: str) -> bool:
    """False for punctuation."""
    return form[:1].isalnum() or form[-1:].isalnum()


def _alternatives(profile: Profile) -> list[str]:
    # Most tokens are plain words before a space: the first pattern spares them the others.
    patterns = [r"[^\W_]++(?=\s)", _ADDRESS, _INITIALS]
    if profile.abbreviations:
        patterns.append(rf"(?i:{'|'.join(map(re.escape, profile.abbreviations))})\.")
    if profile.ordinal_dot:
        patterns.append(_ORDINAL)
    patterns.append(_NUMBER)
    guard = ""
    if profile.clitics:
        spellings = "|".join(re.escape(c).replace("'", "['’]") for c in profile.clitics)
        clitic = rf"(?i:{spellings})\b"
        patterns += [clitic, rf"{_LETTER}{{1,40}}?(?={clitic})"]
        guard = f"(?!{clitic})"
    return [*patterns, rf"{_LETTER}++(?:{guard}[-'’]{_LETTER}++)*+", _SYMBOL]
