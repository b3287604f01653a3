"""From lines of text to tokenised sentences."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from ppattach.errors import PpattachError
from ppattach.packs.profile import Profile
from ppattach.records.sentence import MAX_SENTENCE_CHARACTERS, MAX_SENTENCE_WORDS, Sentence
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

    def prose(self, lines: Iterable[str], source: str) -> Iterator[Sentence]:
        """A line break is a space, and a blank line ends a paragraph."""
        for blank, group in groupby(_located(lines), key=lambda line: not line[2].strip()):
            if not blank:
                number, offset, first = next(group)
                parts = chain([first], (line for _, _, line in group))
                for start, text in self.splitter.split(parts, offset):
                    yield self.sentence(text, start, f"{source}, paragraph at line {number}")

    def lines(self, lines: Iterable[str], source: str) -> Iterator[Sentence]:
        """One sentence a line, empty lines included."""
        for number, offset, line in _located(lines):
            yield self.sentence(line.rstrip("\r\n"), offset, f"{source}, line {number}")

    def sentence(self, text: str, offset: int, place: str) -> Sentence:
        if problem := self.excess(text):
            raise PpattachError(f"{place}: {problem}")
        return self.tokeniser.sentence(text, offset)

    def excess(self, text: str) -> str | None:
        """What is wrong with a sentence that is past the limits."""
        if len(text) > MAX_SENTENCE_CHARACTERS:
            size = f"{MAX_SENTENCE_CHARACTERS:,} characters"
        elif (
            len(text) > MAX_SENTENCE_WORDS and len(self.tokeniser.forms(text)) > MAX_SENTENCE_WORDS
        ):
            size = f"{MAX_SENTENCE_WORDS:,} words"
        else:
            return None
        return f"a sentence of over {size}; break it with full stops or blank lines"


def _located(lines: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    offset = 0
    for number, line in enumerate(lines, 1):
        yield number, offset, line
        offset += len(line)
