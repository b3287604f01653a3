"""Model-labelled prose, in which a preposition or a Basque noun names its head: de{libro}."""

import re
from pathlib import Path

import numpy as np

from ppattach.io.files import read_lines
from ppattach.packs.profile import load_profile
from ppattach.records.sentence import Sentence
from ppattach.text.tokens import Tokeniser

FOLDER = Path(__file__).parent / "prose"


def marked_prose(code: str) -> dict[str, list[tuple[Sentence, np.ndarray]]]:
    """By file, each sentence with the head named at each word, or -1."""
    profile = load_profile(code)
    tokeniser = Tokeniser(profile)
    return {
        path.stem: [
            _parse(line.strip(), tokeniser, profile.head_final)
            for line in read_lines(path)
            if line.strip()
        ]
        for path in sorted(FOLDER.glob(f"{code}-*.txt"))
    }


def _parse(line: str, tokeniser: Tokeniser, head_final: bool) -> tuple[Sentence, np.ndarray]:
    parts = re.split(r"\{(.*?)\}", line)
    sentence = tokeniser.sentence("".join(parts[::2]))
    pins, end = np.full(len(sentence), -1, np.int16), 0
    for text, head in zip(parts[::2], parts[1::2], strict=False):
        end += len(text)
        places = [word for word, form in enumerate(sentence.forms) if form == head]
        if places and end in sentence.ends:
            marker = sentence.ends.index(end)
            # After a preposition, the same word is more often the phrase's noun than its head.
            costs = [
                abs(word - marker) * (4 if word > marker and not head_final else 1)
                for word in places
            ]
            pins[marker] = places[np.argmin(costs)]
    return sentence, pins
