"""Where the training data lies, and which of it each language uses."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ppattach.errors import PpattachError


class Layers(NamedTuple):
    """The part of a pretrained encoder that is used. Its middle layers know the most syntax."""

    model: str
    kept: int
    averaged: int  # the last of those


@dataclass(frozen=True)
class Recipe:
    encoder: Layers
    piece_encoder: str  # its embeddings of pieces go into the word vectors
    meaning_encoder: str | None  # a sentence encoder that knows the language, for word vectors
    treebanks: tuple[str, ...]  # raw text is labelled in the style of the first
    teacher_only: tuple[str, ...]
    tuning: tuple[str, ...]  # empty: a tenth of the treebanks is held out instead
    shares: dict[str, float]  # of each corpus in the text that the teacher labels
    labelled_words: int
    teacher_words: int  # words seen in training, repeats included
    student_words: int
    doubtful_words: int  # labelled in the second round
    refining_words: int
    parsed_words: int  # at most, from any one corpus, for the relation counts
    variants: int = 0  # of each treebank sentence, also labelled in the second round
    first_round: float = 1  # the share of `student_words` seen before the second round
    dropout: float = 0.1  # in the first round, like `temperature`
    temperature: float = 1
    phrase_cutoff: int = 2  # the packs leave out what is rarer
    relation_cutoff: int = 2
    sound_lemmas: bool = True  # or else the dictionary outranks the treebanks on nouns
    small_treebanks: bool = True  # so the teacher learns from the marked prose too


RECIPES = {
    "es": Recipe(
        encoder=Layers("FacebookAI/xlm-roberta-base", 8, 3),
        piece_encoder="FacebookAI/xlm-roberta-base",
        meaning_encoder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        treebanks=("es_gsd-dev", "es_ancora-dev"),
        teacher_only=("pt_bosque-all",),
        tuning=(),
        shares={
            "parlamint-es": 0.29,
            "mananeras": 0.24,
            "boe-leyes": 0.04,
            "conssa": 0.13,
            "eltec-spa": 0.04,
            "cligs-textbox": 0.02,
            "openstax": 0.11,
            "meddocan": 0.05,
            "blog-elbaul": 0.08,
        },
        labelled_words=900_000,
        teacher_words=1_600_000,
        student_words=10_500_000,
        first_round=0.5,
        doubtful_words=620_000,
        refining_words=6_000_000,
        parsed_words=2_600_000,
        sound_lemmas=False,
    ),
    "en": Recipe(
        encoder=Layers("FacebookAI/roberta-base", 8, 3),
        piece_encoder="FacebookAI/roberta-base",
        meaning_encoder="sentence-transformers/all-MiniLM-L6-v2",
        treebanks=("en_ewt-train",),
        teacher_only=(),
        tuning=("en_ewt-dev",),
        shares={
            "wikipedia-1": 0.38,
            "wikipedia-2": 0.18,
            "eltec-eng": 0.12,
            "onestop-news": 0.13,
            "us-presidential": 0.09,
            "openstax": 0.10,
        },
        labelled_words=950_000,
        teacher_words=1_300_000,
        student_words=10_500_000,
        first_round=0.7,
        doubtful_words=2_400_000,
        variants=6,
        refining_words=30_000_000,
        parsed_words=7_500_000,
        small_treebanks=False,
    ),
    "eu": Recipe(
        encoder=Layers("FacebookAI/xlm-roberta-large", 16, 4),
        piece_encoder="FacebookAI/xlm-roberta-base",
        meaning_encoder=None,
        treebanks=("eu_bdt-train",),
        teacher_only=(),
        tuning=("eu_bdt-tune",),
        shares={
            "argia-bhtc": 0.50,
            "berria-basse": 0.04,
            "ntrex": 0.09,
            "flores200": 0.05,
            "wikipedia-qnli": 0.05,
            "commonvoice-wiki": 0.20,
            "commonvoice-other": 0.03,
            "eusexams-trivia": 0.04,
        },
        labelled_words=750_000,
        teacher_words=900_000,
        student_words=8_500_000,
        dropout=0.2,
        temperature=1.6,
        doubtful_words=0,
        refining_words=0,
        parsed_words=1_000_000,
        relation_cutoff=1,
    ),
}


def data_folder() -> Path:
    folder = os.environ.get("PPATTACH_DATA")
    if not folder or not Path(folder).is_dir():
        raise PpattachError("set PPATTACH_DATA to the data folder that docs/packs.md describes")
    return Path(folder)


def work_folder(code: str) -> Path:
    """Where one language's intermediate files go. A stage skips what it finds done."""
    folder = Path(os.environ.get("PPATTACH_WORK", "build/training")) / code
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def treebank(name: str) -> Path:
    return data_folder() / "treebanks" / f"{name}.conllu.xz"


def corpora(code: str) -> list[Path]:
    return sorted((data_folder() / "corpora" / code).glob("*.txt.xz"))


def dictionary(code: str) -> Path:
    return data_folder() / "dictionaries" / f"{code}-en.tsv"
