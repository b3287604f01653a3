"""Model-labelled sentences in which meaning alone decides, and their three-way split.

A line is a frame with two marked heads, then the phrases that belong to each:

    She *sliced* the _loaf_ | with a knife; on a board | with seeds

A phrase goes into the frame's {} slot, or at its end. Its noun is its last word, unless
underscores mark another.
"""

import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ppattach.io.files import read_lines
from ppattach.normalise import fold, unaccent
from ppattach.packs.profile import load_profile
from ppattach.records.sentence import Sentence
from ppattach.text.tokens import Tokeniser

FOLDER = Path(__file__).parent / "contrasts"
TEST_SHARE = 0.05
_MAX_RELATIVES = 6


@dataclass
class Contrast:
    sentence: Sentence
    marker: int  # the phrase's first word
    noun: int
    head: int
    rival: int


def contrasts(code: str, part: str) -> list[Contrast]:
    """The sentences of one part: "train", "tune" or "test"."""
    tokeniser = Tokeniser(load_profile(code))
    lines = [line for path in sorted(FOLDER.glob(f"{code}-*.txt")) for line in read_lines(path)]
    frames = [line.strip().split(" | ") for line in lines]
    return [
        _contrast(frame, phrase.strip(), side, tokeniser)
        for (frame, *sides), found in zip(frames, _parts([f[0] for f in frames]), strict=True)
        if found == part
        for side, phrases in enumerate(sides)
        for phrase in phrases.split(";")
    ]


def _parts(frames: list[str]) -> list[str]:
    """A test frame shares neither of its heads with a training frame; frames that would
    spoil this are kept for tuning. Words are compared by their first four letters."""
    keys = [
        {(mark, unaccent(fold(word))[:4]) for mark, word in re.findall(r"([*_])(.+?)\1", f)}
        for f in frames
    ]
    uses = Counter(key for found in keys for key in found)
    rare = [i for i, found in enumerate(keys) if sum(uses[key] for key in found) <= _MAX_RELATIVES]
    tested = set(random.Random(0).sample(rare, min(len(rare), int(TEST_SHARE * len(frames)))))
    held = {key for index in tested for key in keys[index]}
    return [
        "test" if i in tested else "tune" if found & held else "train"
        for i, found in enumerate(keys)
    ]


def _contrast(frame: str, phrase: str, side: int, tokeniser: Tokeniser) -> Contrast:
    phrase = (
        re.sub(r"_(.+?)_", r"#\1", phrase) if "_" in phrase else re.sub(r"(\S+)$", r"#\1", phrase)
    )
    frame = re.sub(r"([*_])(.+?)\1", r"\1\2", frame if "{}" in frame else frame + " {}")
    marked = frame.replace("{}", "@" + phrase)
    text = re.sub("[*_#@]", "", marked)
    sentence = tokeniser.sentence(text[0].upper() + text[1:] + ".")
    starts = {mark: len(re.sub("[*_#@]", "", marked[: marked.index(mark)])) for mark in "*_#@"}
    words = {mark: sum(end <= start for end in sentence.ends) for mark, start in starts.items()}
    return Contrast(sentence, words["@"], words["#"], words["*_"[side]], words["_*"[side]])
