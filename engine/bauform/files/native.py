"""A shape's geometry as the element that Inkscape's own tool for it edits.

A kind that is not listed in `_WRITERS` is written as a plain path, as is a pose that the tool cannot hold.
"""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

from bauform.files.markup import INKSCAPE, SODIPODI, matrix_text, number
from bauform.files.paths import path_data, point_text
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import QUARTER_TURN, arc_measures
from bauform.shapes.shape import Shape

_UNSEEN = 0.004
"""A distance, in the picture's pixels, too small to be worth a transform."""


class Geometry(NamedTuple):
    name: str
    attributes: dict[str, str]
    transform: Affine | None = None
    stroke: dict[str, str] | None = None
    """For a shape that is drawn as a stroke, that stroke's properties."""


def geometry_of(shape: Shape, may_transform: bool = True) -> Geometry:
    writer = _WRITERS.get(shape.kind.name) if shape.points is None else None
    geometry = writer(shape) if writer else None
    if geometry and shape.stroke and (geometry.stroke or not _is_turn(geometry.transform or Affine())):
        # Its own stroke would be taken, or distorted.
        geometry = None
    if geometry is None or (geometry.transform and not may_transform):
        return Geometry("path", {"d": path_data(shape.outline(), shape.is_open)})
    return geometry


def _is_turn(affine: Affine) -> bool:
    return abs(affine.down - 1j * affine.across) + abs(abs(affine.across) - 1) < 1e-7


def transform_text(affine: Affine) -> str:
    if not _is_turn(affine) or abs(affine.across - 1) < 1e-9:
        return matrix_text(affine)
    degrees, pivot = math.degrees(cmath.phase(affine.across)), affine.origin / (1 - affine.across)
    return f"rotate({number(degrees, 4)} {point_text(pivot)})"


def _numbers(prefix: str = "", digits: int = 3, **values: float) -> dict[str, str]:
    return {prefix + name: number(value, digits) for name, value in values.items()}


def _is_round(pose: Pose) -> bool:
    return abs(pose.scale_x - pose.scale_y) + abs(pose.shear) * pose.scale_x < _UNSEEN


def _remainder(pose: Pose, drawn: Pose) -> Affine | None:
    """The transform that takes a shape from the pose it is drawn in to its true one."""
    if sum(abs(a - b) for a, b in zip(pose.affine, drawn.affine, strict=True)) < _UNSEEN:
        return None
    return pose.affine @ drawn.affine.inverse()


def _upright(shape: Shape) -> tuple[Pose, Affine | None]:
    """A level pose of the true size, and the least transform that completes it."""
    pose = shape.pose
    if shape.kind.symmetry == 0 and _is_round(pose):
        pose = pose._replace(angle=0.0, shear=0.0)
    elif shape.kind.symmetry == 0 or abs(pose.shear) < 1e-9:
        pose = min(pose.equivalents(shape.kind.symmetry), key=lambda each: abs(each.angle))
    level = pose._replace(angle=0.0, shear=0.0)
    return level, _remainder(pose, level)


def _rectangle(shape: Shape) -> Geometry:
    (x, y, _, half_width, half_height, _), transform = _upright(shape)
    sizes = _numbers(x=x - half_width, y=y - half_height, width=2 * half_width, height=2 * half_height)
    for radius in shape.values:
        sizes |= _numbers(rx=radius * min(half_width, half_height), ry=radius * min(half_width, half_height))
    return Geometry("rect", sizes, transform)


def _ellipse(shape: Shape) -> Geometry:
    pose, transform = _upright(shape)
    if _is_round(pose):
        return Geometry("circle", _numbers(cx=pose.x, cy=pose.y, r=pose.scale_x))
    return Geometry("ellipse", _numbers(cx=pose.x, cy=pose.y, rx=pose.scale_x, ry=pose.scale_y), transform)


def _ring(shape: Shape) -> Geometry | None:
    # Only a round one: Inkscape evens out a stretched stroke as soon as it is moved.
    pose, (opening,) = shape.pose, shape.values
    if not _is_round(pose):
        return None
    sizes = _numbers(cx=pose.x, cy=pose.y, r=pose.scale_x * (1 + opening) / 2)
    return Geometry("circle", sizes, stroke={"stroke-width": number(pose.scale_x * (1 - opening))})


def _part_of_ellipse(center: complex, rx: float, ry: float, start: float, sweep: float, closed: bool) -> dict[str, str]:
    def at(angle: float) -> str:
        return point_text(center + complex(rx * math.cos(angle), ry * math.sin(angle)))

    # An arc command of half a turn is too sensitive to the rounding of its ends.
    pieces = math.ceil(sweep / 2.2)
    turns = "".join(f"A{number(rx)} {number(ry)} 0 0 1 {at(start + sweep * (n + 1) / pieces)}" for n in range(pieces))
    # A semicircle is a slice too: Inkscape opens a chord when it is scaled.
    closing = "" if not closed else "Z" if sweep == math.pi else f"L{point_text(center)}Z"
    return {
        f"{SODIPODI}type": "arc",
        f"{SODIPODI}arc-type": "slice" if closed else "arc",
        **({} if closed else {f"{SODIPODI}open": "true"}),
        **_numbers(SODIPODI, cx=center.real, cy=center.imag, rx=rx, ry=ry),
        **_numbers(SODIPODI, 6, start=start % math.tau, end=(start + sweep) % math.tau),
        "d": f"M{at(start)}{turns}{closing}",
    }


def _slice(start: float, sweep: float) -> Callable[[Shape], Geometry]:
    def write(shape: Shape) -> Geometry:
        pose = shape.pose
        quarters = round(pose.angle / QUARTER_TURN)
        drawn = pose._replace(angle=pose.angle if _is_round(pose) else quarters * QUARTER_TURN, shear=0.0)
        rx, ry = (pose.scale_y, pose.scale_x) if quarters % 2 else (pose.scale_x, pose.scale_y)
        attributes = _part_of_ellipse(complex(pose.x, pose.y), rx, ry, start + drawn.angle, sweep, closed=True)
        return Geometry("path", attributes, _remainder(pose, drawn))

    return write


def _arc(shape: Shape) -> Geometry | None:
    pose, (sweep, weight) = shape.pose, shape.values
    if not _is_round(pose):
        return None
    if sweep < 0:
        pose, sweep = pose._replace(angle=pose.angle + math.pi), -sweep
    radius, half_width = arc_measures(sweep, weight)
    center, start = pose.affine.point(1j * radius), pose.angle - QUARTER_TURN - sweep / 2
    attributes = _part_of_ellipse(center, radius * pose.scale_x, radius * pose.scale_x, start, sweep, closed=False)
    cap = "round" if shape.kind.variant else "butt"
    return Geometry(
        "path", attributes, stroke={"stroke-width": number(2 * half_width * pose.scale_x), "stroke-linecap": cap}
    )


def _star(shape: Shape) -> Geometry:
    pose, sides = shape.pose, shape.kind.variant
    radius, tip = math.sqrt(pose.scale_x * pose.scale_y), pose.angle - QUARTER_TURN
    drawn = pose._replace(scale_x=radius, scale_y=radius, shear=0.0)
    inner = shape.values[0] if shape.values else math.cos(math.pi / sides)
    attributes = {
        f"{SODIPODI}type": "star",
        f"{SODIPODI}sides": str(sides),
        **_numbers(SODIPODI, cx=pose.x, cy=pose.y, r1=radius, r2=radius * inner),
        **_numbers(SODIPODI, 6, arg1=tip, arg2=tip + math.pi / sides),
        f"{INKSCAPE}flatsided": "false" if shape.values else "true",
        f"{INKSCAPE}rounded": "0",
        f"{INKSCAPE}randomized": "0",
        "d": path_data(Shape(shape.kind, drawn, shape.values).outline()),
    }
    return Geometry("path", attributes, _remainder(pose, drawn))


_WRITERS: dict[str, Callable[[Shape], Geometry | None]] = {
    "rectangle": _rectangle,
    "rounded-rectangle": _rectangle,
    "circle": _ellipse,
    "semicircle": _slice(math.pi, math.pi),
    "quarter-circle": _slice(0.0, QUARTER_TURN),
    "ring": _ring,
    "arc": _arc,
    "polygon": _star,
    "star": _star,
}

GEOMETRY_ATTRIBUTES = frozenset(
    [
        *("x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "d", "points"),
        *(SODIPODI + name for name in ("type", "arc-type", "open", "cx", "cy", "rx", "ry", "start", "end")),
        *(SODIPODI + name for name in ("sides", "r1", "r2", "arg1", "arg2", "nodetypes")),
        *(INKSCAPE + name for name in ("flatsided", "rounded", "randomized")),
    ]
)
