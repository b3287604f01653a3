"""CoNLL-U, read so that every line can be written back as it came."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import name_of, read_lines
from ppattach.normalise import fold
from ppattach.records.sentence import MAX_SENTENCE_WORDS, ROOT, Sentence

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_MAX_BLOCK_CHARACTERS = 30_000_000


@dataclass(slots=True)
class Block:
    """The lines of one sentence, with its comments and the blank line that ends it."""

    source: str
    first_line: int
    lines: list[str] = field(default_factory=list)
    words: list[list[str]] = field(default_factory=list)  # the ten cells of each word
    word_lines: list[int] = field(default_factory=list)  # where each word is in `lines`
    ranges: dict[int, tuple[int, list[str]]] = field(default_factory=dict)  # multiword tokens

    def line_of(self, word: int) -> int:
        return self.first_line + self.word_lines[word]

    def comment(self, name: str) -> str | None:
        """The value of a comment such as "# sent_id = 7"."""
        for line in self.lines[: self.word_lines[0] if self.words else None]:
            key, _, value = line.lstrip("\ufeff# ").partition("=")
            if key.strip() == name:
                return value.strip()
        return None

    def sentence(self, number: int = 0) -> Sentence:
        """The words, with whichever lemmas and tags the file has, and without its tree."""
        text, starts, ends = self._spelling()
        sentence = Sentence(text, [word[FORM] for word in self.words], starts, ends, number)
        if any(word[LEMMA] != "_" for word in self.words):
            sentence.lemmas = [
                fold(word[LEMMA]) if word[LEMMA] != "_" else "" for word in self.words
            ]
        if any(word[UPOS] != "_" for word in self.words):
            sentence.tags = [word[UPOS].upper() for word in self.words]
        if any(word[FEATS] != "_" for word in self.words):
            sentence.genders = self._feature("Gender")
            sentence.numbers = self._feature("Number")
            sentence.cases = self._feature("Case")
        return sentence

    def has_tree(self) -> bool:
        return all(word[HEAD] != "_" and word[DEPREL] != "_" for word in self.words)

    def parsed_sentence(self, number: int = 0) -> Sentence:
        """The sentence with the file's own tree. A word without a head counts as a root."""
        sentence = self.sentence(number)
        sentence.heads = [self._head(index) for index in range(len(self.words))]
        sentence.relations = [word[DEPREL].lower() for word in self.words]
        return sentence

    def rewrite(self, word: int) -> None:
        """Put the word's changed cells into its line."""
        line = self.lines[self.word_lines[word]]
        start = "\ufeff" if line.startswith("\ufeff") else ""
        ending = line[len(line.rstrip("\r\n")) :]
        self.lines[self.word_lines[word]] = start + "\t".join(self.words[word]) + ending

    def error(self, line: int, problem: str) -> PpattachError:
        return PpattachError(f"{self.source}, line {line}: {problem}")

    def _head(self, word: int) -> int:
        cell = self.words[word][HEAD]
        if cell == "_":
            return ROOT
        if not (cell.isdecimal() and len(cell) < 10 and int(cell) <= len(self.words)):
            problem = f"HEAD '{cell[:20]}' is not a word of this sentence; correct it"
            raise self.error(self.line_of(word), problem)
        return int(cell) - 1

    def _feature(self, name: str) -> list[str]:
        cells = (f"|{word[FEATS]}".partition(f"|{name}=")[2] for word in self.words)
        return [cell.partition("|")[0] for cell in cells]

    def _spelling(self) -> tuple[str, list[int], list[int]]:
        """The text as its tokens spell it. The words of a multiword token share its span."""
        parts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        position = 0
        while (index := len(starts)) < len(self.words):
            last, cells = self.ranges.get(index, (index, self.words[index]))
            count = min(max(last, index) + 1, len(self.words)) - index
            starts += [position] * count
            ends += [position + len(cells[FORM])] * count
            spaced = "SpaceAfter=No" not in cells[MISC] and len(starts) < len(self.words)
            parts.append(cells[FORM] + " " * spaced)
            position += len(parts[-1])
        return "".join(parts), starts, ends

    def _add(self, content: str) -> None:
        line = self.first_line + len(self.lines) - 1
        cells = content.split("\t")
        match = _ID.fullmatch(cells[ID].strip())
        if len(cells) < 10 or "".join(cells[10:]).strip() or not match:
            problem = (
                "not CoNLL-U; a word's line has an ID and nine more columns, with tabs between"
            )
            raise self.error(line, problem)
        if match[2] == "-":
            self.ranges[int(match[1]) - 1] = (int(match[3]) - 1, cells)
        elif not match[2]:
            if int(match[1]) != len(self.words) + 1:
                problem = (
                    f"expected word {len(self.words) + 1}; end each sentence with a blank line"
                )
                raise self.error(line, problem)
            if len(self.words) == MAX_SENTENCE_WORDS:
                raise self.error(line, f"a sentence of over {MAX_SENTENCE_WORDS:,} words; split it")
            self.words.append(cells)
            self.word_lines.append(len(self.lines) - 1)


def parse_blocks(lines: Iterable[str], source: str, first_line: int = 1) -> Iterator[Block]:
    """Blocks that hold every line between them. Stray blank lines give blocks with no words."""
    block, size = Block(source, first_line), 0
    for number, line in enumerate(lines, first_line):
        block.lines.append(line)
        size += len(line) + 50  # what a line costs to hold, even a short one
        content = line.rstrip("\r\n").lstrip("\ufeff")
        if size > _MAX_BLOCK_CHARACTERS:
            raise block.error(number, "this sentence is too long; end each with a blank line")
        if not content.strip():
            yield block
            block, size = Block(source, number + 1), 0
        elif not content.startswith("#"):
            block._add(content)
    if block.lines:
        yield block


def read_blocks(path: Path) -> Iterator[Block]:
    """The file's sentences."""
    return (block for block in parse_blocks(read_lines(path), name_of(path)) if block.words)
