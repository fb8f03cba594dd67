"""What one look at a picture tells: its ground, its inks, and whether it is art or a photo."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.fit.box import grown, longer_side, pixels_of
from bauform.fit.inks import HOLE, SAME_INK, common_pixels, solid_ink
from bauform.fit.pixels import EDGE_STEP, calmness, planes_of, shrunk, squared
from bauform.fit.target import Target
from bauform.raster.ink import ALPHA, OPAQUE
from bauform.raster.jit import Floats, Plane
from bauform.settings import Content
from bauform.shapes.picture import border_of
from bauform.shapes.pose import Affine

_SURVEY_SIDE = 256


class Survey:
    def __init__(self, channels: Plane, weight: Plane, reduction: int, content: Content = "auto") -> None:
        self.channels, self._weight, self._reduction = channels, weight, reduction
        step = math.ceil(max(channels.shape[:2]) / _SURVEY_SIDE)
        small = shrunk(channels, 1 / step)
        calm = calmness(small)
        even = small[calm > 0.8]
        even_alpha = even[:, ALPHA] / OPAQUE

        # A badly flattened picture keeps a little transparency along its edges.
        is_opaque = (cv2.dilate(small[..., ALPHA], None) < OPAQUE / 2).sum() + (
            even_alpha < 0.9
        ).sum() <= 3e-4 * calm.size
        border, border_shares = common_pixels(border_of(small))
        plainness = border_shares[0] if len(border) else 0
        self.has_plain_ground = bool(is_opaque and plainness > 0.5)
        self.ground = solid_ink(border[0] if plainness > 0.2 else small.mean(axis=(0, 1))) if is_opaque else HOLE
        """The backdrop's ink; a hole for a picture with transparency."""

        self._is_figure = squared(channels - self.ground[:4].astype(np.float32)) > SAME_INK**2 / 2
        left, top, width, height = cv2.boundingRect(self._is_figure.view(np.uint8))
        self.is_blank = width == 0
        self.figure = (left, top, left + width, top + height)
        """The box around everything that is not ground."""

        # Shares are of the figure, since a small photograph on a wide margin is still a photograph.
        figure_pixels = max(self._is_figure.sum() / step**2, 1)
        pixels, shares = common_pixels(even)
        self.inks: Floats = np.array([solid_ink(pixel) for pixel in pixels]).reshape(-1, 5)
        is_plain = len(pixels) <= 12 and shares.sum() > 0.995 and len(even) > 0.5 * calm.size
        self.is_shaded = _has_blends(small, calm, figure_pixels)
        self.is_photo = content == "photo"
        if content == "auto" and (self.is_shaded or not is_plain):
            is_figure = self._is_figure[::step, ::step][: calm.shape[0], : calm.shape[1]]
            self.is_photo = _is_textured(small, is_figure, cut_out=not is_opaque or plainness > 0.9)
        self.is_translucent = bool(((even_alpha > 0.15) & (even_alpha < 0.85)).sum() > 0.1 * figure_pixels)
        self.edge_length = float((calm < 0.4).sum() / 2 * step / max(width, height, 1))
        """About how long the picture's edges are, in lengths of its figure."""

    def of(self, channels: Plane) -> "Survey":
        """The survey of a changed picture."""
        return Survey(channels, self._weight, self._reduction, "photo" if self.is_photo else "art")

    def target_like(self, other: Target) -> Target:
        """These pixels where another target has its own."""
        scale, corner = self._reduction / abs(other.to_frame.across), other.to_frame.origin / self._reduction
        height, width = other.weight.shape
        rest = shrunk(self.channels[round(corner.imag) :, round(corner.real) :], scale)[:height, :width]
        return replace(other, planes=planes_of(rest))

    def target(self, side: float) -> Target:
        """The figure and a margin, at about as many pixels as a square of this side."""
        whole = (0, 0, self.channels.shape[1], self.channels.shape[0])
        crop = whole if self.is_blank else grown(self.figure, 3 + 0.05 * longer_side(self.figure), whole)
        channels = self.channels[pixels_of(crop)]
        scale = side / math.sqrt(channels.shape[0] * channels.shape[1])
        scale = 1.0 if scale > 0.85 else scale
        planes = planes_of(shrunk(channels, scale))
        weight = np.ascontiguousarray(shrunk(self._weight[pixels_of(crop)], scale))
        figure = self._is_figure[pixels_of(crop)]
        sides = (figure[:, 0], figure[0], figure[:, -1], figure[-1])
        overhang = tuple(1 + 0.8 * scale * float(each.sum()) for each in sides)
        to_frame = Affine.similarity(self._reduction / scale, self._reduction * complex(*crop[:2]))
        return Target(planes, weight, to_frame, overhang, scale * ((self.figure[0] + self.figure[2]) / 2 - crop[0]))


def _is_textured(small: Plane, is_figure: NDArray[np.bool_], cut_out: bool) -> bool:
    """A photograph has many soft edges and many colors; noisy or blurred art has only one of the two."""
    # The median takes away compression noise and leaves edges.
    clean = cv2.medianBlur(small, 5)
    steepness = np.sqrt(squared(cv2.morphologyEx(clean, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))))
    between_edges = is_figure & (steepness < EDGE_STEP)
    if between_edges.sum() < 50:
        return False
    soft = ((steepness > 0.03) & (cv2.dilate(steepness, np.ones((9, 9), np.uint8)) < 0.25)).sum() / is_figure.sum()
    varied = 1 - common_pixels(clean[between_edges], 0.06)[1][:8].sum()
    restless = (steepness[between_edges] > 0.02).mean()
    # Cut out of its ground, a shaded sticker is likelier than a photograph.
    return bool(soft + varied > 0.2 and restless > (0.55 if cut_out else 0.25))


def _has_blends(small: Plane, calm: Plane, figure_pixels: float) -> bool:
    """Whether color drifts where there is no edge."""
    reach = np.ones((7, 7), np.uint8)
    drift = squared(cv2.morphologyEx(cv2.blur(small, (3, 3)), cv2.MORPH_GRADIENT, reach[:5, :5]))
    return bool(((drift > 0.007**2) & (cv2.erode(calm, reach) > 0.8)).sum() > 0.03 * figure_pixels)
