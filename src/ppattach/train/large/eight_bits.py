"""A linear layer in 8 bits, for labelling text on a processor that has no bfloat16."""

import torch
from torch import Tensor, nn

_LARGEST = 127
_TINY = 1e-6


class EightBitLinear(nn.Module):
    """It only infers. Each row of the input and of the weights has a scale of its own.

    A few channels of RoBERTa's states are huge, and would leave the rest few levels. So the first
    batch settles how far each channel is shrunk, and the weights grow to match.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self._weight, self._bias = layer.weight.detach(), layer.bias.detach()
        self._sizes: Tensor | None = None

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, -2)
        if self._sizes is None:
            self._sizes = rows.abs().amax(0).clamp(min=1).sqrt()
            self._weight, self._steps = _rounded(self._weight * self._sizes)
        levels, steps = _rounded(rows / self._sizes)
        products = torch._int_mm(levels, self._weight.T).float().mul_(steps)
        torch.addcmul(self._bias, products, self._steps.T, out=products)
        return products.view(*states.shape[:-1], -1)


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Levels, and the step of each row. It overwrites the rows."""
    steps = torch.maximum(rows.amax(1), -rows.amin(1)).clamp(min=_TINY)[:, None] / _LARGEST
    return rows.div_(steps).round_().to(torch.int8), steps
