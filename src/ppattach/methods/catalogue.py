"""Methods by name. One that the evidence cannot serve is refused here, before any text."""

from dataclasses import dataclass
from functools import partial

from ppattach.errors import PpattachError
from ppattach.evidence.opening import Evidence
from ppattach.evidence.phrases.query import CountSource
from ppattach.methods import agirre, baselines, volk
from ppattach.methods.calvo_gelbukh import calvo_gelbukh
from ppattach.methods.combined import combined
from ppattach.methods.verdict import Method, Settings
from ppattach.packs.model import Model
from ppattach.phrases.order import WordOrder

NAMES = (
    "combined",
    "structure",
    "nearest",
    "noun",
    "volk2000",
    "volk2001",
    "calvo-gelbukh",
    "mono1",
    "mono2",
    "cross",
)
_NEAR_SOURCES = {
    2: "an index (ppattach index), wikipedia:CODE or opensearch:URL",
    3: "an index (ppattach index) or opensearch:URL",
}


@dataclass(frozen=True)
class Catalogue:
    model: Model
    evidence: Evidence
    order: WordOrder
    settings: Settings

    def stages(self, method: str, task: str = "text") -> list[Method]:
        """A stage for each part of "A+B" and each source that it can use.

        `task` picks the weights of `combined`: for "text", or for "choose".
        """
        return [
            stage
            for name in method.lower().split("+")
            for stage in self._stages(name.strip(), task)
        ]

    def _stages(self, name: str, task: str) -> list[Method]:
        profile, settings = self.evidence.profile, self.settings
        match name:
            case "combined":
                return [self._combined(task)]
            case "structure":
                return [baselines.structure]
            case "nearest" | "noun":
                pick = self.order.nearest if name == "nearest" else self.order.nearest_noun
                return [partial(baselines.by_position, method=name, pick=pick)]
            case "volk2000" | "volk2001":
                sources = self._phrases(name, terms=2 if name == "volk2000" else 3)
                return [
                    partial(getattr(volk, name), source=source, settings=settings)
                    for source in sources
                ]
            case "calvo-gelbukh":
                return [
                    partial(calvo_gelbukh, source=s, settings=settings, profile=profile)
                    for s in self._phrases(name, 1)
                ]
            case "mono1" | "mono2":
                return self._mono(name)
            case "cross":
                return [self._cross()]
        raise PpattachError(f"unknown method '{name}'; use {', '.join(NAMES)}, or join some with +")

    def _combined(self, task: str) -> Method:
        evidence, profile = self.evidence, self.evidence.profile
        if profile.head_final and evidence.without_relations:
            raise PpattachError(
                f"in {profile.name}, combined needs relation counts, which "
                f"{evidence.without_relations[0].name} lacks; "
                "give an index built without --phrases-only"
            )
        return partial(combined, evidence=evidence, weights=self.model.weights(task))

    def _phrases(self, name: str, terms: int) -> list[CountSource]:
        if self.evidence.profile.head_final:
            raise PpattachError(
                f"{name} counts prepositions, which {self.evidence.profile.name} lacks; "
                "use mono2+mono1+cross"
            )
        if not (sources := self.evidence.phrases()):
            raise PpattachError(
                f"{name} needs counts, and this language has no pack; "
                "give -e an index (ppattach index)"
            )
        for source in sources:
            if source.max_terms < terms:
                raise PpattachError(
                    f"{name} needs NEAR counts, which {source.name} cannot give; "
                    f"give -e {_NEAR_SOURCES[terms]}"
                )
        return sources

    def _mono(self, name: str) -> list[Method]:
        evidence, profile = self.evidence, self.evidence.profile
        if evidence.without_relations or not evidence.relations():
            lacking = (
                evidence.without_relations[0].name if evidence.without_relations else profile.name
            )
            raise PpattachError(
                f"{name} needs relation counts, which {lacking} lacks; "
                "give -e an index built without --phrases-only"
            )
        return [
            partial(agirre.mono, relations=r, profile=profile, with_noun=name == "mono2")
            for r in evidence.relations()
        ]

    def _cross(self) -> Method:
        evidence, profile = self.evidence, self.evidence.profile
        if not profile.english:
            raise PpattachError(
                f"cross translates into English, and the {profile.name} profile has no [english] "
                "table; use another method"
            )
        if evidence.dictionary is None:
            raise PpattachError("cross needs a dictionary into English; give one with --dictionary")
        return partial(
            agirre.cross, english=evidence.english, dictionary=evidence.dictionary, profile=profile
        )
