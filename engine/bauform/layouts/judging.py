"""The measures by which one candidate is chosen from many. Each is a fault, and 0 is best."""

import math
from typing import NamedTuple

import numpy as np

from bauform.layouts.board import Box
from bauform.layouts.inks import DISTINCT
from bauform.parts.view import View
from bauform.shapes.curves import box_around
from bauform.shapes.primitives import CIRCLE
from bauform.shapes.shape import Composition

_SIDE = 112
_IDEAL_SHARES = np.array([0.42, 0.27, 0.17, 0.09, 0.05])
"""Of the five main inks, the paper included: one leads, and one is a mere accent."""
_NEAR_MISS = (0.3, 1.8)
"""In the view's pixels: closer is exact, and farther is clearly meant."""


class Faults(NamedTuple):
    balance: float
    """How far the visual weight lies from the middle."""
    proportion: float
    """How far the inks' shares are from the ideal."""
    contrast: float
    """The share of the borders between shapes that can hardly be seen, and of shapes that hardly show."""
    alignment: float
    """The share of edges that nearly line up, and of circles that nearly touch."""
    slivers: float
    """The share of the picture that lies in thin remnants of broad shapes."""

    @property
    def total(self) -> float:
        return 5 * self.balance + self.proportion + 1.5 * self.contrast + 0.5 * self.alignment + 25 * self.slivers


def faults_of(composition: Composition, area: Box) -> Faults:
    view = View(composition, _SIDE, box=area)
    corner = area.size * view.scale
    top = view.top[
        view.margin : view.margin + max(round(corner.imag), 3), view.margin : view.margin + max(round(corner.real), 3)
    ]
    areas = np.bincount(top.ravel(), minlength=view.ground + 1)
    apart = np.linalg.norm(view.colors[:, None] - view.colors, axis=2)

    weights = apart[areas.argmax() if areas[-1] == 0 else -1][top] + 1e-6
    middle = [np.average(np.linspace(-0.5, 0.5, top.shape[1 - axis]), weights=weights.sum(axis)) for axis in (0, 1)]
    shares = np.sort(np.bincount(view.inks, areas, len(_IDEAL_SHARES)))[::-1][: len(_IDEAL_SHARES)] / top.size
    faint = (view.borders * np.clip(1.5 - apart / DISTINCT, 0, 1)).sum() / max(view.borders.sum(), 1)

    inner = top[1:-1, 1:-1]
    thin = ((inner != top[:-2, 1:-1]) & (inner != top[2:, 1:-1])) | (
        (inner != top[1:-1, :-2]) & (inner != top[1:-1, 2:])
    )
    remnants = np.bincount(inner[thin], minlength=len(areas))
    return Faults(
        math.hypot(*middle),
        float(np.abs(shares - _IDEAL_SHARES).sum()),
        float(faint + (areas[:-1] == 0).sum() / max(view.ground, 1)),
        _near_misses(view, corner),
        float(remnants[remnants < 0.3 * areas].sum() / top.size),
    )


def _near_misses(view: View, corner: complex) -> float:
    frame = np.array([[0, corner]]) + view.margin * (1 + 1j)
    boxes = np.array([box_around(loops[0]) for loops in view.loops], complex).reshape(-1, 2)
    edges = np.concatenate((boxes, frame)).ravel()
    gaps = [np.diff(np.sort(edges.real)), np.diff(np.sort(edges.imag))]
    discs = boxes[[shape.kind is CIRCLE for shape in view.shapes]]
    centers, radii = discs.mean(axis=1), (discs[:, 1] - discs[:, 0]).real / 2
    between = np.abs(centers[:, None] - centers)
    gaps += [np.abs(between - np.abs(radii[:, None] + sign * radii)).ravel() for sign in (1, -1)]
    return sum(int(((each > _NEAR_MISS[0]) & (each < _NEAR_MISS[1])).sum()) for each in gaps) / len(edges)
