"""Shapes to descend from: for pieces of a patch, or in place of another shape."""

import numpy as np

from bauform.fit.freedom import complexity, in_style
from bauform.fit.rules import Rules
from bauform.fit.tactic import Tactic
from bauform.raster.estimate import estimate_polygons, estimate_shape, running_sums
from bauform.raster.jit import Bounds, Floats, Plane
from bauform.raster.outline import template_of, vector_of
from bauform.shapes.curves import Points, as_loop, flatten
from bauform.shapes.matching import matcher_for
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, QUARTER_CIRCLE, RING, SEMICIRCLE, arc_measures
from bauform.shapes.shape import Shape

_MOST_GAINFUL, _MOST_CONSTRUCTED = 14, 8
_MOST_ALIKE = 8


class Prospects:
    """What painting would gain in each pixel of a window, summed so that outlines can be rated quickly."""

    def __init__(self, gain: Plane, window: Bounds) -> None:
        self._sums, self._window = running_sums(gain), window
        self.corner = complex(window[0], window[1])

    def of_pieces(self, pieces: list[Points]) -> Floats:
        """Zero for pieces that are inside out or absurdly large."""
        points, counts = np.concatenate(pieces) + self.corner, np.array([len(piece) for piece in pieces])
        gains, areas = estimate_polygons(self._sums, self._window, points, counts)
        return np.where((areas > 0.5) & (areas < 4 * self._sums.size), np.maximum(gains, 1e-9), 0)

    def of_shape(self, shape: Shape) -> float:
        return estimate_shape(self._sums, self._window, template_of(shape), vector_of(shape))


def starts_for(
    cuts: list[Points],
    constructed: list[Points],
    prospects: Prospects,
    rules: Rules,
    tactic: Tactic,
    random: np.random.Generator,
) -> list[Shape]:
    """Shapes of the kinds that the most gainful pieces resemble, best first.

    Cuts of a region gain most but seldom are one shape, so constructed pieces get places of their own.
    """
    if not (pieces := cuts + constructed):
        return []
    gains = prospects.of_pieces(pieces)
    if tactic.noise:
        gains *= random.uniform(1 - 2 * tactic.noise, 1, len(gains))
    order = [at for at in np.argsort(-gains, kind="stable").tolist() if gains[at] > 0]
    chosen = sorted({*order[:_MOST_GAINFUL], *[at for at in order if at >= len(cuts)][:_MOST_CONSTRUCTED]})
    if not chosen:
        return []
    matches = matcher_for(rules.kinds).match([pieces[at] + prospects.corner for at in chosen])
    rarity = np.array([kind.rarity + 2 * len(kind.parameters) for kind in rules.kinds])
    promise = gains[chosen, None] * np.exp(-2.5 * np.sqrt(np.maximum(matches.misfit, 0)) - tactic.plainness * rarity)
    rated = []
    for flat in np.argsort(-promise, axis=None, kind="stable")[: min(4 * tactic.tries, 3 * len(chosen))].tolist():
        start = in_style(matches.start(*divmod(flat, len(rules.kinds))), rules.style)
        luck = 1 - tactic.noise * random.random() if tactic.noise else 1
        rated.append((prospects.of_shape(start) * (1 - tactic.plainness * complexity(start)) * luck, start))
    starts: list[Shape] = []
    for _, start in sorted(rated, key=lambda pair: -pair[0]):
        if not any(_alike(start, other) for other in starts):
            starts.append(start)
    return starts


def starts_like(shape: Shape, rules: Rules, most_misfit: float) -> list[Shape]:
    """Shapes of the kinds that a shape's outline resembles, likeliest first."""
    matches = matcher_for(rules.kinds).match([as_loop([flatten(contour, 6) for contour in shape.outline()])])
    near = [kind for kind in matches.misfit[0].argsort()[:_MOST_ALIKE] if matches.misfit[0, kind] < most_misfit]
    return [in_style(matches.start(0, kind), rules.style) for kind in near]


def whole_of(shape: Shape, rules: Rules) -> Shape | None:
    """The disc or ring that a shape would be a part of."""
    if shape.points is None and shape.kind in (SEMICIRCLE, QUARTER_CIRCLE, RING) and CIRCLE in rules.kinds:
        return Shape(CIRCLE, shape.pose)
    if shape.points is None and shape.kind.name == "arc" and shape.values[0] > 2 and RING in rules.kinds:
        radius, half = arc_measures(*shape.values)
        pose = Pose.of(shape.pose.affine @ Affine.similarity(radius + half, 1j * radius))
        return Shape(RING, pose, (max((radius - half) / (radius + half), 0.1),))
    return None


def _alike(a: Shape, b: Shape) -> bool:
    size, other = a.pose.scale_x * a.pose.scale_y, b.pose.scale_x * b.pose.scale_y
    apart = (a.pose.x - b.pose.x) ** 2 + (a.pose.y - b.pose.y) ** 2
    return a.kind is b.kind and apart < 0.02 * size and abs(other / size - 1) < 0.15
