"""The settings of a part of the large model: see docs/training.md."""

from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

from ppattach.train.settings import NetworkRecipe, Settings, Share


class Design(Settings):
    """The network's shape."""

    encoder: str  # a repository of the Hugging Face hub, or a folder beside the recipe
    revision: str = ""  # the repository's commit
    layers: PositiveInt = 8  # the first so many are used
    mixed_layers: PositiveInt = 4  # the scorer reads a learnt mix of the last so many
    rank: PositiveInt = 16
    arc_size: PositiveInt = 256
    relation_size: PositiveInt = 96
    dropout: Share = 0.1

    @model_validator(mode="after")
    def _check_layers(self) -> Self:
        if self.mixed_layers > self.layers:
            raise ValueError("mixed_layers is more than layers")
        return self


class Mixing(Settings):
    """How the part works with a language's fast pack."""

    doubt_below: Share = 0.99  # a sentence is reread if any of its phrases is less sure than this
    share: Share = 0.7  # of the large model in a reread sentence's probabilities


class LargeRecipe(NetworkRecipe):
    kind: Literal["large"]
    languages: list[str] = Field(min_length=1)
    other_languages: bool = False  # whether it also serves any other with the same word order
    network: Design
    mixing: Mixing = Mixing()
