"""Finds work for idle slots. A shape that is hidden, or has the color beneath it, gets no gradient and stays so."""

import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d, one_hot, smooth_l1_loss

from bauform.training.architecture import Slots
from bauform.training.examples import pixel_centers
from bauform.training.losses import errors_of
from bauform.training.rendering import Renderer, drawn

_IDLE = 0.04
"""A slot is idle if the picture's error would grow by less than this share without it."""
_NEWBORN_SIZE, _SIGHT, _ELBOW_ROOM = 0.09, 0.35, 0.16


def idleness(slots: Slots, present: Tensor, pictures: Tensor, grounds: Tensor, render: Renderer) -> Tensor:
    """A loss that draws each idle slot to a place that is still wrong, small and in the picture's color there."""
    count, side = slots.logits.shape[1], pictures.shape[-1]
    with torch.no_grad():
        # Each picture once without each slot, and once whole.
        present = (present * (1 - torch.eye(count + 1, count, device=pictures.device))).repeat(len(pictures), 1)
        copies = Slots(*(each.repeat_interleave(count + 1, dim=0) for each in slots))
        weights = one_hot(copies.logits.argmax(dim=-1), copies.logits.shape[-1]) * present[..., None]
        renders = drawn(copies, weights, True, grounds.repeat_interleave(count + 1, dim=0), side, render)
        misses = renders.unflatten(0, (-1, count + 1)) - pictures[:, None]
        errors = errors_of(misses)
        is_idle = errors[:, :-1] < (1 + _IDLE) * errors[:, -1:]
        need = (
            avg_pool2d(misses[:, -1], 3, 1, 1).square().sum(dim=1) * misses[:, -1].square().sum(dim=1) * pictures[:, 3]
        )
        grid = pixel_centers(side, pictures.device)
        need, chosen = need.flatten(1), []
        for slot in range(count):
            chosen.append((need * _around(slots.poses[:, slot, 2], grid, _SIGHT)).argmax(dim=1))
            need = need * (1 - is_idle[:, slot, None] * _around(grid[chosen[-1]], grid, _ELBOW_ROOM))
        pixels = torch.stack(chosen, dim=1)
        found = pictures.flatten(2).gather(2, pixels[:, None].expand(-1, 4, -1)).transpose(1, 2)
        colors = found[..., :3] / found[..., 3:].clamp(min=1e-3)
        wanted = torch.cat((grid[pixels], colors / 2, torch.full_like(colors[..., :2], _NEWBORN_SIZE)), dim=-1)
    own = torch.cat((slots.poses[:, :, 2], slots.colors / 2, slots.poses[:, :, :2].norm(dim=-1)), dim=-1)
    strays = smooth_l1_loss(own, wanted, reduction="none", beta=0.1).sum(dim=-1) + slots.offsets.square().flatten(
        2
    ).mean(dim=-1)
    return (strays * is_idle).mean()


def _around(centers: Tensor, grid: Tensor, reach: float) -> Tensor:
    return 1 / (1 + (torch.cdist(centers, grid) / reach) ** 4)
