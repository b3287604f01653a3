"""A frozen pretrained encoder that gives one vector for each word."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from ppattach.records.sentence import Sentence

BATCH_PIECES = 600
MAX_PIECES = 500


class SmoothedLinear(torch.nn.Module):
    """An int8 layer. RoBERTa has a few huge input channels, which are scaled down first."""

    def __init__(self, layer: torch.nn.Linear, peaks: torch.Tensor) -> None:
        super().__init__()
        scale = (peaks / peaks.median()).clamp(min=1) ** 0.8
        layer.weight.data *= scale
        self.shrink = 1 / scale
        config = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        self.layer = torch.ao.quantization.quantize_dynamic(torch.nn.Sequential(layer), config)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.layer(x * self.shrink)


class Encoder:
    def __init__(self, name: str, layers: int | None = None, averaged: int = 1) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name, add_pooling_layer=False).eval()
        self.model.encoder.layer = self.model.encoder.layer[:layers]
        self.averaged = averaged

    def quantise(self, sample: list[Sentence]) -> None:
        """Switch to int8, twice as fast, with scales taken from the sample."""
        peaks: dict[torch.nn.Module, torch.Tensor] = {}

        def record(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> None:
            peak = inputs[0].abs().amax(dim=(0, 1))
            peaks[layer] = torch.maximum(peaks.get(layer, peak), peak)

        layers = {n: m for n, m in self.model.named_modules() if isinstance(m, torch.nn.Linear)}
        hooks = [layer.register_forward_pre_hook(record) for layer in layers.values()]
        self.encode(sample)
        for hook in hooks:
            hook.remove()
        for name, layer in layers.items():
            self.model.set_submodule(name, SmoothedLinear(layer, peaks[layer]))

    def encode(self, sentences: list[Sentence]) -> np.ndarray:
        """The vectors of all the words, sentence after sentence."""
        texts = [sentence.text for sentence in sentences]
        pieces = self.tokenizer(
            texts, return_offsets_mapping=True, truncation=True, max_length=MAX_PIECES
        )
        ids, offsets = pieces["input_ids"], pieces["offset_mapping"]
        vectors = [np.empty(0)] * len(sentences)
        for batch in _batches([len(row) for row in ids]):
            for index, states in zip(batch, self._states([ids[i] for i in batch]), strict=True):
                pooling = _pooling(sentences[index], np.array(offsets[index]))
                vectors[index] = (pooling @ states[: pooling.shape[1]]).astype(np.float16)
        return np.concatenate(vectors)

    @torch.no_grad()
    def _states(self, ids: list[list[int]]) -> np.ndarray:
        batch = self.tokenizer.pad({"input_ids": ids}, return_tensors="pt")
        states = self.model(**batch, output_hidden_states=True).hidden_states
        return torch.stack(states[-self.averaged :]).mean(0).numpy()


def _batches(lengths: list[int]) -> list[list[int]]:
    batches: list[list[int]] = [[]]
    for index in np.argsort(lengths):
        if len(batches[-1]) * lengths[index] > BATCH_PIECES:
            batches.append([])
        batches[-1].append(int(index))
    return batches


def _pooling(sentence: Sentence, offsets: np.ndarray) -> np.ndarray:
    """Weights that average, for each word, the pieces that overlap it."""
    starts, ends = np.array(sentence.starts)[:, None], np.array(sentence.ends)[:, None]
    overlap = ((offsets[:, 0] < ends) & (offsets[:, 1] > starts)).astype(np.float32)
    return overlap / np.maximum(overlap.sum(1, keepdims=True), 1)
