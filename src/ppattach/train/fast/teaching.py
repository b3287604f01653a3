"""The large model labels raw text for the small network to learn from."""

import logging
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch

from ppattach.errors import PpattachError
from ppattach.packs.model import LARGE, find_model
from ppattach.packs.profile import Profile
from ppattach.streams import batched
from ppattach.train.batches import by_length
from ppattach.train.examples import KINDS, Example
from ppattach.train.large.network import LargeNetwork
from ppattach.train.large.restoring import restored
from ppattach.train.targets import targets
from ppattach.train.tuning import device_of

logger = logging.getLogger(__name__)
_CHUNK_WORDS = 25_000  # in one file, so that a killed run loses little
_BATCH_SIZE = 800
_OPTIONS = 4

Labels = dict[str, Any]  # arrays, each with a row for each word of a chunk


class Teacher:
    """It keeps its labels in files named by a hash of their text, so none is made twice."""

    def __init__(self, profile: Profile, name: str | Path, folder: Path) -> None:
        part = find_model(profile, name).large
        if part is None:
            raise PpattachError(f"the teacher '{name}' is not a large model; use '{LARGE}'")
        self._profile, self._part, self._folder = profile, part, folder
        folder.mkdir(parents=True, exist_ok=True)

    def taught(self, texts: Iterable[Iterable[Example]], temperature: float) -> Iterator[Example]:
        """The examples of each text, which get the teacher's trees as they are asked for."""
        words = 0
        for chunk in (chunk for text in texts for chunk in batched(text, len, _CHUNK_WORDS)):
            words += sum(map(len, chunk))
            if not (path := self._path(chunk)).exists():
                np.savez(draft := path.with_suffix(".draft.npz"), **self._labels(chunk))
                draft.replace(path)
                logger.info("labels: the large model has read %s words", f"{words:,}")
            with np.load(path) as labels:
                self._fill(chunk, dict(labels), temperature)
            yield from chunk

    def _path(self, chunk: list[Example]) -> Path:
        words = [(example.forms, example.starts, example.ends) for example in chunk]
        key = orjson.dumps([self._part.manifest["checksums"]["tensors.npz"], words])
        return self._folder / f"{sha256(key).hexdigest()[:16]}.npz"

    @cached_property
    def _network(self) -> LargeNetwork:
        return restored(self._part)

    @torch.inference_mode()
    def _labels(self, chunk: list[Example]) -> Labels:
        network, sizes = self._network, np.array(list(map(len, chunk)))
        firsts = dict(zip(map(id, chunk), sizes.cumsum() - sizes, strict=True))
        heads = np.zeros((sizes.sum(), _OPTIONS), np.int16)
        chances = np.zeros((sizes.sum(), _OPTIONS), np.float16)
        labels = np.zeros((sizes.sum(), len(KINDS)), np.int16)
        for batch in by_length(chunk, network.length, _BATCH_SIZE):
            wanted = targets(batch, network.inventory, device_of(network))
            scores = network(batch, wanted)
            rows = np.concatenate([firsts[id(e)] + np.arange(len(e)) for e in batch])
            best = scores.arcs[wanted.present].exp().topk(min(_OPTIONS, scores.arcs.shape[2]))
            kept = slice(best.values.shape[1])
            heads[rows, kept], chances[rows, kept] = best.indices.cpu(), best.values.cpu()
            found = [kind[wanted.present].argmax(-1) for kind in scores.labels]
            labels[rows] = torch.stack(found, -1).cpu()
        return {"heads": heads, "chances": chances, "labels": labels}

    def _fill(self, chunk: list[Example], labels: Labels, temperature: float) -> None:
        chances = labels["chances"].astype(np.float32) ** (1 / temperature)
        chances /= chances.sum(1, keepdims=True)
        heads = labels["heads"] * (chances > 0)  # a short sentence's last options are padding
        columns = {
            kind: np.array(self._part.labels[kind], object)[found].tolist()
            for kind, found in zip(KINDS, labels["labels"].T, strict=True)
        }
        first = 0
        for example in chunk:
            words, first = slice(first, first + len(example)), first + len(example)
            example.heads, example.chances = heads[words], chances[words]
            example.labels = {kind: column[words] for kind, column in columns.items()}
            example.mark_phrases(self._profile.head_final)
