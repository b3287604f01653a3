"""A pretrained encoder with low-rank adapters, under the scorer."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import peft
import torch
import transformers
from torch import Tensor, nn

from ppattach.errors import PpattachError
from ppattach.packs.encoder import TOKENIZER
from ppattach.parsing.pieces import PieceReader
from ppattach.train.examples import Example
from ppattach.train.large.settings import Design
from ppattach.train.precision import fast_type, quick_arithmetic
from ppattach.train.scorer import Network, Scorer, Scores
from ppattach.train.targets import Inventory, Targets, padded


class LargeNetwork(Network):
    def __init__(self, folder: Path, design: Design, inventory: Inventory) -> None:
        super().__init__()
        self.inventory, self.pieces = inventory, PieceReader(folder / TOKENIZER)
        self.encoder = _adapted(load_encoder(folder, design.layers, fast_type()), design)
        self.head = Head(self.encoder.config.hidden_size, design, inventory)

    def length(self, example: Example) -> int:
        return len(self.pieces(example.forms, example.starts, example.ends).ids)

    def forward(self, examples: Sequence[Example], wanted: Targets) -> Scores:
        device = wanted.heads.device
        pieces = [self.pieces(e.forms, e.starts, e.ends) for e in examples]
        ids = padded([found.ids for found in pieces], self.encoder.config.pad_token_id)
        mask = padded([np.ones_like(found.ids) for found in pieces])
        with quick_arithmetic(device):
            output = self.encoder(ids.to(device), mask.to(device), output_hidden_states=True)
        pooling = padded([found.pooling for found in pieces]).to(device)
        scores: Scores = self.head(output.hidden_states, pooling, wanted.styles, wanted.present)
        return scores


class Head(nn.Module):
    """From the encoder's layers to scores."""

    def __init__(self, width: int, design: Design, inventory: Inventory) -> None:
        super().__init__()
        self.mix = nn.Parameter(torch.zeros(design.mixed_layers))
        self.norm = nn.LayerNorm(width)
        self.style_embeddings = nn.Embedding(len(inventory.styles), width)
        nn.init.zeros_(self.style_embeddings.weight)
        self.dropout = nn.Dropout(design.dropout)
        self.scorer = Scorer(width, design.arc_size, design.relation_size, inventory)

    def forward(
        self,
        layers: Sequence[Tensor],
        pooling: Tensor,
        styles: Tensor,
        present: Tensor | None = None,
    ) -> Scores:
        shares = self.mix.softmax(0)
        mixed = sum(
            share * layer.float()
            for share, layer in zip(shares, layers[-len(shares) :], strict=True)
        )
        states = self.dropout(self.norm(pooling @ mixed) + self.style_embeddings(styles)[:, None])
        scores: Scores = self.scorer(states, present)
        return scores


def load_encoder(
    folder: Path, layers: int | None, kind: torch.dtype
) -> transformers.PreTrainedModel:
    """Its first layers, or with None all of them."""
    transformers.logging.set_verbosity_error()  # it would list the layers that are left out
    transformers.logging.disable_progress_bar()
    depth = transformers.AutoConfig.from_pretrained(folder).num_hidden_layers
    if layers and depth < layers:
        raise PpattachError(f"the encoder has only {depth} layers; lower the recipe's")
    encoder: transformers.PreTrainedModel = transformers.AutoModel.from_pretrained(
        folder,
        num_hidden_layers=layers or depth,
        add_pooling_layer=False,
        dtype=kind,
        # On a processor, dropout and fused attention each cost a fifth of the speed.
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
    )
    return encoder


def _adapted(encoder: transformers.PreTrainedModel, design: Design) -> transformers.PreTrainedModel:
    config = peft.LoraConfig(
        r=design.rank,
        lora_alpha=design.rank,
        target_modules=["query", "key", "value", "dense"],
    )
    peft.inject_adapter_in_model(config, encoder)
    peft.cast_mixed_precision_params(encoder, encoder.dtype)  # the adapters learn in float32
    return encoder
