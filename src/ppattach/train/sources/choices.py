"""Model-labelled heads in corpus sentences, stored as references to the corpus."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.files import read_lines
from ppattach.train.examples import Example
from ppattach.train.sources.words import Words

Row = dict[str, str]


def read_choices(path: Path, words: Words, data: Path) -> Iterator[list[Example]]:
    """An example for each sentence, with all of its labelled phrases."""
    files: dict[str, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in csv.DictReader(read_lines(path), delimiter="\t"):
        files[row["file"]][int(row["line"])].append(row)
    for file, lines in files.items():
        texts = {n: line for n, line in enumerate(read_lines(data / file), 1) if n in lines}
        for number, rows in lines.items():
            sentences: dict[str, list[Row]] = defaultdict(list)
            for row in rows:
                sentences[_sentence(row, texts.get(number, ""), path)].append(row)
            yield from ([_example(words(text), found)] for text, found in sentences.items())


def _sentence(row: Row, line: str, path: Path) -> str:
    text = line[int(row["start"]) : int(row["end"])]
    if not sha256(text.encode()).hexdigest().startswith(row["hash"]):
        raise PpattachError(
            f"{path}: line {row['line']} of {row['file']} is not the text that was labelled; "
            "use the original corpus, or take this source out of the recipe"
        )
    return text


def _example(example: Example, rows: list[Row]) -> Example:
    for row in rows:
        marker, noun, head = (
            example.word_at(int(row[f"{part}_start"])) for part in ("marker", "noun", "head")
        )
        # The words of a longer marker hang from each other in ways that the row does not give.
        is_one_word = example.word_at(int(row["marker_end"]) - 1) == marker
        example.attach_phrase(marker if is_one_word else noun, noun, head)
    return example
