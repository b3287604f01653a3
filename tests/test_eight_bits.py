"""The teacher's layers in 8 bits, which only some processors use in the other tests."""

import pytest
import torch

from ppattach.train.large.eight_bits import EightBitLinear


@pytest.mark.parametrize("seed", range(3))
@torch.inference_mode()
def test_a_huge_channel_does_not_drown_the_others(seed):
    torch.manual_seed(seed)
    layer = torch.nn.Linear(64, 32)
    layer.weight[:, 7] /= 100
    quick = EightBitLinear(layer)
    for _ in range(2):  # the first batch settles the scales, and the second only uses them
        states = torch.randn(3, 9, 64)
        states[..., 7] += 100
        states[0, 0] = 0
        exact = layer(states)
        assert (quick(states) - exact).norm() < 0.05 * exact.norm()  # 0.2 with no shrinking
        assert torch.equal(layer(states), exact)
