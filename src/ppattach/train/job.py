"""What every kind of build is given, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from ppattach.train.examples import Example, digest
from ppattach.train.settings import Recipe
from ppattach.train.sources.reading import Material, Places, matching, read_sources
from ppattach.train.stages import Workshop

Kind = TypeVar("Kind", bound=Recipe, covariant=True)


class Built(NamedTuple):
    stages: list[Path]  # whose files make the pack
    fields: dict[str, object]  # of its manifest


@dataclass(frozen=True)
class Job(Generic[Kind]):
    recipe: Kind
    places: Places
    workshop: Workshop

    @cached_property
    def material(self) -> Material:
        return read_sources(self.recipe.sources, self.places, self.recipe.learning.max_words)

    def tuning(self, language: str) -> list[tuple[Example, float]]:
        """The examples that weights are fitted on, each with its importance."""
        return [
            (example, importance)
            for name, importance in self._importances.items()
            if self.recipe.sources[name].language == language
            for example in self.material.tuning[name]
        ]

    def weighing_inputs(self) -> list[object]:
        settings = self.recipe.weights
        quadruples = settings.quadruples and self.places.hashes(
            self.places.data, [settings.quadruples]
        )
        return [settings, quadruples, [digest(self.material.tuning[n]) for n in self._importances]]

    def treebank_hashes(self) -> list[object]:
        """What stands for `training_trees` among a stage's inputs."""
        data = self.places.data
        treebanks = [s for s in self.recipe.sources.values() if s.format == "treebank"]
        return [[s, self.places.hashes(data, matching(data, s.files))] for s in treebanks]

    @property
    def _importances(self) -> dict[str, float]:
        return self.recipe.weights.sources or dict.fromkeys(self.material.tuning, 1.0)
