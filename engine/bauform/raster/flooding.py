"""Splits what is still wrong in a picture into connected patches of one color."""

import numpy as np

from bauform.raster.jit import Floats, Indices, Plane, kernel

_LEVELS, _LEVEL_RATIO = 6, 0.3
_BLEND_CALM = 0.6


@kernel
def _belongs(target: Plane, shown: Plane, calm: Plane, x: int, y: int, color: Floats, tolerance: float) -> bool:
    """Whether a pixel has the color, or is an edge pixel mostly of it and partly of what shows there now."""
    along = span = miss = 0.0
    for channel in range(4):
        wanted, offered = target[channel, y, x] - shown[channel, y, x], color[channel] - shown[channel, y, x]
        along += wanted * offered
        span += offered * offered
        miss += wanted * wanted
    if 2 * along <= span + 0.02 * tolerance:
        return False
    share = min(along / span, 1.0) if calm[y, x] < _BLEND_CALM else 1.0
    return miss - 2 * share * along + share * share * span < tolerance


@kernel
def find_patches(
    target: Plane, shown: Plane, error: Plane, calm: Plane, looseness: float, least: float
) -> tuple[Indices, Indices, Floats]:
    """Floods outward from calm, badly wrong pixels, worst first, down to an error of `least`.

    A patch takes in colors whose squared distance from its seed's is under `looseness` times the
    seed's error. Returns a map of patch numbers from 1; each patch's box; and its
    mean color, weighted toward calm pixels, followed by the error that it holds.
    """
    height, width = error.shape
    labels, queue = np.zeros((height, width), np.int64), np.empty(height * width, np.int64)
    most = height * width // 4 + 1
    boxes, measures = np.empty((most, 4), np.int64), np.empty((most, 5))
    color, count, worst = np.empty(4), 0, 0.0
    for y in range(height):
        for x in range(width):
            worst = max(worst, error[y, x] * calm[y, x])
    for level in range(_LEVELS):
        threshold = worst * _LEVEL_RATIO ** (level + 0.3)
        for seed_y in range(height):
            for seed_x in range(width):
                wrong = error[seed_y, seed_x]
                if wrong * calm[seed_y, seed_x] < threshold or wrong < least or labels[seed_y, seed_x] or count == most:
                    continue
                tolerance = 0.0
                for channel in range(4):
                    color[channel] = target[channel, seed_y, seed_x]
                    tolerance += looseness * (color[channel] - shown[channel, seed_y, seed_x]) ** 2
                    measures[count, channel] = 0
                left, top, right, bottom = seed_x, seed_y, seed_x, seed_y
                queue[0], labels[seed_y, seed_x] = seed_y * width + seed_x, count + 1
                done, found, mass, trust = 0, 1, 0.0, 0.0
                while done < found:
                    y, x = divmod(queue[done], width)
                    done += 1
                    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
                    mass += error[y, x]
                    trust += calm[y, x]
                    for channel in range(4):
                        measures[count, channel] += calm[y, x] * target[channel, y, x]
                    for near_y in range(max(y - 1, 0), min(y + 2, height)):
                        for near_x in range(max(x - 1, 0), min(x + 2, width)):
                            if labels[near_y, near_x] == 0 and _belongs(
                                target, shown, calm, near_x, near_y, color, tolerance
                            ):
                                queue[found], labels[near_y, near_x] = near_y * width + near_x, count + 1
                                found += 1
                for k, value in enumerate((left, top, right + 1, bottom + 1)):
                    boxes[count, k] = value
                for channel in range(4):
                    measures[count, channel] /= trust
                measures[count, 4] = mass
                count += 1
    return labels, boxes[:count], measures[:count]
