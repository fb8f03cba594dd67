"""A line and the area that it inks, each from the other."""

import cmath
import math
from dataclasses import replace

import numpy as np

from bauform.shapes.booleans import stroke_area, to_skia
from bauform.shapes.curves import left_open, turn
from bauform.shapes.paint import CLEAR, Hole, Stroke
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import QUARTER_TURN, arc, arc_measures
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Shape


def inked(shape: Shape) -> Shape:
    """A shape that is only a line, as a filled one that looks the same. Any other stays as it is."""
    if not (shape.stroke and shape.is_line):
        return shape
    stroke = shape.stroke
    area = stroke_area(to_skia(shape.outline(), open_ends=stroke.open), stroke.width, stroke.cap, stroke.join, True)
    return replace(as_drawn(area or shape.outline()), paint=stroke.paint, tags=shape.tags, origin=shape.origin)


def arc_along(center: complex, radius: float, start: float, sweep: float, stroke: Stroke) -> Shape:
    """The arc that this stroke draws along a circle."""
    outward, scale = cmath.exp(1j * (start + sweep / 2)), radius * sweep / 2
    middle, weight = center + radius * outward, stroke.width / 2 / scale * math.hypot(1, sweep / 2)
    pose = Pose(middle.real, middle.imag, cmath.phase(1j * outward), scale, scale)
    return Shape(arc(stroke.cap == "round"), pose, (sweep, weight), stroke.paint)


def center_line(shape: Shape) -> Shape | None:
    """The open line that draws an arc."""
    pose = shape.pose
    if shape.kind.name != "arc" or shape.points is not None or isinstance(shape.paint, Hole) or not pose.is_round:
        return None
    sweep, weight = shape.values
    radius, half_width = arc_measures(sweep, weight)
    rows = turn(1j * radius, radius, -QUARTER_TURN - sweep / 2, sweep, math.ceil(sweep / QUARTER_TURN))
    line = pose.affine.points(left_open(rows, -np.conj(rows[0, 0])))
    cap = "round" if shape.kind.variant else "butt"
    stroke = Stroke(shape.paint, 2 * half_width * pose.scale_x, cap, "round", open=True)
    return replace(as_drawn([line]), paint=CLEAR, stroke=stroke, tags=shape.tags)
