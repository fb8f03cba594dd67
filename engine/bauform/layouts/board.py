"""What a layout family draws on."""

import cmath
import copy
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bauform.layouts.inks import Inks
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color, Paint, Stroke
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, KIND_NAMES, QUARTER_CIRCLE, RECTANGLE, RING, SEMICIRCLE, TRIANGLE
from bauform.shapes.shape import Shape, Tags
from bauform.shapes.strokes import arc_along

Option = TypeVar("Option")

_A, _B, _C = TRIANGLE.outline()[0][:, 0].tolist()
_FROM_UNIT_TRIANGLE = Affine(_B - _A, _C - _A, _A).inverse()


class Box(NamedTuple):
    low: complex
    high: complex

    @classmethod
    def between(cls, a: complex, b: complex) -> "Box":
        return cls(complex(min(a.real, b.real), min(a.imag, b.imag)), complex(max(a.real, b.real), max(a.imag, b.imag)))

    @property
    def size(self) -> complex:
        return self.high - self.low

    @property
    def center(self) -> complex:
        return (self.low + self.high) / 2

    @property
    def area(self) -> float:
        return max(self.size.real, 0) * max(self.size.imag, 0)

    @property
    def shorter(self) -> float:
        return min(self.size.real, self.size.imag)

    def grown(self, margin: float) -> "Box":
        return Box(self.low - margin * (1 + 1j), self.high + margin * (1 + 1j))

    def shared_with(self, other: "Box") -> "Box":
        return Box(Box.between(self.low, other.low).high, Box.between(self.high, other.high).low)

    def mapped(self, affine: Affine) -> "Box":
        """Under a map that keeps it level."""
        return Box.between(affine.point(self.low), affine.point(self.high))


@dataclass
class Drawing:
    """In the page's coordinates."""

    area: Box
    """What the family was given; then what it chose to fill."""
    grounds: list[tuple[Box, Color]] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)


@dataclass
class Board:
    """Draws in its own coordinates. A shape with straight edges is drawn `trap` too large, so that no hairline of
    what lies beneath shows where it meets another."""

    drawing: Drawing
    inks: Inks
    seed: int
    look: Random
    """For what all candidates of a seed share."""
    random: Random
    """For what tells them apart."""
    density: float
    trap: float
    covers: bool = False
    """Whether a grid must cover the area, rather than fit in it."""
    anchor: complex = 0.5
    """The share of the spare room that a grid leaves to its left and above it."""
    obstacles: Sequence[Box] = ()
    motifs: Sequence[Sequence[Shape]] = ()
    """The designer's own forms, each within the unit circle's box."""
    picture: NDArray[np.uint8] | None = None
    """RGBA, for a mosaic."""
    kinds: Collection[str] = KIND_NAMES
    """A shape of any other kind will give way to one of these."""
    to_page: Affine = Affine()

    @property
    def is_half(self) -> bool:
        """Whether its twin will lie beside it."""
        return self.anchor.real == 1

    def in_turn(self, *options: Option) -> Option:
        """Each seed takes the next, so that neighbors in a series differ."""
        return options[self.seed % len(options)]

    def at(self, origin: complex, factor: complex = 1, mirrored: bool = False) -> "Board":
        """A board whose 0 lies at `origin`, and whose 1 lies `factor` from there."""
        inner = copy.copy(self)
        inner.to_page = self.to_page @ Affine(factor, factor * (-1j if mirrored else 1j), origin)
        inner.trap = self.trap / abs(factor)
        return inner

    def upright(self) -> tuple["Board", float]:
        """The area as 1 wide and at least as high, mirrored or not; and that height. A wide area lies on its side."""
        (low, _), size = self.drawing.area, self.drawing.area.size
        is_wide, is_mirrored = size.real > 1.15 * size.imag, self.in_turn(False, True)
        board = self.at(low, 1j * size.imag, True) if is_wide else self.at(low, size.real)
        return board.at(
            1, -1, True
        ) if is_mirrored else board, size.real / size.imag if is_wide else size.imag / size.real

    def cells(self, across: int, stretched: bool = False) -> tuple["Board", int, int]:
        """A board whose unit is a square cell, with its columns and rows. About `across` span the shorter side."""
        area = self.drawing.area
        if self.is_half:
            across = max(round(across * min(area.size.real / min(2 * area.size.real, area.size.imag), 1) + 0.2), 1)
        size, whole = area.size, math.ceil if self.covers else math.floor

        def grid(cell: float) -> complex:
            nearest = round if stretched else whole
            slack = -1e-6 if self.covers else 1e-6
            return complex(max(nearest(size.real / cell + slack), 1), max(nearest(size.imag / cell + slack), 1))

        def waste(cell: float) -> float:
            return abs(grid(cell) * cell - size) / area.shorter + 0.35 * abs(math.log(area.shorter / cell / across))

        # A very long area gets larger cells rather than thousands.
        wanted = min(area.shorter, max(area.shorter / across, math.sqrt(area.area) / across / 1.5))
        sides = (side / max(round(side / wanted) + more, 1) for side in (size.real, size.imag) for more in (0, -1, 1))
        cell = min((each for each in sides if each <= area.shorter * 1.001), key=waste)
        counts = grid(cell)
        if stretched:
            board = self.at(area.low, cell)
            board.to_page = Affine(size.real / counts.real, 1j * size.imag / counts.imag, area.low)
            return board, int(counts.real), int(counts.imag)
        spare = size - counts * cell
        low = area.low + complex(self.anchor.real * spare.real, self.anchor.imag * spare.imag)
        self.drawing.area = area.shared_with(Box(low, low + counts * cell))
        return self.at(low, cell), int(counts.real), int(counts.imag)

    def count(self, sparse: float, dense: float) -> int:
        """A number that follows the density."""
        return round(sparse + (dense - sparse) * min(max(self.density, 0), 1))

    def is_free(self, low: complex, high: complex) -> bool:
        return not any(each.shared_with(Box(low, high).mapped(self.to_page)).area for each in self.obstacles)

    def against(self, ground: Color, *beside: Color | None) -> Color:
        return self.inks.against(self.random, ground, *beside)

    def ground(self, low: complex, high: complex, ink: Color) -> None:
        """A level tile beneath all shapes. Grounds must not overlap."""
        self.drawing.grounds.append((Box(low, high).mapped(self.to_page), ink))

    def put(self, kind: Kind, center: complex, reach: complex, ink: Color, *values: float, height: float = 1) -> None:
        """`reach` leads from the center to the kind's own right."""
        self._add(
            Shape(
                kind, Pose(center.real, center.imag, cmath.phase(reach), abs(reach), abs(reach) * height), values, ink
            )
        )

    def _add(self, shape: Shape) -> None:
        self.drawing.shapes.append(shape.transformed(self.to_page))

    def disc(self, center: complex, radius: float, ink: Color) -> None:
        self.put(CIRCLE, center, radius, ink)

    def form(self, center: complex, radius: float, ink: Color) -> None:
        """One of the designer's motifs, upright, or else a disc."""
        if not self.motifs:
            self.disc(center, radius, ink)
            return
        motif = self.random.choice(self.motifs)
        paints: dict[Paint, Color] = {motif[0].paint: ink}
        place = Affine.similarity(radius * math.sqrt(abs(self.to_page.determinant)), self.to_page.point(center))
        tags = Tags(part=f"motif-{len(self.drawing.shapes)}")
        for shape in motif:
            if shape.paint not in paints:
                paints[shape.paint] = self.against(ink, *paints.values())
            self.drawing.shapes.append(replace(shape, paint=paints[shape.paint], tags=tags).transformed(place))

    def bar(self, start: complex, end: complex, width: float, ink: Color) -> None:
        half = abs(end - start) / 2 + self.trap
        reach = cmath.rect(half, cmath.phase(end - start))
        self.put(RECTANGLE, (start + end) / 2, reach, ink, height=(width / 2 + self.trap) / half)

    def block(self, low: complex, high: complex, ink: Color) -> None:
        level = 0.5j * (low + high).imag
        self.bar(low.real + level, high.real + level, abs((high - low).imag), ink)

    def half(self, center: complex, bulge: complex, ink: Color) -> None:
        """`bulge` leads from the middle of its flat side to the top of its dome."""
        trap = bulge * self.trap / abs(bulge)
        self.put(SEMICIRCLE, center - trap, 1j * (bulge + trap), ink)

    def quarter(self, corner: complex, side: complex, ink: Color) -> None:
        """It spans a right angle clockwise from `side`."""
        trap = side * self.trap / abs(side)
        self.put(QUARTER_CIRCLE, corner - trap * (1 + 1j), side + 1.5 * trap, ink)

    def triangle(self, a: complex, b: complex, c: complex, ink: Color) -> None:
        turning = ((b - a).conjugate() * (c - a)).imag
        b, c = (b, c) if turning > 0 else (c, b)
        sides = abs(c - b), abs(a - c), abs(b - a)
        middle = (sides[0] * a + sides[1] * b + sides[2] * c) / sum(sides)
        growth = 1 + self.trap * sum(sides) / abs(turning)
        placed = Affine.similarity(growth, middle * (1 - growth)) @ Affine(b - a, c - a, a) @ _FROM_UNIT_TRIANGLE
        self._add(Shape(TRIANGLE, Pose.of(placed), (), ink))

    def band(self, center: complex, inner: float, outer: float, start: complex, quarters: float, ink: Color) -> None:
        """Part of a ring, clockwise from the unit vector `start`."""
        if inner < 1e-9 and quarters == 1:
            self.quarter(center, start * outer, ink)
        elif inner < 1e-9 and quarters == 2:
            self.half(center, 1j * start * outer, ink)
        elif inner < 1e-9:
            self.disc(center, outer, ink)
        elif quarters == 4:
            self.put(RING, center, outer + self.trap, ink, (inner - self.trap) / (outer + self.trap))
        else:
            radius = (inner + outer) / 2
            spare, stroke = self.trap / radius, Stroke(ink, outer - inner + 2 * self.trap)
            self._add(arc_along(center, radius, cmath.phase(start) - spare, quarters * math.pi / 2 + 2 * spare, stroke))
