"""From strokes to tagged shapes."""

from collections.abc import Sequence
from dataclasses import replace

from bauform.parts.roles import with_parts
from bauform.shapes.extent import extent_of
from bauform.shapes.paint import CLEAR, Color
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import CIRCLE
from bauform.shapes.shape import Composition, Shape, bounds_of
from bauform.shapes.strokes import center_line, inked
from bauform.sketch.figures import Figure, figures_in
from bauform.sketch.pen import PenStroke
from bauform.sketch.regularity import regular

_BOLD, _MOST_FEATURES = 0.035, 4
_SKIN, _INK = Color(1, 0.8, 0.3), Color(0, 0, 0)


def tidied(strokes: Sequence[PenStroke]) -> list[Figure]:
    figures = figures_in(strokes)
    shapes = regular([each.shape for each in figures])
    return [figure._replace(shape=shape) for figure, shape in zip(figures, _with_roles(shapes), strict=True)]


def _with_roles(shapes: Sequence[Shape]) -> list[Shape]:
    """Roles are found in a colored-in copy, since they go by what lies on what."""
    if not shapes:
        return []
    low, high = bounds_of(shapes)
    size, center = abs(high - low), (low + high) / 2
    areas = [0 if each.is_open else extent_of(each.outline()).area for each in shapes]
    order = sorted(range(len(shapes)), key=lambda at: -areas[at])
    colored = [_bold(shapes[at], _BOLD * size) for at in order]
    if areas[order[0]] > 0.35 * (high - low).real * (high - low).imag:
        colored[0] = replace(colored[0], paint=_SKIN)
    elif len(shapes) <= _MOST_FEATURES:
        # Two eyes and a mouth are a face without a head around them.
        order.insert(0, -1)
        colored.insert(
            0, Shape(CIRCLE, Pose(center.real, center.imag, 0, 0.7 * size + 1e-6, 0.7 * size + 1e-6), (), _SKIN)
        )
    found = dict(zip(order, with_parts(Composition(0, 0, tuple(colored))).shapes, strict=True))
    return [
        shape.tagged(found[at].tags._replace(slot=at, part=found[at].tags.part * bool(found[at].tags.role)))
        for at, shape in enumerate(shapes)
    ]


def _bold(shape: Shape, width: float) -> Shape:
    """Filled with ink, and nowhere thinner than `width`."""
    line = center_line(shape) or shape
    if line.stroke and line.is_open:
        return replace(
            inked(replace(line, paint=CLEAR, stroke=line.stroke._replace(width=width, cap="round"))), paint=_INK
        )
    pose = shape.pose._replace(
        scale_x=max(shape.pose.scale_x, 0.7 * width), scale_y=max(shape.pose.scale_y, 0.7 * width)
    )
    return replace(shape, pose=pose, paint=_INK, stroke=None)
