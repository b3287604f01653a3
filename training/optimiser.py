"""Adam in the eigenbasis of each layer's inputs (one-sided SOAP, Vyas et al. 2024).

A step costs a tenth more than Adam's, and far fewer steps are needed, which is what
counts on a CPU.
"""

from collections.abc import Iterable

import torch

REFRESH = 25  # steps between two eigendecompositions


class RotatedAdam(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[torch.nn.Parameter], lr: float, decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                weight.mul_(1 - group["lr"] * group["decay"])
                weight.sub_(self._direction(weight), alpha=group["lr"])

    def _direction(self, weight: torch.nn.Parameter) -> torch.Tensor:
        state, gradient = self.state[weight], weight.grad
        if not state:
            basis = torch.eye(weight.shape[1])
            state.update(steps=0, basis=basis, covariance=basis * 1e-12)
            state.update(mean=torch.zeros_like(weight), square=torch.zeros_like(weight))
        steps = state["steps"] = state["steps"] + 1
        if steps % 2:
            state["covariance"].addmm_(gradient.T, gradient, beta=0.96, alpha=0.04)
        if steps % REFRESH == 1 or steps < 6:
            basis = torch.linalg.eigh(state["covariance"])[1]
            change = state["basis"].T @ basis
            state.update(
                basis=basis, mean=state["mean"] @ change, square=state["square"] @ change**2
            )
        rotated = gradient @ state["basis"]
        state["mean"].lerp_(rotated, 0.1)
        state["square"].lerp_(rotated * rotated, 0.02)
        spread = (state["square"] / (1 - 0.98**steps)).sqrt_().add_(1e-9)
        return (state["mean"] / spread) @ state["basis"].T / (1 - 0.9**steps)
