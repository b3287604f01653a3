"""From documents to numbered sentences, each cut into words."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from ppattach.records.document import Document
from ppattach.records.sentence import Origin, Sentence
from ppattach.text.blocks import Layout
from ppattach.text.reader import Reader
from ppattach.text.runons import CHARACTERS, WHOLE_WORDS, Span, cuts

_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\r\n|\r\n|[\r\n]|\Z)")


def sentences_of(
    documents: Iterable[Document], reader: Reader, layout: Layout
) -> Iterator[Sentence]:
    """Numbered from 0 through all the documents. With LINES, a line's number is its sentence's."""
    numbers = count()
    for document in documents:
        opens = document.offset == 0 and document.sentence is None
        for pieces in _sentences(document, reader, layout):
            number = next(numbers)
            for piece, sentence in enumerate(pieces):
                yield sentence.at(Origin(number, document.id, document.file, opens, piece))
                opens = opens and not sentence.forms


def sentence_at(text: str, span: Span, reader: Reader, offset: int = 0) -> Iterator[Sentence]:
    """A stretch of text that is known to be one sentence: whole, or in pieces if it runs on."""
    for start, end in reader.bounded(text, *span):
        yield reader.tokeniser.sentence(text[start:end], offset + start)


def _sentences(document: Document, reader: Reader, layout: Layout) -> Iterator[Iterable[Sentence]]:
    """Each sentence, as its pieces."""
    text, offset = document.text, document.offset
    if document.sentence is not None:
        yield _pieces(document.sentence)
    elif layout is Layout.LINES:
        for line in _LINE.finditer(text):
            yield sentence_at(text, line.span(1), reader, offset)
    else:
        for start, end in reader.spans(text, layout):
            yield [reader.tokeniser.sentence(text[start:end], offset + start)]


def _pieces(sentence: Sentence) -> list[Sentence]:
    if len(sentence) <= WHOLE_WORDS and len(sentence.text) <= CHARACTERS:
        return [sentence]
    return [sentence.piece(first, end) for first, end in pairwise(cuts(sentence.forms))]
