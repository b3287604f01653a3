"""CoNLL-U and CoNLL-U Plus, read so that every line can be written back as it came."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import name_of, read_lines
from ppattach.normalise import fold
from ppattach.records.conllu import DEPREL, FEATS, FORM, HEAD, ID, LEMMA, MISC, NAMES, UPOS
from ppattach.records.parse import LABELS, ROOT, Tree
from ppattach.records.sentence import Given, Origin, Sentence
from ppattach.trees.walking import has_cycle

MAX_SENTENCE_WORDS = 10_000

_FEATURES = {"genders": "Gender", "numbers": "Number", "cases": "Case"}
_PLUS = re.compile(r"#\s*global\.columns\s*=(.*)")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_MAX_BLOCK_CHARACTERS = 30_000_000


@dataclass(slots=True)
class Block:
    """The lines of one sentence, with its comments and the blank line that ends it."""

    source: str
    first_line: int
    columns: Sequence[str] = NAMES  # as the file has them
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

    def sentence(self) -> Sentence:
        """The words, with whichever lemmas and tags the file has, and without its tree."""
        lines = (line.strip("\ufeff\r\n") for line in self.lines)
        comments = [line for line in lines if line.startswith("#")]
        return self._sentence(Given(self._labels(), None, self.words, comments))

    def has_tree(self) -> bool:
        return all(word[HEAD] != "_" and word[DEPREL] != "_" for word in self.words)

    def parsed_sentence(self) -> Sentence:
        """The sentence with the file's own tree."""
        labels = self._labels() | {"relations": self.relations()}
        return self._sentence(Given(labels, self.heads()))

    def tree(self, number: int = 0) -> Tree:
        """All that the file says, with "" for what it leaves open."""
        text, starts, ends = self._spelling()
        labels = self._labels() | {"relations": self.relations()}
        blanks = [None] * len(self.words)
        columns = {
            name: [value or "" for value in labels.get(name, blanks)]
            for name in ("lemmas", *LABELS)
        }
        forms, heads = [word[FORM] for word in self.words], self.heads()
        return Tree(
            forms, starts, ends, **columns, heads=heads, text=text, offset=0, origin=Origin(number)
        )

    def relations(self) -> list[str]:
        return [word[DEPREL].lower() for word in self.words]

    def heads(self) -> list[int]:
        """A word without a head counts as a root."""
        heads = [self._head(word) for word in range(len(self.words))]
        if has_cycle(heads):
            raise self.error(
                self.line_of(0), "the heads of this sentence go in a circle; correct them"
            )
        return heads

    def rewrite(self, word: int) -> None:
        """Put the word's changed cells into its line."""
        line = self.lines[self.word_lines[word]]
        content = line.rstrip("\r\n").lstrip("\ufeff")
        cells = content.split("\t")
        for place, name in enumerate(self.columns):
            if name in NAMES:
                cells[place] = self.words[word][NAMES.index(name)]
        self.lines[self.word_lines[word]] = line.replace(content, "\t".join(cells), 1)

    def error(self, line: int, problem: str) -> PpattachError:
        return PpattachError(f"{self.source}, line {line}: {problem}")

    def _sentence(self, given: Given) -> Sentence:
        text, starts, ends = self._spelling()
        return Sentence(text, [word[FORM] for word in self.words], starts, ends, given=given)

    def _labels(self) -> dict[str, Sequence[str | None]]:
        """The columns that have anything in them."""
        labels: dict[str, Sequence[str | None]] = {}
        for name, column, spelt in (("lemmas", LEMMA, fold), ("tags", UPOS, str.upper)):
            if any(word[column] != "_" for word in self.words):
                labels[name] = [None if w[column] == "_" else spelt(w[column]) for w in self.words]
        if any(word[FEATS] != "_" for word in self.words):
            labels |= {name: self._feature(feature) for name, feature in _FEATURES.items()}
        return labels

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
            spaced = "SpaceAfter=No" not in cells[MISC].strip().split("|") and len(starts) < len(
                self.words
            )
            parts.append(cells[FORM] + " " * spaced)
            position += len(parts[-1])
        return "".join(parts), starts, ends

    def _add(self, content: str) -> None:
        line = self.first_line + len(self.lines) - 1
        cells, width = content.split("\t"), len(self.columns)
        is_whole = len(cells) >= width and not "".join(cells[width:]).strip()
        if is_whole and self.columns != NAMES:
            named = dict(zip(self.columns, cells, strict=False))
            cells = [named.get(name, "_") for name in NAMES]
        match = _ID.fullmatch(cells[ID].strip())
        if not is_whole or not match:
            problem = f"a word's line has an ID and {width - 1} more columns, with tabs between"
            raise self.error(line, f"not CoNLL-U; {problem}")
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
            block, size = Block(source, number + 1, block.columns), 0
        elif not content.startswith("#"):
            block._add(content)
        elif plus := _PLUS.fullmatch(content):
            block.columns = tuple(plus[1].upper().split())
            if not {"ID", "FORM"} <= set(block.columns):
                raise block.error(number, "global.columns must name ID and FORM; add them")
    if block.lines:
        yield block


def read_blocks(path: Path) -> Iterator[Block]:
    """The file's sentences."""
    return (block for block in parse_blocks(read_lines(path), name_of(path)) if block.words)
