"""The settings that every recipe has: see docs/training.md."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from ppattach.errors import PpattachError
from ppattach.io.files import read_text

Read = TypeVar("Read", bound=BaseModel)
Share = Annotated[float, Field(ge=0, le=1)]
LabelKind = Literal["tags", "genders", "numbers", "cases", "relations"]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Source(Settings):
    """Labelled sentences of one language and one format."""

    format: Literal["treebank", "contrasts", "prose", "choices", "marked"]
    language: str
    files: list[str]  # patterns: treebanks in the data folder, the others beside the recipe
    use: Literal["train", "tune", "both"] = "train"
    tune_every: PositiveInt = 10  # with "both", one in this many is kept aside for tuning
    tuning_words: PositiveInt = 30_000  # at most, as they are parsed at every check
    style: str = ""  # names a treebank's conventions, where they are not those to be learnt
    ignored: list[LabelKind] = []


class Phase(Settings):
    """A stretch of training. It goes on from the end of the one before."""

    passes: dict[str, PositiveFloat] = Field(min_length=1)  # over each source
    rate: PositiveFloat
    warm_up: Share = 0  # the share of the phase in which the rate rises from zero
    cool_down: Share = 0  # and that in which it falls to zero
    checks: PositiveInt = 4  # on the tuning sets


class Learning(Settings):
    batch_size: PositiveInt = 900  # in what the network reads: words or pieces
    max_words: PositiveInt = 100  # longer sentences are left out
    phrase_weight: PositiveFloat = 3  # of a phrase's head, where any other head has 1
    label_weights: dict[LabelKind, float] = {
        "tags": 0.5,
        "genders": 0.15,
        "numbers": 0.15,
        "cases": 0.3,
        "relations": 0.5,
    }
    subtypes: list[str] = ["compound:prt", "nmod:poss", "nsubj:pass"]  # others lose theirs
    min_label_count: PositiveInt = 10
    weight_decay: float = 0.01
    seed: int = 0


class Weighing(Settings):
    """How the weights of the method `combined` are fitted."""

    sources: dict[str, PositiveFloat] = {}  # the importance of each; by default all that tune
    calibrating: float = 0  # the confidence is fitted to the sources of at least this importance
    in_lists: PositiveFloat = 1  # for `choose`, it multiplies each importance that is under 1
    shape: list[Literal["distance", "crossing", "repeated"]] = []  # signals besides the counts
    quadruples: str = ""  # a list in the data folder, for `choose` besides the tuning sentences
    # No labelled text of a user's domain exists to fit these on. A shift in how often a head takes
    # a marker would count in full if the counts were gold; they are our parses, so it counts less.
    fixed: dict[str, float] = {"own_pair": 0.5, "own_triple": 0.25, "phrases": 0.25}


class Recipe(Settings):
    """What every kind of recipe has."""

    notice: str = ""  # a file beside the recipe, which credits the sources
    sources: dict[str, Source]
    learning: Learning = Learning()
    weights: Weighing = Weighing()

    def tunable(self) -> set[str]:
        return {name for name, source in self.sources.items() if source.use != "train"}

    @model_validator(mode="after")
    def _check_tuning(self) -> Self:
        tuning = self.tunable()
        if not tuning:
            raise ValueError("no source tunes; give one use = 'tune' or use = 'both'")
        if unknown := set(self.weights.sources) - tuning:
            raise ValueError(f"the weights name '{min(unknown)}', which is no source that tunes")
        return self


class NetworkRecipe(Recipe):
    phases: list[Phase] = Field(min_length=1)
    # A missed phrase cannot be seen, while a doubtful one can be filtered out. So the relations
    # that make a phrase get this much more in log-odds, and that of a predicate as much less.
    phrase_bias: float = 2

    def trainable(self) -> set[str]:
        return {name for name, source in self.sources.items() if source.use != "tune"}

    @model_validator(mode="after")
    def _check_phases(self) -> Self:
        if unknown := {name for phase in self.phases for name in phase.passes} - self.trainable():
            raise ValueError(f"a phase names '{min(unknown)}', which is no source that trains")
        return self


def read_settings(path: Path, kind: type[Read]) -> Read:
    try:
        return kind.model_validate(tomllib.loads(read_text(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise PpattachError(f"{path}: {error}; correct the TOML there") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = "".join(f"{key}: " for key in problem["loc"])
        cause = problem["msg"].removeprefix("Value error, ")
        raise PpattachError(
            f"{path}: {place}{cause}; docs/training.md lists the settings"
        ) from None
