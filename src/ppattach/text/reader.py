"""From lines of text to tokenised sentences."""

import re
from collections.abc import Iterator

from ppattach.packs.profile import Profile
from ppattach.text.blocks import Layout
from ppattach.text.runons import CHARACTERS, WHOLE_WORDS, Span, pieces
from ppattach.text.sentences import Splitter
from ppattach.text.tokens import Tokeniser


class Reader:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.tokeniser, self.splitter = Tokeniser(profile), Splitter(profile)

    def spans(self, text: str, layout: Layout = Layout.AUTO) -> Iterator[Span]:
        """Where each sentence starts and ends."""
        pattern = r"[^\r\n]+" if layout is Layout.LINES else r"(?:[^\n]|\n(?![^\S\n]*\n))+"
        for block in re.finditer(pattern, text):
            for start, sentence in self.splitter.split([block[0]], block.start()):
                yield from self.bounded(text, start, start + len(sentence))

    def bounded(self, text: str, start: int, end: int) -> Iterator[Span]:
        """One sentence: whole, or in pieces if it is a run-on."""
        if end - start <= CHARACTERS and self._has_few_words(text, start, end):
            yield start, end
        else:
            yield from pieces(text, self.tokeniser.rough_spans(text, start, end))

    def _has_few_words(self, text: str, start: int, end: int) -> bool:
        return (
            end - start <= WHOLE_WORDS or len(self.tokeniser.forms(text[start:end])) <= WHOLE_WORDS
        )
