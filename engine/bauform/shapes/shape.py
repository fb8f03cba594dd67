"""A shape, and the composition that every feature makes or changes."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bauform.shapes.curves import Outline, reverse
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color, Gradient, Paint
from bauform.shapes.pose import Affine, Pose


class Tags(NamedTuple):
    slot: int = 0
    part: str = ""
    role: str = ""


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    pose: Pose
    values: tuple[float, ...] = ()
    """One for each of the kind's parameters."""
    paint: Paint = Color(0, 0, 0)
    points: Outline | None = None
    """The unit outline, where its points were moved away from the kind's."""
    tags: Tags = Tags()
    origin: object = field(default=None, repr=False)
    """What the shape was read from, if anything; `dataclasses.replace` carries it along."""

    def unit_outline(self) -> Outline:
        if self.points is not None:
            return self.points
        outline = self.kind.outline(*self.values)
        if not self.kind.keeps_corners:
            return outline
        shorter = min(self.pose.scale_x, self.pose.scale_y)
        unstretch = Affine(shorter / self.pose.scale_x, 1j * shorter / self.pose.scale_y)
        anchors = self.kind.outline(*(0.0 for _ in self.values))
        return [at + unstretch.points(contour - at) for contour, at in zip(outline, anchors, strict=True)]

    def outline(self) -> Outline:
        affine = self.pose.affine
        return [affine.points(contour) for contour in self.unit_outline()]

    def transformed(self, affine: Affine) -> "Shape":
        """The shape under a further map, which may mirror."""
        placed, points, paint = affine @ self.pose.affine, self.points, self.paint
        if placed.determinant < 0:
            flip = Affine.reflection(self.kind.mirror_angle)
            placed = placed @ flip
            points = points and [reverse(flip.points(contour)) for contour in points]
        if isinstance(paint, Gradient):
            paint = paint.transformed(affine)
        return replace(self, pose=Pose.of(placed), points=points, paint=paint)


@dataclass(frozen=True)
class Composition:
    """Shapes in paint order, bottom first, in a frame whose top left corner is the origin."""

    width: float
    height: float
    shapes: tuple[Shape, ...] = ()
    backdrop: Color | Gradient | None = None
    cut_short: bool = False
    """Whether a time limit ended the work that made it."""
    set_name: str = ""
    """Compositions with the same one agree on what each slot means."""
