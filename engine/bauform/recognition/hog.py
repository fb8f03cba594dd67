"""Histograms of orientation for a grid of patches, from the vectors or, for comparison, from a bitmap."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bauform.recognition.lines import SIDE, Lines, Numbers
from bauform.shapes.curves import Points
from bauform.shapes.points import as_pixels

PATCHES, CELLS, BINS = 22, 4, 4
_STEP = SIDE / (PATCHES - 1)
"""From one patch to the next. A cell is two steps wide, so all patches share their cells."""
_CENTERS = _STEP * (np.arange(PATCHES + 2 * (CELLS - 1)) - (CELLS - 1))


def clipped(lines: Lines) -> tuple[Points, Points]:
    """The middle and the run of each piece, after cutting the segments at every cell's border."""
    starts, runs = np.concatenate([each[:-1] for each in lines]), np.concatenate([np.diff(each) for each in lines])
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = [(_CENTERS - part(starts)[:, None]) / part(runs)[:, None] for part in (np.real, np.imag)]
    cuts = np.sort(np.nan_to_num(np.hstack([*crossings, np.tile([0, 1], (len(runs), 1))])).clip(0, 1))
    segment, at = np.nonzero(np.diff(cuts))
    before, after = cuts[segment, at], cuts[segment, at + 1]
    return starts[segment] + runs[segment] * (before + after) / 2, runs[segment] * (after - before)


def gradients(lines: Lines) -> tuple[Points, Points]:
    """The same from a drawn bitmap: each pixel on a slope, and its gradient turned along the line."""
    margin, bitmap = 4, np.zeros((SIDE + 9, SIDE + 9), np.uint8)
    polylines = [as_pixels(16 * (each + margin * (1 + 1j))) for each in lines]
    cv2.polylines(bitmap, polylines, False, 255, 1, cv2.LINE_AA, 4)
    across, down = cv2.spatialGradient(cv2.GaussianBlur(bitmap, (3, 3), 0))
    y, x = np.nonzero(across | down)
    return x + 1j * y - margin * (1 + 1j), 1j * across[y, x] - down[y, x]


def descriptors(places: Points, runs: Points, spatial: bool) -> Numbers:
    """64 values of unit length for each patch that holds ink. With `spatial`, ink is shared between near cells."""
    turn = np.angle(runs)[:, None] * (BINS / np.pi) - np.arange(BINS)
    bins = np.abs(runs)[:, None] * np.maximum(1 - np.abs((turn + BINS / 2) % BINS - BINS / 2), 0)
    gaps = ((part[:, None] - _CENTERS) / (2 * _STEP) for part in (places.real, places.imag))
    across, down = (np.maximum(1 - np.abs(gap), 0) if spatial else 1.0 * (np.floor(gap + 0.5) == 0) for gap in gaps)
    cells = np.tensordot(down, across[:, :, None] * bins[:, None], (0, 0))
    patches = sliding_window_view(cells, (2 * CELLS - 1,) * 2, (0, 1))[..., ::2, ::2].reshape(PATCHES**2, -1)
    norms = np.linalg.norm(patches, axis=1)
    return (patches[norms > 1e-6] / norms[norms > 1e-6, None]).astype(np.float32)
