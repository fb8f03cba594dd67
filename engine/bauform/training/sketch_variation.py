"""Other ways in which a hand could have drawn the same sketches. Points are (sketches, points, x and y)."""

import math

import torch
from torch import Tensor
from torch.nn.functional import pad

_TURN, _SHEAR, _WARP, _TREMBLE = 0.15, 0.16, 0.065, 0.01
_STROKE_SHIFT, _STROKE_SHEAR, _LEFT_OUT = 0.045, 0.15, 0.15
_ERASED = 0.3


def _normal(like: Tensor, *shape: int) -> Tensor:
    return torch.randn(len(like), *shape, device=like.device)


def _uniform(like: Tensor, *shape: int) -> Tensor:
    return torch.rand(len(like), *shape, device=like.device)


def varied(points: Tensor, is_down: Tensor) -> tuple[Tensor, Tensor]:
    strength = 0.3 + 1.2 * _uniform(points, 1, 1)
    points, is_down = _strokes_varied(2 * points - 1, is_down, strength)
    points = points + strength * (_WARP * _waves(points, 1.8) + _TREMBLE * _waves(points, 9))
    turn = _TURN * _normal(points, 1, 1) * torch.cat((-points[..., 1:], points[..., :1]), dim=-1)
    points = points + strength * (
        turn + _SHEAR * _sheared(points, _normal(points, 1, 4) * points.new_tensor((1, 0.6, 0.6, 1)))
    )
    return points * pad(_normal(points, 1, 1).sign(), (0, 1), value=1.0), is_down


def jolted(points: Tensor) -> Tensor:
    return points * (0.88 + 0.17 * _uniform(points, 1, 2)) + 0.025 * _normal(points, 1, 2)


def spliced(maps: Tensor, others: Tensor) -> Tensor:
    """Each is one drawing on one side of a random line, and another on the other side."""
    angles = 2 * math.pi * _uniform(maps, 1, 1, 1)
    across, down = _places(maps)
    sides = angles.cos() * across + angles.sin() * down + 0.8 * _uniform(maps, 1, 1, 1) - 0.4
    return torch.lerp(maps, others, torch.sigmoid(12 * sides))


def partly_erased(maps: Tensor) -> Tensor:
    across, down = (each - 1.8 * _uniform(maps, 1, 1, 1) + 0.9 for each in _places(maps))
    radii = (0.2 + 0.4 * _uniform(maps, 1, 1, 1)) * (_uniform(maps, 1, 1, 1) < _ERASED)
    return maps * (torch.hypot(across, down) >= radii)


def _places(maps: Tensor) -> tuple[Tensor, Tensor]:
    across = torch.linspace(-1, 1, maps.shape[-1], device=maps.device)
    return across, across[:, None]


def _sheared(points: Tensor, matrices: Tensor) -> Tensor:
    return points[..., :1] * matrices[..., :2] + points[..., 1:] * matrices[..., 2:]


def _waves(points: Tensor, frequency: float) -> Tensor:
    phases = points @ (frequency * _normal(points, 2, 4)) + 2 * math.pi * _uniform(points, 1, 4)
    return phases.sin() @ _normal(points, 4, 2)


def _strokes_varied(points: Tensor, is_down: Tensor, strength: Tensor) -> tuple[Tensor, Tensor]:
    """Each stroke moves by itself, the small ones most, and a small one may be left out."""
    count = points.shape[1]
    strokes = pad((1 - is_down).cumsum(dim=1), (1, 0)).long()[..., None]
    counted = pad(points, (0, 1), value=1.0)
    totals = torch.zeros_like(counted).scatter_add(1, strokes.expand_as(counted), counted)
    totals = totals.gather(1, strokes.expand_as(counted))
    centers, smallness = totals[..., :2] / totals[..., 2:], 1 - totals[..., 2:] / count
    noise = _normal(points, count // 4, 6).gather(1, strokes.expand(-1, -1, 6))
    moves = _STROKE_SHIFT * noise[..., :2] + _STROKE_SHEAR * _sheared(points - centers, noise[..., 2:])
    luck = _uniform(points, count // 4, 1).gather(1, strokes)
    is_kept = (luck > _LEFT_OUT * strength) | (smallness < 0.85)
    # With every stroke left out there would be nothing to see.
    is_kept |= strokes == 0
    return points + strength * smallness * moves, is_down * is_kept[:, 1:, 0]
