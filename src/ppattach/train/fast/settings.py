"""The settings of a fast pack: see docs/training.md."""

import re
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from ppattach.train.settings import NetworkRecipe, Settings, Share

TEXT = "text"  # what a phase calls the sentences that the teacher has labelled
IMITATIONS = "imitations"  # and those of them that a language model wrote


class Text(Settings):
    files: list[str]  # patterns in the data folder; a paragraph on each line
    respellings: dict[str, str] = {}  # whole words of an old spelling, and today's
    left_out: re.Pattern[str] | None = None  # a paragraph that holds it is not read


class Teaching(Settings):
    teacher: str = "large"  # or the folder of a part of the large model, beside the recipe
    words: NonNegativeInt  # that it labels, in equal shares from the corpora
    min_words: PositiveInt = 5  # of a sentence
    tuning_words: PositiveInt = 20_000  # of them, and at most a tenth, are kept aside
    chunk_words: PositiveInt = 25_000  # in one file of labels, which a killed run keeps
    temperature: PositiveFloat = 1  # above 1, its second choices count for more


class Imitating(Settings):
    model: str  # a language model: a repository of the hub, or a folder beside the recipe
    revision: str = ""
    words: dict[str, PositiveInt] = Field(min_length=1)  # to write in the manner of each source
    passes: PositiveInt = 3  # over those sources, as it learns their manner
    rate: PositiveFloat = 1e-4
    temperature: PositiveFloat = 0.9  # the lower, the more it keeps to likely words


class Dictionary(Settings):
    file: str  # in the data folder: lemma, tag, English and weight
    side: Literal["own", "english"] = "own"  # the column that holds this language's words


class Pretrained(Settings):
    encoder: str  # a repository of the Hugging Face hub, or a folder beside the recipe
    revision: str = ""


class Vectors(Settings):
    pieces: Pretrained | None = None  # its embeddings of a word's pieces are a view of the word
    meanings: Pretrained | None = None  # a sentence encoder, which gives another
    view_size: PositiveInt = 256  # of each of those two
    words: PositiveInt = 90_000
    size: PositiveInt = 128  # an even number
    context_words: PositiveInt = 3000  # the commonest, whose nearness to a word is a view of it
    treebank_count: NonNegativeInt = 20  # what a use in a treebank adds to a word's count
    dictionary_count: NonNegativeInt = 15  # and an entry in the dictionary


class Design(Settings):
    embedding_size: PositiveInt = 64
    reducer_size: PositiveInt = 384  # of the layer between a word's views and its vector
    hidden_size: PositiveInt = 96
    layers: PositiveInt = 3
    arc_size: PositiveInt = 96
    relation_size: PositiveInt = 48
    meaning_size: PositiveInt = 256
    dropout: Share = 0.1
    hidden_vectors: Share = 0.02  # of words, which are read as if they were unknown
    hidden_embeddings: Share = 0.25  # of words, which lose the embedding of their own
    retyped: Share = 0.1  # of sentences, which lose their capitals or accents, or gain capitals


class Lemmas(Settings):
    grammar: str = ""  # a file beside the recipe, with forms that the treebanks do not show
    word_list: bool = True  # simplemma's, if it has the language
    rewrites: list[tuple[str, str]] = []  # patterns and replacements for the treebanks' lemmas
    trust_treebanks: bool = True  # or else the dictionary outranks them on nouns


class Tables(Settings):
    parsed_words: PositiveInt = 10_000_000  # at most, from any one corpus, for the relations
    phrase_cutoff: PositiveInt = 2  # the pack leaves out what is rarer
    relation_cutoff: PositiveInt = 2


class FastRecipe(NetworkRecipe):
    kind: Literal["fast"]
    language: str
    text: Text
    teaching: Teaching
    imitating: Imitating | None = None
    dictionary: Dictionary | None = None
    vectors: Vectors = Vectors()
    network: Design = Design()
    lemmas: Lemmas = Lemmas()
    tables: Tables = Tables()

    def tunable(self) -> set[str]:
        return super().tunable() | {TEXT}

    def trainable(self) -> set[str]:
        taught = {TEXT, IMITATIONS} if self.imitating else {TEXT}
        return super().trainable() | (taught if self.teaching.words else set())

    @model_validator(mode="after")
    def _check_imitated(self) -> Self:
        if self.imitating and (unknown := set(self.imitating.words) - super().trainable()):
            raise ValueError(f"imitating names '{min(unknown)}', which is no source that trains")
        return self
