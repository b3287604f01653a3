"""Reads a recipe's sources, and keeps a part of each aside for tuning."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import file_digest
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.io.conllu import read_blocks
from ppattach.packs.encoder import Encoder
from ppattach.packs.profile import Profile, built_in, load_profile
from ppattach.records.parse import Tree
from ppattach.streams import batched
from ppattach.train.examples import Example
from ppattach.train.settings import Source
from ppattach.train.sources.choices import read_choices
from ppattach.train.sources.contrasts import read_contrasts
from ppattach.train.sources.marked import read_marked
from ppattach.train.sources.prose import read_prose
from ppattach.train.sources.treebanks import read_treebank
from ppattach.train.sources.words import Words

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Places:
    """Where a recipe's relative paths start."""

    recipe: Path  # the recipe's own folder
    data: Path

    def profile(self, language: str) -> Profile:
        return load_profile(language if language in built_in() else self.recipe / language)

    def fingerprint(self, language: str) -> list[str]:
        """What stands for a profile among a stage's inputs."""
        return self.hashes(Path(), [self.profile(language).path])

    def encoder(self, name: str, revision: str) -> Encoder:
        if revision:
            return Encoder(name, revision)
        if not (self.recipe / name).is_dir():
            raise PpattachError(f"the encoder {name} is no folder; give the hub's revision of it")
        return Encoder(str((self.recipe / name).resolve()))

    @staticmethod
    def hashes(folder: Path, names: Iterable[str | Path]) -> list[str]:
        """What stands for files among a stage's inputs."""
        found = []
        for name in names:
            with (folder / name).open("rb") as stream:
                found.append(file_digest(stream, "sha256").hexdigest())
        return found


@dataclass
class Material:
    """Examples by the name of their source."""

    training: dict[str, list[Example]] = field(default_factory=dict)
    tuning: dict[str, list[Example]] = field(default_factory=dict)

    def with_source(self, name: str, examples: list[Example], tune_every: int) -> "Material":
        kept = [example for n, example in enumerate(examples, 1) if n % tune_every]
        aside = examples[tune_every - 1 :: tune_every]
        return Material(
            self.training | {name: kept}, self.tuning | ({name: aside} if aside else {})
        )


def matching(folder: Path, patterns: list[str]) -> list[Path]:
    paths = []
    for pattern in patterns:
        whole = (folder / pattern).absolute()
        found = sorted(Path(whole.anchor).glob(str(whole.relative_to(whole.anchor))))
        if not found:
            raise PpattachError(f"{whole}: no such file; check the recipe and --data")
        paths += found
    return paths


def read_sources(sources: dict[str, Source], places: Places, max_words: int) -> Material:
    material = Material()
    for name, source in sources.items():
        training, tuning = (_short(found, max_words, name) for found in _split(source, places))
        if (source.use != "tune" and not training) or (source.use != "train" and not tuning):
            raise PpattachError(f"the source '{name}' has too few sentences; check its files")
        if training:
            material.training[name] = training
        if tuning:
            material.tuning[name] = next(batched(tuning, len, source.tuning_words))
    return material


def _short(examples: list[Example], max_words: int, name: str) -> list[Example]:
    if long := sum(len(example) > max_words for example in examples):
        logger.info("%s: sentences of over %d words are left out: %d", name, max_words, long)
    return [example for example in examples if 0 < len(example) <= max_words]


def training_trees(sources: dict[str, Source], places: Places) -> Iterator[Tree]:
    """The treebanks' sentences that do not tune, in their own words and with their lemmas."""
    for source in (source for source in sources.values() if source.format == "treebank"):
        for path in matching(places.data, source.files):
            blocks = enumerate(read_blocks(path), 1)
            yield from (block.tree() for number, block in blocks if not _tunes(source, number))


def _tunes(source: Source, number: int) -> bool:
    return source.use == "tune" or (source.use == "both" and number % source.tune_every == 0)


def _split(source: Source, places: Places) -> tuple[list[Example], list[Example]]:
    training: list[Example] = []
    tuning: list[Example] = []
    for path in matching(
        places.data if source.format == "treebank" else places.recipe, source.files
    ):
        for number, group in enumerate(_groups(path, source, places), 1):
            for example in group:
                example.style = source.style
                for kind in source.ignored:
                    example.labels.pop(kind, None)
            (tuning if _tunes(source, number) else training).extend(group)
    return training, tuning


def _groups(path: Path, source: Source, places: Places) -> Iterator[list[Example]]:
    words = Words(places.profile(source.language))
    if source.format == "choices":
        return read_choices(path, words, places.data)
    readers = {
        "treebank": read_treebank,
        "contrasts": read_contrasts,
        "prose": read_prose,
        "marked": read_marked,
    }
    return readers[source.format](path, words)
