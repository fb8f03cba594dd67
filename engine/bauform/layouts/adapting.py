"""Bends any family's drawing to the designer's wishes: symmetry, kinds, and shapes that stay."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bauform.layouts.board import Box, Drawing
from bauform.layouts.cropping import box_of, shortened
from bauform.layouts.grounds import rectangle
from bauform.settings import Symmetry
from bauform.shapes.booleans import without
from bauform.shapes.curves import as_loop, bounds, flatten
from bauform.shapes.kind import Kind
from bauform.shapes.matching import matcher_for
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import PRIMITIVES, QUARTER_TURN, RECTANGLE
from bauform.shapes.shape import Shape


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
