"""What the network sees and what it says, in the terms that training and prediction share.

The picture is centered in a square that spans -1 to 1. A slot's pose maps a template into that square.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Contour, cubics, halved
from bauform.shapes.extent import extent_of
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color
from bauform.shapes.picture import Picture, premultiplied_with_ground
from bauform.shapes.points import as_points
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, RECTANGLE, SEMICIRCLE, TRIANGLE
from bauform.shapes.shape import Composition, Shape, Tags

Singles = NDArray[np.float32]

KINDS = (TRIANGLE, RECTANGLE, CIRCLE, SEMICIRCLE)
SIDE = 48
OUTPUTS = ("probabilities", "poses", "colors", "offsets")
_SEGMENTS = 4
_UNSEEN_OFFSET = 0.004


def _normalizer(kind: Kind) -> Affine:
    """To the area and center of the unit circle, so that a slot can change its kind and keep its pose."""
    center, _, area, _ = extent_of(kind.outline())
    scale = (np.pi / area) ** 0.5
    return Affine.similarity(scale, -scale * center)


def _four_segments(kind: Kind) -> Contour:
    (contour,) = kind.outline()
    while len(contour) < _SEGMENTS:
        contour = halved(contour, int(np.abs(cubics(contour)[:, 3] - contour[:, 0]).argmax()))
    return contour


TEMPLATES = np.array([_normalizer(kind).points(_four_segments(kind)) for kind in KINDS])
"""(kinds, segments, node and handles)"""


def framed(picture: Picture, side: int = SIDE) -> tuple[Singles, Singles]:
    """Premultiplied RGBA, (4, side, side); and its ground, which pads it."""
    pixels, ground = premultiplied_with_ground(picture)
    # Twice the size first, so that padding by an odd number of pixels costs little.
    height, width = (max(2 * round(side * each / max(pixels.shape[:2])), 2) for each in pixels.shape[:2])
    top, left = side - height // 2, side - width // 2
    square = np.tile(ground, (2 * side, 2 * side, 1))
    square[top : top + height, left : left + width] = (
        cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA) / 255
    )
    return cv2.resize(square, (side, side), interpolation=cv2.INTER_AREA).transpose(2, 0, 1).copy(), ground.astype(
        np.float32
    )


class Prediction(NamedTuple):
    """Of one picture, for each slot."""

    probabilities: Singles
    poses: Singles
    """(slots, 3, 2): where across and down lead, and the origin."""
    colors: Singles
    offsets: Singles
    """(slots, segments, 3, 2), added to the template."""

    def composition(self, width: float, height: float, ground: Singles) -> Composition:
        to_picture = Affine.similarity(max(width, height) / 2, complex(width, height) / 2)
        shapes = []
        for slot, (at, pose, color, offsets) in enumerate(
            zip(self.probabilities.argmax(axis=1), *self[1:], strict=True)
        ):
            normalizer, moves = _normalizer(KINDS[at]), as_points(offsets)
            placed = to_picture @ Affine(*as_points(pose).tolist()) @ normalizer
            points = (
                [normalizer.inverse().points(TEMPLATES[at] + moves)] if np.abs(moves).max() > _UNSEEN_OFFSET else None
            )
            shapes.append(Shape(KINDS[at], Pose.of(placed), (), _color(color), points, Tags(slot)))
        return Composition(width, height, tuple(shapes), _color(ground) if ground[3] else None)


def _color(channels: Singles) -> Color:
    return Color(*(round(255 * min(max(each, 0), 1)) / 255 for each in channels[:3].tolist()))
