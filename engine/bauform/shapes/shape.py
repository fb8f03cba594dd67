"""A shape, and the composition that every feature makes or changes."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from bauform.shapes.curves import Outline, bounds, reverse
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color, Gradient, Hole, Paint, Stroke
from bauform.shapes.pose import Affine, Pose


class Tags(NamedTuple):
    slot: int = 0
    part: str = ""
    role: str = ""


@lru_cache(maxsize=4096)
def _unit_outline(kind: Kind, values: tuple[float, ...]) -> Outline:
    return kind.outline(*values)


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
    stroke: Stroke | None = None

    @property
    def is_line(self) -> bool:
        """Whether its stroke is all that shows."""
        return self.stroke is not None and isinstance(self.paint, Color) and not self.paint.opacity

    @property
    def is_open(self) -> bool:
        return self.stroke is not None and self.stroke.open

    def tagged(self, tags: Tags) -> "Shape":
        return Shape(self.kind, self.pose, self.values, self.paint, self.points, tags, self.origin, self.stroke)

    def faded(self, share: float) -> "Shape":
        if share == 1 or isinstance(self.paint, Hole):
            return self
        stroke = self.stroke and self.stroke._replace(paint=self.stroke.paint.faded(share))
        return replace(self, paint=self.paint.faded(share), stroke=stroke)

    def unit_outline(self) -> Outline:
        if self.points is not None:
            return self.points
        outline = _unit_outline(self.kind, self.values)
        if not self.kind.keeps_corners:
            return outline
        shorter = min(self.pose.scale_x, self.pose.scale_y)
        unstretch = Affine(shorter / self.pose.scale_x, 1j * shorter / self.pose.scale_y)
        anchors = _unit_outline(self.kind, (0.0,) * len(self.values))
        return [at + unstretch.points(contour - at) for contour, at in zip(outline, anchors, strict=True)]

    def outline(self) -> Outline:
        return self.pose.affine.contours(self.unit_outline())

    def transformed(self, affine: Affine) -> "Shape":
        """The shape under a further map, which may mirror."""
        placed, points, paint = affine @ self.pose.affine, self.points, self.paint
        if placed.determinant < 0:
            flip = Affine.reflection(self.kind.mirror_angle)
            placed = placed @ flip
            points = points and [reverse(flip.points(contour), self.is_open) for contour in points]
        if isinstance(paint, Gradient):
            paint = paint.transformed(affine)
        stroke = self.stroke and self.stroke.transformed(affine)
        return Shape(self.kind, Pose.of(placed), self.values, paint, points, self.tags, self.origin, stroke)


class Caption(NamedTuple):
    """Live text, which lies above the shapes."""

    markup: str
    place: Affine = Affine()
    opacity: float = 1.0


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
    captions: tuple[Caption, ...] = ()

    def transformed(self, affine: Affine) -> "Composition":
        """The frame stays as it is."""
        shapes = tuple(shape.transformed(affine) for shape in self.shapes)
        captions = tuple(each._replace(place=affine @ each.place) for each in self.captions)
        return replace(
            self, shapes=shapes, backdrop=self.backdrop and self.backdrop.transformed(affine), captions=captions
        )


def bounds_of(shapes: Iterable[Shape]) -> tuple[complex, complex]:
    """Of their outlines, without strokes."""
    return bounds(*(shape.outline() for shape in shapes))
