"""The parser of the large model, which can take a first reading into account."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from threading import Lock
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from ppattach.packs.encoder import WEIGHTS
from ppattach.packs.large import LargePack
from ppattach.packs.profile import Profile
from ppattach.parsing.guesses import Guesses
from ppattach.parsing.large_network import LargeNetwork
from ppattach.parsing.parser import Parser
from ppattach.records.batch import Batch
from ppattach.records.parse import ROOT, Parse

_LOADED: WeakValueDictionary[str, LargeNetwork] = WeakValueDictionary()
_LOADING = Lock()


class LargeParser(Parser):
    """The encoder is fetched at once, and loaded when it is first needed."""

    def __init__(self, profile: Profile, pack: LargePack, lemma: Callable[[str, str], str]) -> None:
        self.case_endings = profile.case_endings
        self.pack, self._folder = pack, pack.encoder.folder()
        self._lemma = lru_cache(100_000)(lemma)

    def __call__(self, batch: Batch, first: Parse | None = None) -> Parse:
        """`first` is another parser's reading of the batch, whose chances are mixed with ours."""
        guesses = Guesses(batch, self.pack.labels)
        for start, size in zip(guesses.firsts.tolist(), guesses.sizes.tolist(), strict=True):
            words = slice(start, start + size)
            chances, labels = self._network(
                batch.forms[words], batch.starts[words], batch.ends[words]
            )
            if first is not None:
                chances += (1 - self.pack.share) * (_chances(first, words) - chances)
            guesses.add(np.arange(start, start + size)[None], chances, labels)
        return guesses.parse(self, "large")

    def lemma(self, form: str, tag: str) -> str:
        return self._lemma(form, tag)

    @cached_property
    def _network(self) -> LargeNetwork:
        """Shared with the other languages of this part, for as long as any of them needs it."""
        key = repr((self.pack.manifest, self._folder, (self._folder / WEIGHTS).stat().st_mtime_ns))
        with _LOADING:
            network = _LOADED[key] = _LOADED.get(key) or LargeNetwork(self.pack, self._folder)
        return network


def _chances(parse: Parse, window: slice) -> NDArray[np.float32]:
    """The parse's options as a network gives them: [word, head], with the root on the diagonal."""
    options = parse.options[window]
    words = np.arange(len(options))[:, None]
    chances = np.zeros((len(options), len(options)), np.float32)
    heads = np.where(options == ROOT, words, options - window.start)
    np.add.at(chances, (words, heads), parse.chances[window])
    return chances
