"""The kernels' work, written plainly in numpy."""

import numpy as np

from bauform.shapes.curves import flatten, following

SAMPLES = 16


def coverage(shape, side):
    """The share of each pixel's sample points that the outline winds around."""
    at = (np.arange(side * SAMPLES) + 0.5) / SAMPLES
    winding = np.zeros((len(at), len(at)), int)
    for polygon in (flatten(contour, 24) for contour in shape.outline()):
        for start, end in zip(polygon, following(polygon), strict=True):
            rows = (start.imag <= at) != (end.imag <= at)
            if rows.any():
                crossing = start.real + (at[rows] - start.imag) * (end - start).real / (end - start).imag
                winding[rows] += int(np.sign((end - start).imag)) * (at < crossing[:, None])
    return (winding != 0).reshape(side, SAMPLES, side, SAMPLES).mean(axis=(1, 3))


def composite(ground, layers):
    """Layers are pairs of a coverage and an ink, bottom first."""
    shown = ground[:4, None, None]
    for covered, ink in layers:
        shown = shown * (1 - covered * ink[4]) + covered * ink[:4, None, None]
    return shown
