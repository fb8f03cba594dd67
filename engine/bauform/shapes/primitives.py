"""Every primitive, defined once. To add one, write its `Kind` here and list it in `PRIMITIVES`."""

import copyreg
import difflib
import math
from functools import cache

import numpy as np

from bauform.errors import BauformError
from bauform.shapes.curves import Outline, Points, closed_lines, lines, reverse, turn
from bauform.shapes.kind import Kind, Parameter

QUARTER_TURN = math.pi / 2
_CORNERS = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)


def spokes(count: int) -> Points:
    """Unit vectors around a circle, the first pointing up."""
    return -1j * np.exp(1j * math.tau * np.arange(count) / count)


def _ring(opening: float) -> Outline:
    return [turn(0, 1, 0, math.tau, 4), turn(0, opening, 0, -math.tau, 4)]


def _rounded_rectangle(radius: float) -> Outline:
    bends = [
        turn(corner * (1 - radius), radius, math.pi + QUARTER_TURN * index, QUARTER_TURN, 1)
        for index, corner in enumerate(_CORNERS)
    ]
    top = lines(complex(radius - 1, -1), complex(1 - radius, -1))
    return [np.vstack([part for index, bend in enumerate(bends) for part in (bend, top * 1j**index)])]


def _heart() -> Outline:
    right = np.array(
        [
            [-0.56j, 0.11 - 0.78j, 0.28 - 0.9j],
            [0.48 - 0.9j, 0.78 - 0.9j, 1 - 0.66j],
            [1 - 0.35j, 1 + 0.16j, 0.45 + 0.56j],
            [0.9j, 0, 0],
        ]
    )
    return [np.vstack((right[:3], -reverse(right)[1:].conj()))]


def _crescent(height: float, hollow: float) -> Outline:
    def bow(rise: float) -> Points:
        """A circular arc from -1 to 1."""
        if abs(rise) < 1e-6:
            return lines(-1, 0, 1)
        radius, half = (1 + rise**2) / (2 * rise), 2 * math.atan(rise)
        return turn(1j * (radius - rise), radius, -QUARTER_TURN - half, 2 * half, 2)

    return [np.vstack((bow(height), -bow(hollow * height).conj()))]


def arc_measures(sweep: float, weight: float) -> tuple[float, float]:
    """The radius and half the stroke width of a unit arc, whose center line is 2 long.

    Measured this way, a nearly straight arc is as stable to fit as a nearly closed one.
    """
    return 2 / sweep, weight / math.hypot(1, sweep / 2)


@cache
def arc(round_ends: bool) -> Kind:
    """A thick stroke that bulges upward, with its midpoint at the origin."""

    def outline(sweep: float, weight: float) -> Outline:
        radius, half = arc_measures(sweep, weight)
        center, start = 1j * radius, -QUARTER_TURN - sweep / 2

        def end(angle: float, side: int) -> Points:
            outward = side * np.exp(1j * angle)
            middle = center + radius * np.exp(1j * angle)
            if round_ends:
                return turn(middle, half, float(np.angle(outward)), math.pi, 2)
            return lines(middle + half * outward, middle - half * outward)

        outer = turn(center, radius + half, start, sweep, 4)
        inner = turn(center, radius - half, start + sweep, -sweep, 4)
        return [np.vstack((outer, end(start + sweep, 1), inner, end(start, -1)))]

    sweep = Parameter("sweep", 0.25, 5.8, (0.7, 1.3, 2.0, 2.9, 3.9, 4.9), samples=40)
    weight = Parameter("weight", 0.01, 0.8, (0.1, 0.22, 0.45))
    return Kind("arc", outline, (sweep, weight), variant=int(round_ends), bends=True, rarity=0.5)


@cache
def polygon(sides: int) -> Kind:
    contour = closed_lines(spokes(sides))
    as_star = [(star(sides), (math.cos(math.pi / sides),))]
    return Kind("polygon", lambda: [contour], variant=sides, symmetry=sides, widenings=lambda _: as_star, rarity=2.5)


@cache
def star(points: int) -> Kind:
    def outline(inner: float) -> Outline:
        return [closed_lines(spokes(2 * points) * np.tile([1, inner], points))]

    # Beyond cos(pi / points) the notches would bulge outward.
    inner = Parameter("inner", 0.1, 0.92 * math.cos(math.pi / max(points, 3)), (0.3, 0.45, 0.62))
    return Kind("star", outline, (inner,), variant=points, symmetry=points, rarity=2.5)


_RIGHT_ANGLE_SHEAR = math.tan(math.pi / 6)
TRIANGLE = Kind(
    "triangle",
    lambda: [closed_lines(spokes(3))],
    symmetry=3,
    # Equilateral; a square halved, with its base on the long side or on either short one.
    proportions=(
        (1.0, 0.0),
        (1 / math.sqrt(3), 0.0),
        (2 / math.sqrt(3), _RIGHT_ANGLE_SHEAR),
        (2 / math.sqrt(3), -_RIGHT_ANGLE_SHEAR),
    ),
    shear_is_regular=True,
)
RECTANGLE = Kind(
    "rectangle", lambda: [closed_lines(_CORNERS)], symmetry=4, widenings=lambda _: [(ROUNDED_RECTANGLE, (0.0,))]
)
CIRCLE = Kind(
    "circle",
    lambda: [turn(0, 1, 0, math.tau, 4)],
    symmetry=0,
    widenings=lambda is_round: [(RING, (0.0,)), *[(ROUNDED_RECTANGLE, (1.0,))] * is_round],
)
SEMICIRCLE = Kind("semicircle", lambda: [np.vstack((turn(0, 1, math.pi, math.pi, 2), lines(1, -1)))])
QUARTER_CIRCLE = Kind(
    "quarter-circle",
    lambda: [np.vstack((turn(0, 1, 0, QUARTER_TURN, 1), lines(1j, 0, 1)))],
    mirror_angle=math.pi / 4,
    rarity=1.0,
)
RING: Kind = Kind("ring", _ring, (Parameter("opening", 0.1, 0.99, (0.3, 0.5, 0.7, 0.82, 0.92)),), symmetry=0)
ROUNDED_RECTANGLE: Kind = Kind(
    "rounded-rectangle",
    _rounded_rectangle,
    (Parameter("radius", 0.0, 1.0, (0.3, 0.6, 0.95)),),
    symmetry=4,
    keeps_corners=True,
    rarity=0.3,
)
CRESCENT = Kind(
    "crescent",
    _crescent,
    (
        Parameter("height", 0.1, 2.5, (0.4, 0.9, 1.7), samples=13),
        # From a leaf, through a circle's segment at 0, to a thin moon.
        Parameter("hollow", -1.0, 0.95, (-0.9, -0.3, 0.25, 0.55, 0.8), samples=11),
    ),
    rarity=0.7,
)
HEART = Kind("heart", _heart, rarity=2.5)
LINE = Kind("line", lambda: [closed_lines([-1, 1])], symmetry=2)
"""It has no area, and shows only by its stroke."""
CUSTOM = Kind("custom", RECTANGLE.outline)
"""Any other outline. Its shapes bring their own points."""

PRIMITIVES = (
    TRIANGLE,
    RECTANGLE,
    CIRCLE,
    SEMICIRCLE,
    QUARTER_CIRCLE,
    ROUNDED_RECTANGLE,
    RING,
    arc(True),
    arc(False),
    *(polygon(sides) for sides in (5, 6, 7, 8)),
    *(star(points) for points in (4, 5, 6, 7, 8)),
    HEART,
    CRESCENT,
)
KIND_NAMES = tuple(dict.fromkeys(kind.name for kind in PRIMITIVES))


def with_corners(count: int) -> Kind:
    return {3: TRIANGLE, 4: RECTANGLE}.get(count) or polygon(count)


def kind_of(name: str, variant: int = 0) -> Kind:
    families = {
        "line": lambda: LINE,
        "arc": lambda: arc(bool(variant)),
        "polygon": lambda: polygon(variant),
        "star": lambda: star(variant),
    }
    return families[name]() if name in families else next(iter(kinds_named(name)), CUSTOM)


# Kinds are compared by identity, which must survive the way to a worker and back.
copyreg.pickle(Kind, lambda kind: (kind_of, (kind.name, kind.variant)))


def kinds_listed(text: str) -> tuple[Kind, ...]:
    """From a user's words."""
    names = text.replace(",", " ").lower().split()
    for name in names:
        if name not in (*KIND_NAMES, "all"):
            guess = difflib.get_close_matches(name, KIND_NAMES, 1)
            hint = f"did you mean {guess[0]}?" if guess else f"choose from {', '.join(KIND_NAMES)}."
            raise BauformError(f"{name!r} is not a kind of shape; {hint}")
    return kinds_named(*names) if names and "all" not in names else PRIMITIVES


def kinds_named(*names: str) -> tuple[Kind, ...]:
    return tuple(kind for kind in PRIMITIVES if kind.name in names)
