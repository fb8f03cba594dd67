"""Keeps a layout's shapes within their area."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bauform.layouts.board import Box
from bauform.shapes.booleans import without
from bauform.shapes.curves import bounds, box_around, box_outline
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import RECTANGLE
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Shape, Tags


def box_of(shape: Shape) -> Box:
    return Box(*bounds(shape.outline()))


def shortened(shape: Shape, area: Box) -> Shape:
    """A bar that runs far out of the area, cut back to just beyond it."""
    if shape.kind is not RECTANGLE or max(shape.pose.scale_x, shape.pose.scale_y) < area.shorter / 2:
        return shape
    to_unit = shape.pose.affine.inverse()
    corners = to_unit.points(box_outline(*area.grown(area.shorter / 200))[0][:, 0])
    kept = Box(-1 - 1j, 1 + 1j).shared_with(Box(*box_around(corners)))
    fitted = Affine(kept.size.real / 2, 0.5j * kept.size.imag, kept.center)
    return replace(shape, pose=Pose.of(shape.pose.affine @ fitted)) if kept.area else shape


def cropped(shapes: Sequence[Shape], area: Box, page: Box, paper: Color, trap: float) -> list[Shape]:
    """Where shapes cross the area's edge, a sheet of paper with a window lies over them."""
    kept, needs_mat = [], False
    for shape in shapes:
        box = box_of(shape := shortened(shape, area))
        if box.shared_with(area).area:
            kept.append(shape)
            seen = box.shared_with(page)
            needs_mat |= not math.isclose(seen.area, seen.shared_with(area.grown(3 * trap)).area)
    if needs_mat:
        mat = without(box_outline(*page.grown(4 * trap)), [box_outline(*_opened(area, page, trap))])
        kept.append(replace(as_drawn(mat), paint=paper, tags=Tags(part="margin")))
    return kept


def _opened(area: Box, page: Box, trap: float) -> Box:
    """Sides of the area that lie on the page's edge are moved well beyond it."""
    low, high = area.low - page.low, page.high - area.high
    return Box(
        area.low - 8 * trap * complex(low.real < trap, low.imag < trap),
        area.high + 8 * trap * complex(high.real < trap, high.imag < trap),
    )
