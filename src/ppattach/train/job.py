"""What every kind of build is given, and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from ppattach.train.clock import Clock
from ppattach.train.examples import Example, digest
from ppattach.train.settings import Recipe
from ppattach.train.sources.reading import Material, Places, matching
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
    material: Material
    clock: Clock = field(default_factory=Clock)

    def tuning(self, language: str) -> list[tuple[Example, float]]:
        """The examples that weights are fitted on, each with its importance."""
        sources = self.recipe.sources  # a fast pack's own text is not among them
        return [
            (example, importance)
            for name, importance in self._importances.items()
            if name not in sources or sources[name].language == language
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
