"""A contour measured along its length."""

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Contour, Points, cubics, flatten

_STEPS = 12


class Trail:
    def __init__(self, contour: Contour, is_open: bool = False) -> None:
        """Segments of no length are dropped. An open one ends before its last segment."""
        reach = np.abs(cubics(contour) - contour[:, :1]).max(axis=1)
        kept = reach >= 1e-6 * reach.max()
        kept[-1] |= is_open
        self.contour, self.open = contour[kept], is_open
        count = max(len(self.contour) - is_open, 1)
        self._points = np.append(flatten(self.contour, _STEPS), self.contour[0, 0])[: count * _STEPS + 1]
        run = np.append(0, np.cumsum(np.abs(np.diff(self._points)) + 1e-12))
        self.length = float(run[-1])
        self.shares: NDArray[np.float64] = run / run[-1]
        """For each of many samples, how much of the length lies before it."""
        self.steps = np.arange(len(run)) / _STEPS
        """For each sample, how many segments lie before it."""
        self.nodes = np.arange(count) * _STEPS
        """The sample at which each segment begins."""

    def at(self, shares: NDArray[np.float64]) -> Points:
        return np.asarray(np.interp(shares, self.shares, self._points), complex)
