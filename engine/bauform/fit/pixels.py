"""Small operations on pictures whose channels are interleaved: (height, width, 4)."""

import math

import cv2
import numpy as np

from bauform.raster.jit import Plane

EDGE_STEP = 0.12


def planes_of(channels: Plane) -> Plane:
    """As the kernels want it: (4, height, width)."""
    return np.ascontiguousarray(channels.transpose(2, 0, 1))


def squared(channels: Plane) -> Plane:
    return np.asarray(cv2.transform(channels * channels, np.ones((1, 4), np.float32)), np.float32)


def calmness(channels: Plane) -> Plane:
    """1 amid even color, falling toward 0.05 on edges."""
    spread = cv2.morphologyEx(channels, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    return np.asarray(0.05 + 0.95 / (1 + squared(spread) / EDGE_STEP**2), np.float32)


def shrunk(image: Plane, scale: float) -> Plane:
    """Scaled by exactly `scale` along both axes, so that circles stay round."""
    if scale >= 1:
        return image
    short = [max(math.ceil(1 / scale) - side, 0) for side in image.shape[:2]]
    padded = cv2.copyMakeBorder(image, 0, short[0], 0, short[1], cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(padded, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.float32)
