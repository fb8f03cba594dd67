"""Whether a closed line has straight sides, and where its corners are."""

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Points, following
from bauform.sketch.pen import size_of

_COUNTS = np.arange(3, 9)
_THRIFT, _SHORTEST_SIDE, _LEAST_TURN = 0.6, 0.055, 0.25
_MOST_BOW = 0.26
"""The error of the best polygon, times the square of its count. A circle's is about 0.5 for any count."""


def corners_of(rim: Points) -> Points:
    """Empty if it is round or dented. The rim's points are evenly spaced."""
    sharpest = np.abs(np.angle((np.roll(rim, -4) - rim) * (rim - np.roll(rim, 4)).conj())).argmax()
    line = np.append(np.roll(rim, -sharpest), rim[sharpest]) - rim.mean()
    costs, cheapest, sources = _side_costs(line), [np.where(np.arange(len(line)), np.inf, 0)], []
    for _ in range(_COUNTS[-1]):
        sources.append((ways := cheapest[-1][:, None] + costs).argmin(axis=0))
        cheapest.append(ways.min(axis=0))
    bows = np.sqrt(np.array(cheapest)[_COUNTS, -1] / len(rim)) / size_of(rim) * _COUNTS**2
    for count in _COUNTS[(bows * _COUNTS**_THRIFT).argsort()]:
        marks = [len(rim)]
        for source in reversed(sources[:count]):
            marks.append(source[marks[-1]])
        corners = line[marks[:0:-1]] + rim.mean()
        sides = following(corners) - corners
        if bows[count - _COUNTS[0]] < _MOST_BOW and np.angle(following(sides) * sides.conj()).min() > _LEAST_TURN:
            return corners
    return rim[:0]


def _side_costs(line: Points) -> NDArray[np.float64]:
    """From each point to each later one, the squared distances of those between from their best straight line."""
    terms = np.array([np.ones_like(line), line, line**2, np.abs(line) ** 2]).cumsum(axis=1)
    counts, sums, skews, spreads = terms[:, None] - terms[:, :, None]
    means = sums / np.maximum(counts.real, 1)
    costs = ((spreads - sums * means.conj()).real - np.abs(skews - sums * means)) / 2
    return np.where(counts.real > _SHORTEST_SIDE * len(line), costs.clip(0), np.inf)
