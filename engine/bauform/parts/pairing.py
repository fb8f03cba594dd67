"""Which shape of one composition corresponds to which of another."""

from typing import NamedTuple

import lap
import numpy as np
from numpy.typing import NDArray

from bauform.parts.view import within_frame
from bauform.shapes.colors import Lab, distances, flat_color, to_lab
from bauform.shapes.curves import Points, bounds
from bauform.shapes.extent import extent_of
from bauform.shapes.paint import Hole
from bauform.shapes.shape import Composition

Costs = NDArray[np.float64]
Words = NDArray[np.str_]
NEVER = 1e3


class Traits(NamedTuple):
    """Of each shape. Places and sizes are shares of the whole figure's size."""

    places: Points
    sizes: NDArray[np.float64]
    colors: Lab
    kinds: Words
    roles: Words
    parts: Words
    leads: NDArray[np.bool_]
    """Whether it is the one that stands for a part with a role."""
    holes: NDArray[np.bool_]


def traits_of(composition: Composition) -> Traits:
    shapes = composition.shapes
    outlines = [shape.outline() for shape in shapes]
    extents = [extent_of(outline) for outline in outlines]
    low, high = bounds(*outlines) if shapes else (0j, 0j)
    low, high = within_frame(low, high, composition)
    side = max((high - low).real, (high - low).imag, 1e-6)
    colors = to_lab([flat_color(shape.paint) for shape in shapes])
    parts = np.array([shape.tags.part if shape.tags.role else "" for shape in shapes], str)
    leads, areas = np.zeros(len(shapes), bool), np.array([each.area for each in extents])
    for part in set(parts.tolist()) - {""}:
        members = np.flatnonzero(parts == part)
        # The lowest is never a lid, so the largest of its color is the part itself.
        own = members[distances(colors[members[:1]], colors[members])[0] < 0.03]
        leads[own[areas[own].argmax()] if part != "face" else members[areas[members].argmax()]] = True
    return Traits(
        (np.array([each.center for each in extents], complex) - (low + high) / 2) / side,
        np.array([each.size for each in extents]) / side,
        colors,
        np.array([shape.kind.name for shape in shapes], str),
        np.array([shape.tags.role for shape in shapes], str),
        parts,
        leads,
        np.array([shape.paint == Hole() for shape in shapes], bool),
    )


def unlikeness(a: Traits, b: Traits) -> Costs:
    """About 1 for two shapes that a person would just still call the same part."""
    costs = (
        2.2 * np.abs(a.places[:, None] - b.places)
        + 0.45 * np.abs(np.log(a.sizes[:, None] / b.sizes))
        + 0.9 * distances(a.colors, b.colors)
        + 0.12 * (a.kinds[:, None] != b.kinds)
    )
    if (a.roles != "").any() and (b.roles != "").any():
        same_part = (a.parts[:, None] == b.parts) & (b.parts != "")
        costs = np.where(same_part, 0.5 * costs, costs + 3 * (a.parts[:, None] != b.parts))
        costs = np.where(same_part & a.leads[:, None] & b.leads, -10, costs + 2 * (a.leads[:, None] != b.leads))
    return costs


def cheapest_pairs(costs: Costs, limit: float) -> dict[int, int]:
    """The optimal assignment of rows to columns. A pair that costs more than `limit` is not worth making."""
    if not costs.size:
        return {}
    floor = min(float(costs.min()), 0.0)
    columns = lap.lapjv(costs - floor, extend_cost=True, cost_limit=limit - floor)[1]
    return {row: column for row, column in enumerate(columns.tolist()) if column >= 0}
