"""Makes the 8-bit network's result for a sentence independent of the rest of its batch.

onnxruntime scales each 8-bit input by its extremes over the whole batch. So every such input
gets two more channels, which nothing reads and which always hold the extremes.
"""

import torch
from torch import Tensor

from ppattach.train.fast.meaning import INPUT_LIMIT
from ppattach.train.fast.network import Body

_OPEN = 60  # a gate's bias that saturates it


def pinned_inputs(words: Tensor) -> Tensor:
    ends = torch.tensor([-INPUT_LIMIT, INPUT_LIMIT]).expand(*words.shape[:2], 2)
    return torch.cat([words.clamp(-INPUT_LIMIT, INPUT_LIMIT), ends], -1)


@torch.no_grad()
def pinned(body: Body) -> Body:
    """The same body with two more LSTM units, which count up and down as fast as any can.

    Of two more units that read a phrase, one stays at the bottom and one at the top.
    """
    wider = {name: getattr(body.design, name) + 2 for name in ("hidden_size", "meaning_size")}
    design = body.design.model_copy(update=wider)
    wide = Body(body.inputs + 2, design, body.inventory)
    targets = wide.state_dict()
    for name, weight in body.state_dict().items():
        target = targets[name].zero_()
        places = map(_old_places, weight.shape, target.shape)
        target[torch.meshgrid(*places, indexing="ij")] = weight.cpu()
        if "bias_ih" in name:
            gates = target.view(4, -1)
            gates[:, -2:], gates[2, -1] = _OPEN, -_OPEN
    wide.meaning.phrase.bias[-1] = _OPEN
    return wide


def _old_places(old: int, new: int) -> Tensor:
    """Two new places follow the old ones in each gate, each direction or the input."""
    parts = (new - old) // 2
    return torch.arange(old) + (torch.arange(old) * parts // old) * 2
