"""Takes a plain ground out of a picture, and spares the whites of eyes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.fit.inks import SAME_INK, common_pixels
from bauform.fit.pixels import calmness
from bauform.raster.jit import Floats, Plane
from bauform.shapes.picture import border_of

_MOST_FIGURES, _STRAY_PIXELS = 200, 8
_LEAST_WINDOW = 0.18


def without_ground(channels: Plane, ink: Floats) -> Plane:
    """The ground becomes clear where it reaches the border, and where it shows through an opening."""
    ground = ink[:4].astype(np.float32)
    distance = np.linalg.norm(channels - ground, axis=2)
    is_ground = distance < 2 * SAME_INK
    _, patches = cv2.connectedComponents(is_ground.view(np.uint8), connectivity=4)
    gone = is_ground & np.isin(patches, border_of(patches))
    _, figures, stats, _ = cv2.connectedComponentsWithStats((~gone).view(np.uint8))
    for figure in (1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:_MOST_FIGURES]).tolist():
        left, top, width, height, _ = stats[figure]
        window = slice(top, top + height), slice(left, left + width)
        inside = figures[window] == figure
        openings = inside & is_ground[window]
        if openings.any():
            is_stencil = _is_stencil(channels[window], inside & ~openings, openings)
            gone[window] |= openings if is_stencil else _windows_among(openings, int(inside.sum()))
    # An edge pixel is a blend: its distance from the ground, beside that of the ink next to it, is its alpha.
    fringe = cv2.dilate(gone.view(np.uint8), None, iterations=2) > 0
    alpha = np.where(fringe, distance / np.maximum(cv2.dilate(distance, None, iterations=2), 1e-6), 1)
    return np.asarray((channels - (1 - alpha[..., None]) * ground) * ~gone[..., None], np.float32)


def _windows_among(openings: NDArray[np.bool_], figure_area: int) -> NDArray[np.bool_]:
    """The openings too large for the white of an eye or for teeth, unless something is drawn on them."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(openings.view(np.uint8), connectivity=4)
    large = [at for at in range(1, count) if stats[at, cv2.CC_STAT_AREA] > _LEAST_WINDOW * figure_area]
    empty = [
        at for at in large if cv2.connectedComponents(np.pad(labels != at, 1, constant_values=1).view(np.uint8))[0] == 2
    ]
    return np.isin(labels, empty)


def _is_stencil(channels: Plane, inked: NDArray[np.bool_], openings: NDArray[np.bool_]) -> bool:
    """A figure of one ink, like a letter or a pictogram, is seen through, unless it has a pair of eyes."""
    _, shares = common_pixels(calm := channels[inked & (calmness(channels) > 0.6)], 3 * SAME_INK)
    if len(shares) and 1 - shares[0] > max(0.003, _STRAY_PIXELS / len(calm)):
        return False
    _, _, stats, centers = cv2.connectedComponentsWithStats(openings.view(np.uint8))
    height, width = inked.shape
    upper = [at for at in range(1, len(stats)) if centers[at, 1] < 0.55 * height and stats[at, cv2.CC_STAT_AREA] > 4]
    if len(upper) != 2:
        return True
    areas, (first, second) = stats[upper, cv2.CC_STAT_AREA], centers[upper]
    level, centered = abs(first[1] - second[1]) < 0.06 * height, abs(first[0] + second[0] - width) < 0.2 * width
    return not (level and centered and areas.min() > 0.6 * areas.max() and areas.max() < 0.1 * inked.size)
