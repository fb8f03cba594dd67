"""From what a family drew to shapes in paint order: seamless, symmetric, of the wanted kinds, and cropped."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from bauform.layouts.board import Box, Drawing
from bauform.settings import Symmetry
from bauform.shapes.booleans import without
from bauform.shapes.curves import as_loop, bounds, box_around, box_outline, flatten
from bauform.shapes.kind import Kind
from bauform.shapes.matching import matcher_for
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import PRIMITIVES, QUARTER_TURN, RECTANGLE
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Shape, Tags

GROUND, MAT = Tags(part="ground"), Tags(part="margin")


def box_of(shape: Shape) -> Box:
    return Box(*bounds(shape.outline()))


def rectangle(box: Box, ink: Color) -> Shape:
    return Shape(
        RECTANGLE, Pose(box.center.real, box.center.imag, 0, box.size.real / 2, box.size.imag / 2), (), ink, tags=GROUND
    )


def underlapped(grounds: Sequence[tuple[Box, Color]], paper: Color, reach: float) -> list[Shape]:
    """Each ground runs on beneath its neighbors to the right and below, so its visible edges stay exact."""
    if not grounds:
        return []
    lows, highs = np.array([box for box, _ in grounds], complex).T
    slack = 1e-3 * reach
    far = highs + reach * (1 + 1j)
    gaps = far[:, None] - lows
    reaches = (gaps.real > slack) & (gaps.imag > slack)
    gaps = highs - lows[:, None]
    beneath = reaches & (gaps.real > slack) & (gaps.imag > slack) & ~np.eye(len(grounds), dtype=bool)
    shapes, waiting, needed = [], np.ones(len(grounds), bool), np.array([ink != paper for _, ink in grounds])
    needed |= beneath[needed].any(axis=0)
    while waiting.any():
        ready = np.flatnonzero(waiting & ~beneath[waiting].any(axis=0))
        for at in ready if len(ready) else np.flatnonzero(waiting)[:1]:
            (low, high), ink = grounds[at]
            waiting[at], others = False, beneath[at]
            # Only where neighbors cover the whole side.
            heights = np.minimum(highs.imag, high.imag) - np.maximum(lows.imag, low.imag)
            widths = np.minimum(highs.real, high.real) - np.maximum(lows.real, low.real)
            right = heights[others & (heights > slack)].sum() > (high - low).imag - slack
            below = widths[others & (widths > slack)].sum() > (high - low).real - slack
            if needed[at]:
                shapes.append(rectangle(Box(low, high + reach * complex(right, below)), ink))
    return shapes


def with_twins(drawing: Drawing, symmetry: Symmetry, overlaid: bool) -> Drawing:
    """Unless `overlaid`, the drawing is of the left half."""
    if symmetry == "none":
        return drawing
    whole = drawing.area if overlaid else Box(drawing.area.low, drawing.area.high + drawing.area.size.real)
    twin = (
        Affine.reflection(QUARTER_TURN, whole.center)
        if symmetry == "mirror"
        else Affine.similarity(-1, 2 * whole.center)
    )
    grounds = drawing.grounds + [(box.mapped(twin), ink) for box, ink in drawing.grounds if not overlaid]
    shapes = []
    for shape in drawing.shapes:
        other = shape.transformed(twin)
        is_its_own = abs(other.pose.affine.origin - shape.pose.affine.origin) < 1e-6 and not without(
            other.outline(), [shape.outline()]
        )
        shapes += [shape] if is_its_own else [shape, other]
    return Drawing(whole, grounds, shapes)


def with_kept(drawing: Drawing, kept: Sequence[Shape]) -> Drawing:
    """Each takes the place of the shapes that are much like it in size, and lies beneath smaller ones."""
    if not kept:
        return drawing
    boxes = [box_of(shape) for shape in kept]
    placed = [(shape, box_of(shape)) for shape in drawing.shapes]
    placed = [
        (shape, box)
        for shape, box in placed
        if all(box.shared_with(each).area < 0.3 * max(box.area, each.area) for each in boxes)
    ]
    depth = 0
    for shape, box in zip(kept, boxes, strict=True):
        depth = max([depth, *(at + 1 for at, (_, other) in enumerate(placed) if other.area > box.area)])
        placed.insert(depth, (shape, box))
        depth += 1
    return Drawing(drawing.area, drawing.grounds, [shape for shape, _ in placed])


def with_kinds(drawing: Drawing, kinds: Sequence[Kind], paper: Color) -> Drawing:
    if len(kinds) == len(PRIMITIVES):
        return drawing
    grounds, shapes = drawing.grounds, drawing.shapes
    if RECTANGLE not in kinds:
        grounds, shapes = [], [rectangle(box, ink) for box, ink in grounds if ink != paper] + shapes
    return Drawing(drawing.area, grounds, [_of_kinds(shortened(shape, drawing.area), tuple(kinds)) for shape in shapes])


@cache
def _stand_in(kind: Kind, kinds: tuple[Kind, ...]) -> Kind:
    """The one that it resembles most, but no rectangle, which would vanish in its tile."""
    kinds = tuple(each for each in kinds if each is not RECTANGLE) or kinds
    loop = as_loop([flatten(contour) for contour in kind.outline(*kind.start_values()[0])])
    return kinds[int(matcher_for(kinds).match([loop]).misfit.argmin())]


def _of_kinds(shape: Shape, kinds: tuple[Kind, ...]) -> Shape:
    """In the place of a kind that is not wanted, one that is, in the same box."""
    if shape.tags.part.startswith("motif") or shape.kind in kinds:
        return shape
    kind = _stand_in(shape.kind, kinds)
    values = kind.start_values()[len(kind.start_values()) // 2]
    own, other = (Box(*bounds(each)) for each in (shape.unit_outline(), kind.outline(*values)))
    across, down = own.size.real / other.size.real, own.size.imag / other.size.imag
    if 0.45 < across / down < 2.2 and kind is not RECTANGLE:
        across = down = min(across, down)
    fitted = Affine(across, 1j * down, own.center) @ Affine(origin=-other.center)
    return replace(shape, kind=kind, pose=Pose.of(shape.pose.affine @ fitted), values=values, points=None)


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
        kept.append(replace(as_drawn(mat), paint=paper, tags=MAT))
    return kept


def _opened(area: Box, page: Box, trap: float) -> Box:
    """Sides of the area that lie on the page's edge are moved well beyond it."""
    low, high = area.low - page.low, page.high - area.high
    return Box(
        area.low - 8 * trap * complex(low.real < trap, low.imag < trap),
        area.high + 8 * trap * complex(high.real < trap, high.imag < trap),
    )
