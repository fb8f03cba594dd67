"""What a shape does to the picture, beyond the error that it saves."""

import numpy as np

from bauform.raster.compositing import LIGHT, UNDER
from bauform.raster.ink import HIDES
from bauform.raster.jit import Bounds, Floats, Plane, kernel


@kernel
def evidence(
    context: Plane, window: Bounds, coverage: Plane, box: Bounds, ink: Floats, weight: Plane
) -> tuple[float, float, float]:
    """Of the change that a shape makes: its contrast, how fully it covers the pixels, and its thickness."""
    height, width = coverage.shape
    left, hides = box[0] - window[0], np.float32(ink[HIDES])
    change, full = np.zeros((height + 2, width + 2), np.float32), np.empty(width, np.float32)
    amount = energy = possible = rim = np.float32(1e-9)
    for y in range(height):
        at = y + box[1] - window[1]
        full[:] = 0
        for channel in range(4):
            value, under = np.float32(ink[channel]), context[UNDER + channel, at, left:]
            for x in range(width):
                full[x] += (value - hides * under[x]) ** 2
        row, covered, light = change[y + 1, 1:], coverage[y], context[LIGHT, at, left:]
        weights = weight[y + box[1], box[0] :]
        for x in range(width):
            contrast = np.sqrt(full[x])
            size = covered[x] * light[x] / weights[x] * contrast
            row[x] = size
            amount, energy, possible = amount + size, energy + size * size, possible + size * contrast
    for y in range(height + 1):
        row, beside, below = change[y], change[y, 1:], change[y + 1]
        for x in range(width + 1):
            rim += np.sqrt((beside[x] - row[x]) ** 2 + (below[x] - row[x]) ** 2)
    return float(energy / amount), float(energy / possible), float(2 * amount / rim)
