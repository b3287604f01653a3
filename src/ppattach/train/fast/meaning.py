"""Scores each head for a phrase by their words alone, with no sight of where they stand.

Word order settles most attachments, so the rest of the network learns little of what words mean
for each other. This part has no such shortcut, and a task of its own: see `loss.py`.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

INPUT_LIMIT = 4.0  # of a value that 8-bit layers read
_SCALE = 0.125  # keeps the first scores small


class Meaning(nn.Module):
    def __init__(self, inputs: int, width: int, size: int) -> None:
        super().__init__()
        self.gates = nn.Linear(width, 2)
        self.phrase = nn.Linear(2 * inputs, size)
        self.wish = nn.Linear(size, inputs)

    def forward(self, words: Tensor, states: Tensor, chances: Tensor) -> tuple[Tensor, Tensor]:
        """For each word, the kind of head that it wishes for, and how much that should count.

        `chances` are those of heads by word order. They find a noun's marker and its modifiers.
        """
        telling, weight = self.gates(states).sigmoid().split(1, -1)
        below = (chances * telling).transpose(1, 2) @ words
        phrases = torch.cat([words, below.clamp(-INPUT_LIMIT, INPUT_LIMIT)], -1)
        wishes = self.wish(functional.relu6(self.phrase(phrases)))
        return wishes * _SCALE, weight * 2
