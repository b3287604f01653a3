"""Sentence boundaries."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

import sentencex

from ppattach.packs.profile import Profile

# The splitter never cuts inside quotation marks and always cuts at a line break: hide both.
_HIDDEN = re.compile('["“”«»\t\n\r\x0b\x0c\x85\u2028\u2029\ufeff\ud800-\udfff]')
_NEXT = re.compile(r"""[)"”»'’]*\s+""")
_ORDINAL = re.compile(r"(?:\d|\b[IVXL]+)\.$")
MAX_SENTENCE_CHARACTERS = 2_000_000
_SLICE = 20_000  # characters given to the splitter at once


class Splitter:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile

    def split(self, parts: Iterable[str], offset: int = 0) -> Iterator[tuple[int, str]]:
        """The offset and text of each sentence of one paragraph, which may arrive in parts."""
        pending, wanted = "", _SLICE
        for part in parts:
            for start in range(0, len(part), _SLICE):
                pending += part[start : start + _SLICE]
                if len(pending) >= wanted:
                    # The last sentence may go on, and the cut before it depends on how.
                    cuts = self._cuts(pending)[:-2] or [0]
                    yield from _pieces(pending, cuts, offset)
                    pending, offset = pending[cuts[-1] :], offset + cuts[-1]
                    wanted = 2 * len(pending) + _SLICE
                if len(pending) > 2 * MAX_SENTENCE_CHARACTERS + 2 * _SLICE:
                    yield offset, pending  # for the caller to refuse
                    return
        yield from _pieces(pending, self._cuts(pending), offset)

    def _cuts(self, text: str) -> list[int]:
        cuts = [0]
        for sentence in sentencex.get_sentence_boundaries(
            self._profile.code, _HIDDEN.sub(" ", text)
        )[:-1]:
            end = sentence["start_index"] + len(sentence["text"].rstrip())
            gap = _NEXT.match(text, end)
            if gap and cuts[-1] < gap.end() < len(text) and not self._goes_on(text, end, gap.end()):
                cuts.append(gap.end())
        return [*cuts, len(text)]

    def _goes_on(self, text: str, end: int, start: int) -> bool:
        """After a closing quote or an ordinal ("XX. mendean"), lower case goes on."""
        if not text[start].islower():
            return False
        is_ordinal = self._profile.ordinal_dot and _ORDINAL.search(text[max(end - 8, 0) : end])
        return bool(is_ordinal) or not text[end].isspace()


def _pieces(text: str, cuts: list[int], offset: int) -> Iterator[tuple[int, str]]:
    for start, end in pairwise(cuts):
        piece = text[start:end].rstrip()
        if stripped := piece.lstrip():
            yield offset + start + len(piece) - len(stripped), stripped
