"""A bitmap, ready to be fitted."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: NDArray[np.uint8]
    """(rows, columns, 4): RGBA, not premultiplied."""
    width: int
    height: int
    reduction: int = 1
    """How many pixels of the original lie along one of `pixels`; large bitmaps are read smaller."""
    noise: float = 0.0
    """How far compression may have moved a color, as a share of its range."""


def premultiplied_with_ground(picture: Picture) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """The ground is the commonest color of the border, from 0 to 1, and either opaque or clear."""
    import cv2

    pixels = cv2.cvtColor(picture.pixels, cv2.COLOR_RGBA2mRGBA)
    border = border_of(pixels)
    bins = np.ascontiguousarray(border >> 4).view(np.uint32)[:, 0]
    found, counts = np.unique(bins, return_counts=True)
    ground = np.median(border[bins == found[counts.argmax()]], axis=0).astype(np.float32) / 255
    return pixels, (ground / ground[3] if ground[3] > 0.5 else 0 * ground).astype(np.float32)


def border_of(channels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate((channels[0], channels[-1], channels[:, 0], channels[:, -1]))
