"""Model-labelled sentences in which meaning alone decides between two heads.

A line is a frame with two marked heads, then the phrases that belong to each:

    She *sliced* the _loaf_ | with a knife; on a board | with seeds

A phrase goes into the frame's {} slot, or at its end. Its noun is its last word, unless
underscores mark another.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import read_lines
from ppattach.train.examples import Example
from ppattach.train.sources.words import Words

_UNPUNCTUATED = ("-captions", "-commands")  # files whose frames are used as they are typed
_HEADS, _MARKER, _NOUN = "*_", "@", "#"
_MARKS = re.compile("[*_@#]")


def read_contrasts(path: Path, words: Words) -> Iterator[list[Example]]:
    """The sentences of each frame, which are kept together for training or for tuning."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        frame, *sides = (part.strip() for part in line.split("|"))
        if len(sides) != len(_HEADS) or any(frame.count(mark) != 2 for mark in _HEADS):
            raise PpattachError(
                f"{path}, line {number}: not a contrast; write it as "
                "She *sliced* the _loaf_ | with a knife | with seeds"
            )
        yield [
            _example(_filled(frame, phrase.strip(), path), head, words)
            for head, phrases in zip(_HEADS, sides, strict=True)
            for phrase in phrases.split(";")
            if phrase.strip()
        ]


def _filled(frame: str, phrase: str, path: Path) -> str:
    """The sentence, with one mark before each head, the phrase and its noun."""
    noun = r"_(.+?)_" if "_" in phrase else r"(\S+)$"
    phrase = _MARKER + re.sub(noun, rf"{_NOUN}\1", phrase, count=1)
    frame = re.sub(r"([*_])(.+?)\1", r"\1\2", frame)
    text = frame.replace("{}", phrase) if "{}" in frame else f"{frame} {phrase}"
    if path.stem.endswith(_UNPUNCTUATED):
        return text
    text = re.sub(r"[^\W_]", lambda letter: letter[0].upper(), text, count=1)
    return text if text.endswith(("?", "!")) else f"{text}."


def _example(marked: str, head: str, words: Words) -> Example:
    example = words(_MARKS.sub("", marked))

    def word(mark: str) -> int:
        return example.word_at(len(_MARKS.sub("", marked.partition(mark)[0])))

    marker = _NOUN if words.profile.head_final else _MARKER
    example.attach_phrase(word(marker), word(_NOUN), word(head))
    return example
