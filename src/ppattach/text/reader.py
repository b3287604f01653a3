"""Where the sentences of a text are, with the tokeniser that cuts them into words."""

import re
from collections.abc import Iterator

from ppattach.packs.profile import Profile
from ppattach.text.blocks import Blocks, Layout
from ppattach.text.runons import CHARACTERS, WHOLE_WORDS, Span, pieces
from ppattach.text.sentences import Splitter
from ppattach.text.tokens import Tokeniser

# Each space or mark adds two tokens at most, so with fewer there is no need to count them.
_MANY_GAPS = re.compile(rf"(?:[^\W_]*+[\W_]){{{WHOLE_WORDS // 2}}}")


class Reader:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.tokeniser = Tokeniser(profile)
        self._blocks, self._splitter = Blocks(profile), Splitter(profile)

    def spans(self, text: str, layout: Layout = Layout.AUTO) -> Iterator[Span]:
        """Where each sentence starts and ends."""
        for block in self._blocks.spans(text, layout):
            for start, end in self._splitter.spans(text, *block):
                yield from self.bounded(text, start, end)

    def bounded(self, text: str, start: int, end: int) -> Iterator[Span]:
        """One sentence: whole, or in pieces if it is a run-on."""
        if end - start <= CHARACTERS and self._has_few_words(text, start, end):
            yield start, end
        else:
            yield from pieces(text, self.tokeniser.rough_spans(text, start, end))

    def _has_few_words(self, text: str, start: int, end: int) -> bool:
        if end - start <= WHOLE_WORDS or not _MANY_GAPS.match(text, start, end):
            return True
        return len(self.tokeniser.forms(text[start:end])) <= WHOLE_WORDS
