"""Makes the int8 network's result for a sentence independent of the rest of its batch.

onnxruntime scales each int8 input by its extremes over the whole batch. So every such input
gets two more channels, which nothing reads and which always hold the extremes.
"""

import torch
from torch import Tensor

from training.model import Parser

INPUT_LIMIT = 4.0
_OPEN = 60  # a gate's bias that saturates it


def pinned_inputs(words: Tensor) -> Tensor:
    ends = torch.tensor([-INPUT_LIMIT, INPUT_LIMIT]).expand(*words.shape[:2], 2)
    return torch.cat([words.clamp(-INPUT_LIMIT, INPUT_LIMIT), ends], -1)


@torch.no_grad()
def pinned(parser: Parser) -> Parser:
    """The same parser with two more LSTM units, which count up and down as fast as any can."""
    inputs, hidden = parser.layers[0].input_size, parser.layers[0].hidden_size
    wide = Parser(inputs + 2, hidden + 2, len(parser.layers), 0)
    targets = wide.state_dict()
    for name, weight in parser.state_dict().items():
        target = targets[name].zero_()
        # The new places follow the old ones in each gate, each direction or the input.
        parts = [(new - old) // 2 for old, new in zip(weight.shape, target.shape, strict=True)]
        places = [
            torch.arange(old) + (torch.arange(old) * n // old) * 2
            for old, n in zip(weight.shape, parts, strict=True)
        ]
        target[torch.meshgrid(*places, indexing="ij")] = weight
        if "bias_ih" in name:
            gates = target.view(4, -1)
            gates[:, -2:], gates[2, -1] = _OPEN, -_OPEN
    return wide
