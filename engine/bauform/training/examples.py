"""The pictures to learn from, in batches, under random perspective."""

from collections.abc import Iterable

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import grid_sample, pad

from bauform.network.slots import SIDE, framed
from bauform.shapes.picture import Picture

_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


def random_perspective(random: np.random.Generator, strength: float) -> np.ndarray:
    """Pulls each corner of the square inward, by up to `strength` of half its side. Maps the result to the picture."""
    pulled = _SQUARE * (1 - strength * random.random((4, 2), np.float32))
    return cv2.getPerspectiveTransform(pulled, _SQUARE)


def pixel_centers(side: int, device: torch.device) -> Tensor:
    """Row by row, between -1 and 1."""
    across = (2 * torch.arange(side, device=device) + 1) / side - 1
    return torch.stack(torch.meshgrid(across, across, indexing="xy"), dim=-1).flatten(0, 1)


class Examples:
    """Kept at twice the network's size, so that a warp blurs nothing."""

    def __init__(self, pictures: Iterable[Picture], device: torch.device) -> None:
        frames = [
            ((255 * planes).round().astype(np.uint8), ground)
            for planes, ground in (framed(each, 2 * SIDE) for each in pictures)
        ]
        self._planes, self._grounds = (
            torch.from_numpy(np.array(each)).to(device) for each in zip(*frames, strict=True)
        )

    def __len__(self) -> int:
        return len(self._planes)

    def batch(
        self, indices: np.ndarray, side: int, random: np.random.Generator | None = None, strength: float = 0
    ) -> tuple[Tensor, Tensor]:
        """Pictures and their grounds. With `random`, three in four are warped."""
        chosen = torch.as_tensor(indices, device=self._planes.device)
        pictures, grounds = self._planes[chosen] / 255, self._grounds[chosen]
        warps = [
            random_perspective(random, strength * (random.random() < 0.75)).T if random else np.eye(3) for _ in indices
        ]
        places = pad(pixel_centers(side, pictures.device), (0, 1), value=1.0) @ torch.tensor(
            np.array(warps), dtype=torch.float32, device=pictures.device
        )
        places = (places[..., :2] / places[..., 2:]).unflatten(1, (side, side))
        beneath = grounds[..., None, None]
        return grid_sample(pictures.sub_(beneath), places, align_corners=False).add_(beneath), grounds
