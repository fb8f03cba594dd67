"""Between colors and the kernels' inks, and the inks that a picture is made of."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.raster.ink import ALPHA, HIDES, OPAQUE
from bauform.raster.jit import Floats, Plane
from bauform.shapes.paint import Color, Hole

HOLE = np.array([0.0, 0.0, 0.0, 0.0, 1.0])
ANY_INK = np.empty((0, 5))
SAME_INK = 0.045
"""Colors nearer than this are one ink: it is about what compression noise spreads one over."""

_MOST_INKS = 32
_CHANNELS = np.array([[1, 0, 0, -0.5], [0, 1, 0, -0.5], [0, 0, 1, -0.5], [0, 0, 0, OPAQUE]], np.float32)


def channels_of(pixels: NDArray[np.uint8]) -> Plane:
    """RGBA bytes as the kernels' channels, still interleaved."""
    premultiplied = cv2.cvtColor(pixels, cv2.COLOR_RGBA2mRGBA).astype(np.float32)
    return np.asarray(cv2.transform(premultiplied, _CHANNELS / 255), np.float32)


def ink_of(paint: Color | Hole) -> Floats:
    if isinstance(paint, Hole):
        return HOLE
    return np.array([paint.red - 0.5, paint.green - 0.5, paint.blue - 0.5, OPAQUE, 1.0]) * paint.opacity


def is_hole(ink: Floats) -> bool:
    return bool(ink[ALPHA] == 0)


def color_of(ink: Floats) -> Color:
    red, green, blue = np.round(np.clip(ink[:3] / ink[HIDES] + 0.5, 0, 1) * 255) / 255
    return Color(float(red), float(green), float(blue), round(float(ink[HIDES]), 3))


def solid_ink(pixel: Floats | Plane) -> Floats:
    """The opaque ink of a pixel's color, or a hole where the pixel is nearly clear."""
    alpha = float(pixel[ALPHA]) / OPAQUE
    return HOLE if alpha < 0.15 else np.array([*(pixel[:3] / alpha).clip(-0.5, 0.5), OPAQUE, 1.0])


def common_pixels(pixels: Plane, within: float = SAME_INK * 1.15) -> tuple[Floats, Floats]:
    """The most frequent values among (count, 4) pixels, commonest first, and the share that each has."""
    rest = pixels[:: max(len(pixels) // 4000, 1) | 1].astype(float)
    found: list[Floats] = []
    total, shares = len(rest), []
    cells = np.round(rest * 20).astype(int) @ np.array([1, 32, 32**2, 32**3])
    cell = np.unique(cells, return_inverse=True)[1]
    while len(rest) and len(found) < _MOST_INKS:
        center = np.median(rest[cell == np.bincount(cell).argmax()], axis=0)
        away = rest - center
        near = np.einsum("ij,ij->i", away, away) < within**2
        if near.sum() < min(4, total):
            break
        found.append(np.median(rest[near], axis=0))
        shares.append(near.sum() / total)
        rest, cell = rest[~near], cell[~near]
    return np.array(found).reshape(-1, 4), np.array(shares)
