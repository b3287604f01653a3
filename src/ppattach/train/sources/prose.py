"""Model-labelled prose, in which a preposition or a case-marked noun names its head: de{libro}."""

import re
from collections.abc import Iterator
from pathlib import Path

from ppattach.io.files import read_lines
from ppattach.train.examples import Example
from ppattach.train.sources.words import Words


def read_prose(path: Path, words: Words) -> Iterator[list[Example]]:
    return ([_example(line.strip(), words)] for line in read_lines(path) if line.strip())


def _example(line: str, words: Words) -> Example:
    parts = re.split(r"\{(.*?)\}", line)  # text and names in turn
    example, end = words("".join(parts[::2])), 0
    head_final = words.profile.head_final
    for text, name in zip(parts[::2], parts[1::2], strict=False):
        end += len(text)
        marker = example.word_at(end - 1)
        places = [w for w, form in enumerate(example.forms) if form == name and w != marker]
        if len(places) != 1:
            continue  # the name does not say which word it means
        if head_final:
            example.attach_phrase(marker, marker, places[0])
        else:
            example.pins[marker] = places[0]
    return example
