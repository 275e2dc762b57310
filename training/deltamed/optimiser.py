"""Muon for the convolutions and Adam for the rest."""

import torch
from torch import Tensor

from .network import DeltaMed

PEAK_RATE = 4e-3
MOMENTUM = 0.9
WEIGHT_DECAY = 0.04


def orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps that bring every singular value near 1."""
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Optimiser:
    """PyTorch's own Muon takes only matrices, not convolution kernels."""

    def __init__(self, network: DeltaMed, steps: int) -> None:
        self.steps = steps
        self.kernels = [m.weight for m in network.modules() if isinstance(m, torch.nn.Conv3d)]
        self.momenta = [torch.zeros_like(kernel) for kernel in self.kernels]
        others = [p for p in network.parameters() if all(p is not kernel for kernel in self.kernels)]
        self.adam = torch.optim.Adam(others, fused=True)

    def step(self, step: int) -> None:
        rate = PEAK_RATE * min(step / 30, 1, (1.01 - step / self.steps) / 0.8)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for kernel, momentum in zip(self.kernels, self.momenta, strict=True):
                momentum.lerp_(kernel.grad, 1 - MOMENTUM)
                update = orthogonalised(kernel.grad.lerp(momentum, MOMENTUM).flatten(1))
                # Scaled to the size of a typical Adam step, so that one rate serves both.
                size = 0.2 * max(update.shape) ** 0.5
                kernel.mul_(1 - rate * WEIGHT_DECAY).sub_(update.view(kernel.shape), alpha=rate * size)
