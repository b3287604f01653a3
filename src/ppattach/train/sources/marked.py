"""Sentences in which a user has marked one phrase and its head, one on each line.

    She *ate* the pizza [with] a fork.

The brackets hold the preposition or the whole phrase, or the noun that bears a case.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import read_lines
from ppattach.train.examples import Example
from ppattach.train.sources.words import Words

_HEAD, _PHRASE = re.compile(r"\*+\s*([^\s*]+)\s*\*+"), re.compile(r"\[\s*([^][]*[^][\s])\s*\]")
_MARKS = re.compile(r"[][*]")


def read_marked(path: Path, words: Words) -> Iterator[list[Example]]:
    for number, line in enumerate(read_lines(path), 1):
        line = unicodedata.normalize("NFC", line.strip())
        if not line or (line.startswith("#") and not _MARKS.search(line)):
            continue
        if not (example := _example(line, words)):
            raise PpattachError(
                f"{path}, line {number}: not one head between stars and one phrase in brackets; "
                "write it as She *ate* the pizza [with] a fork."
            )
        yield [example]


def _example(line: str, words: Words) -> Example | None:
    heads, phrases = list(_HEAD.finditer(line)), list(_PHRASE.finditer(line))
    if len(heads) != 1 or len(phrases) != 1 or "*" in phrases[0][1]:
        return None
    example = words(_MARKS.sub("", line))

    def word(character: int) -> int:
        return example.word_at(len(_MARKS.sub("", line[:character])))

    head, (start, end) = word(heads[0].start(1)), phrases[0].span(1)
    if words.profile.head_final:
        example.attach_phrase(word(end - 1), word(end - 1), head)
    else:
        example.pins[word(start)] = head
    return example
