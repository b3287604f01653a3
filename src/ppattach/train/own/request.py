"""What a user asks for, and the recipe that stands for it."""

import glob
from dataclasses import dataclass
from itertools import islice
from math import ceil
from pathlib import Path

from ppattach.io.files import read_lines
from ppattach.io.reading import Reading
from ppattach.io.treebanks import is_conllu
from ppattach.packs.large import LargePack
from ppattach.packs.profile import built_in
from ppattach.text.blocks import Layout
from ppattach.train.fast.settings import (
    TEXT,
    FastRecipe,
    Pretrained,
    Tables,
    Teaching,
    Text,
    Vectors,
)
from ppattach.train.settings import Learning, Phase, Source

TREEBANK, CORRECTIONS = "treebank", "corrections"
_TAUGHT_WORDS = 3_000_000  # at most
_READ_WORDS = 30_000_000
# What a minute allows, so that reading and counting take a small part of it on a slow processor.
_READ_IN_A_MINUTE, _PARSED_IN_A_MINUTE = 250_000, 50_000
_ONWARD = Phase(rate=1.5e-3, warm_up=0.05, cool_down=0.9, checks=1, passes={TEXT: 4})
_ANEW = Phase(rate=4e-3, warm_up=0.03, cool_down=0.8, checks=1, passes={TEXT: 14})
_CHECKED_PASSES = {TREEBANK: 2, CORRECTIONS: 8}  # for each pass over the text


@dataclass(frozen=True)
class Request:
    language: str  # a code, or the path of a profile
    model: str
    texts: list[Path]
    treebanks: list[Path]
    corrections: Path | None
    minutes: float | None
    reading: Reading
    layout: Layout

    @property
    def words_to_read(self) -> int:
        return self._in_time(_READ_IN_A_MINUTE)

    def recipe(self, is_onward: bool, teacher: LargePack | None) -> FastRecipe:
        """Its paths are absolute. The teacher's encoder also lends its view of words."""
        sources = self._sources()
        phase = _ONWARD if is_onward else _ANEW
        times = {name: _CHECKED_PASSES[name] for name in sources} | ({TEXT: 1} if teacher else {})
        passes = {name: phase.passes[TEXT] * factor for name, factor in times.items()}
        encoder = None
        if teacher:
            encoder = Pretrained(encoder=teacher.encoder.name, revision=teacher.encoder.revision)
        return FastRecipe(
            kind="fast",
            language=self._language,
            sources=sources,
            text=Text(files=[]),
            teaching=Teaching(words=_TAUGHT_WORDS if teacher else 0, chunk_words=4000),
            vectors=Vectors(pieces=encoder, words=50_000),
            tables=Tables(parsed_words=self._in_time(_PARSED_IN_A_MINUTE)),
            learning=Learning(batch_size=1200),
            phases=[phase.model_copy(update={"passes": passes})],
        )

    def _in_time(self, words_a_minute: int) -> int:
        if self.minutes is None:
            return _READ_WORDS
        return min(ceil(self.minutes * words_a_minute), _READ_WORDS)

    @property
    def _language(self) -> str:
        return self.language if self.language in built_in() else str(Path(self.language).resolve())

    def _sources(self) -> dict[str, Source]:
        sources = {}
        if self.treebanks:
            files = list(map(_pattern, self.treebanks))
            sources[TREEBANK] = Source(format="treebank", language=self._language, files=files)
        if self.corrections:
            is_tree = is_conllu(list(islice(read_lines(self.corrections), 100)))
            sources[CORRECTIONS] = Source(
                format="treebank" if is_tree else "marked",
                language=self._language,
                files=[_pattern(self.corrections)],
            )
        return sources


def _pattern(path: Path) -> str:
    return glob.escape(str(path.resolve()))
