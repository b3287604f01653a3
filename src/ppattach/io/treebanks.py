"""CoNLL-U as documents: a sentence at a time, so that a broken one costs no other."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from ppattach.errors import PpattachError
from ppattach.io.conllu import Block, parse_blocks
from ppattach.io.files import MAX_LINE, NOT_TEXT
from ppattach.io.reading import BadDocument, Source
from ppattach.records.document import Document

CONLLU_EXTENSIONS = (".conllu", ".conll", ".conllup")

_COLUMNS = re.compile(r"\ufeff?#\s*global\.columns\s*=")
_COMMENT = re.compile(r"#\s*(?:sent_id\s*=|newdoc\s+id\s*=|text\s*=)")
_WORD = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){5}\t(?:\d+|_)(?:\t[^\t]*){3}\s*")


@dataclass(frozen=True, slots=True)
class Annotated:
    """One sentence's lines, unparsed, so that an index's workers can share that work."""

    text: str
    name: str
    first_line: int

    def block(self) -> Block:
        return next(parse_blocks(io.StringIO(self.text, newline=""), self.name, self.first_line))


def is_conllu(lines: list[str]) -> bool:
    """A word's ten columns settle it. After CoNLL-U's own comments, so does a broken first word."""
    comments = list(takewhile(lambda line: line.isspace() or line[0] == "#", lines))
    if any(map(_COLUMNS.match, comments)):
        return True
    rest = list(islice(filter(str.strip, lines[len(comments) :]), 20))
    are_words = [bool(_WORD.fullmatch(line)) for line in rest]
    # A parser may print its log before its words.
    if any(are_words[:1]) or 2 * sum(are_words) >= max(len(rest), 4):
        return True
    return bool(rest and re.match(r"1[-\s]", rest[0]) and any(map(_COMMENT.match, comments)))


def read_annotated(lines: Iterable[str], source: Source) -> Iterator[Annotated | BadDocument]:
    columns = ""  # the line of CoNLL-U Plus that names them, which every sentence needs
    for is_blank, group in groupby(enumerate(lines, 1), key=lambda line: line[1].isspace()):
        if is_blank:
            continue
        first, block = _block(group, source)
        columns = next(filter(_COLUMNS.match, block[:1]), columns)
        if NOT_TEXT in (text := "".join(block)):
            bad = next(index for index, line in enumerate(block) if NOT_TEXT in line)
            yield source.undecoded(f"line {first + bad}")
        elif columns and not text.startswith(columns):
            yield Annotated(columns + text, source.name, first - 1)
        else:
            yield Annotated(text, source.name, first)


def _block(lines: Iterable[tuple[int, str]], source: Source) -> tuple[int, list[str]]:
    """The number of the first line, and the lines."""
    block, size, number = [], 0, 0
    for number, line in lines:
        block.append(line)
        size += len(line) + 20  # what a line costs to hold, even a short one
        if size > MAX_LINE:
            raise PpattachError(
                f"{source.name}, line {number}: no blank line for {MAX_LINE:,} characters; "
                "end each sentence with one"
            )
    return number - len(block) + 1, block


def parsed(
    items: Iterable[Document | BadDocument | Annotated], file: str | None
) -> Iterator[Document | BadDocument]:
    """One file's documents. A sentence has the id of its document, or else its own."""
    document_id = None
    for item in items:
        if not isinstance(item, Annotated):
            yield item
            continue
        try:
            block = item.block()
        except PpattachError as error:
            yield BadDocument(str(error))
            continue
        if (new_id := block.comment("newdoc id")) or block.comment("newdoc") is not None:
            document_id = new_id
        if block.words:
            sentence, sentence_id = block.sentence(), block.comment("sent_id")
            yield Document(sentence.text, document_id or sentence_id, file, sentence=sentence)
