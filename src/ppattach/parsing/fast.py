"""The parser of a fast pack: a small network over word vectors."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.normalise import fold
from ppattach.packs.lexicon import Lexicon
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile
from ppattach.parsing.guesses import Guesses
from ppattach.parsing.parser import Parser
from ppattach.parsing.runtime import start_session
from ppattach.records.batch import Batch
from ppattach.records.parse import Parse
from ppattach.streams import distinct
from ppattach.text.lemmas import lemma_of

_GROUP = 32  # windows in one run of the network; more gain nothing


class FastParser(Parser):
    """Its files are read when they are first needed."""

    def __init__(self, profile: Profile, pack: Pack) -> None:
        self._profile, self._pack = profile, pack
        self.case_endings = profile.case_endings
        self.lemma = lru_cache(100_000)(self.lemma)  # type: ignore[method-assign]

    def __call__(self, batch: Batch) -> Parse:
        guesses = Guesses(batch, self._pack.labels)
        if len(batch):
            forms, places = distinct(batch.forms)
            inputs, rows = self._lexicon.inputs(forms), np.array(places)
            for words in _groups(guesses.firsts, guesses.sizes):
                guesses.add(words, *self._session.run(None, {"words": inputs[rows[words]]}))
        return guesses.parse(self, "fast")

    def lemma(self, form: str, tag: str) -> str:
        lexicon = self._lexicon
        return lemma_of(fold(form), tag, lexicon.endings, lexicon.vocabulary.restored)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._pack, self._profile.expansions)

    @cached_property
    def _session(self) -> Any:
        return start_session(self._pack.data("network.onnx"))


def _groups(firsts: NDArray[np.int64], sizes: NDArray[np.int64]) -> Iterator[NDArray[np.int64]]:
    """The places of words, as [window, word]. With no padding, company changes no result."""
    for size in set(sizes.tolist()):
        words = firsts[sizes == size, None] + np.arange(size)
        for start in range(0, len(words), _GROUP):
            yield words[start : start + _GROUP]
