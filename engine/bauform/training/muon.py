"""Muon, after Jordan et al.: momentum whose update is made orthogonal. It learns from far fewer sketches than Adam.

torch's own takes no convolutions, and works in bfloat16, which most CPUs only emulate.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from bauform.training.devices import is_quick_in_bfloat

_MOMENTUM, _ROUNDS = 0.9, 4
_LINEAR, _CUBIC, _QUINTIC = 3.4445, -4.775, 2.0315


class Muon:
    def __init__(self, kernels: Sequence[Tensor], decay: float) -> None:
        self._kernels, self._decay = kernels, decay
        self._momenta = [torch.zeros_like(each) for each in kernels]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            assert kernel.grad is not None
            ahead = kernel.grad.lerp(momentum.lerp_(kernel.grad, 1 - _MOMENTUM), _MOMENTUM)
            kernel.mul_(1 - rate * self._decay).sub_(orthogonal(ahead.flatten(1)).reshape(kernel.shape), alpha=rate)


def orthogonal(matrix: Tensor) -> Tensor:
    """With its singular values brought near 1, by the iteration of Newton and Schulz."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-12)).to(torch.bfloat16 if is_quick_in_bfloat(matrix) else matrix.dtype)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        matrix = _LINEAR * matrix + (_CUBIC * gram + _QUINTIC * gram @ gram) @ matrix
    return matrix
