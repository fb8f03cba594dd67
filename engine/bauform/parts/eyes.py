"""Finds the two things that are a face's eyes, from layout, contrast and symmetry alone.

Each pair is charged for every way in which it is unlike eyes. The cheapest is taken, if it is cheap enough.
"""

import cmath
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bauform.parts.heads import Head, Heads
from bauform.parts.things import Thing, halves_of
from bauform.parts.view import View

_MOST_COST = 5.5
_NO_MOUTH = 4.0
_BARE_FACE = 1.0


class Face(NamedTuple):
    left: Thing
    right: Thing
    """As seen with the face upright."""
    head: Head
    cost: float = 0.0

    def place_of(self, point: complex) -> complex:
        """Across and down the face from between the eyes, which lie at -0.5 and 0.5."""
        return (point - (self.left.center + self.right.center) / 2) / (self.right.center - self.left.center)

    @property
    def span(self) -> float:
        return abs(self.right.center - self.left.center)

    @property
    def members(self) -> frozenset[int]:
        return self.left.members | self.right.members


def find_face(view: View, things: list[Thing]) -> Face | None:
    faces = sorted(
        (face._replace(cost=_cost(face, view, things)) for face in _layouts(view, things)), key=lambda each: each.cost
    )
    if not faces or faces[0].cost > _MOST_COST:
        return None
    best = faces[0]
    # Brows pass for eyes, but not with another such pair right under them.
    return next((each for each in faces if each.cost < best.cost + 3.5 and _lies_under(each, best)), best)


def _layouts(view: View, things: list[Thing]) -> Iterator[Face]:
    pairs = [
        (a, b)
        for a, b in itertools.combinations(things, 2)
        if a.members.isdisjoint(b.members)
        and 0.3 < a.size / b.size < 3.3
        and 0.9 * (a.size + b.size) < abs(a.center - b.center) < 25 * (a.size + b.size)
        and np.linalg.norm(view.colors[a.host] - view.colors[b.host]) < 0.15
    ]
    heads = Heads(view)
    for a, b in [*pairs, *filter(None, (halves_of(view, each) for each in things))]:
        head = heads.around(a, b)
        if min(head.depth_of(a.center), head.depth_of(b.center)) > 0.06:
            yield from (Face(a, b, head), Face(b, a, head))


def _off(value: float, usual: float, spread: float) -> float:
    """Grows like a square near the usual value and more gently far from it, since faces vary."""
    return 2 * math.log1p(((value - usual) / spread) ** 2 / 4)


def _off_ratio(value: float, usual: float, spread: float) -> float:
    return _off(math.log(max(value, 1e-6) / usual), 0, spread)


def _cost(face: Face, view: View, things: list[Thing]) -> float:
    left, right, head, _ = face
    heading = (right.center - left.center) / face.span
    middle = face.place_of(head.center) * face.span / head.radius
    tilt = abs(cmath.phase(heading))
    mirrored = (left.stretch / heading**2).conjugate() - right.stretch / heading**2
    cost = (
        _off_ratio(face.span / head.radius, 0.78, 0.28)
        + _off_ratio(math.sqrt(left.size * right.size) / head.radius, 0.14, 0.42)
        + _off_ratio(left.size / right.size, 1, 0.25)
        + _off(middle.real, 0, 0.16)
        + _off(middle.imag, 0.18, 0.2)
        + min(_off(tilt, 0, 0.25), 2.2 + _off(tilt, math.pi, 0.25), 3.2)
        + min(1.5 * abs(mirrored), 1.0)
        + min(5 * math.dist(left.color, right.color), 1.0)
        + 7 * max(0.4 - min(left.contrast, right.contrast), 0)
        + 2 * (2 - left.embedded - right.embedded)
        + _off(head.stretch, 0, 0.18)
        + _off(min(head.radius / view.side, 0.3), 0.3, 0.05)
        + 12 * max(head.boxiness - 0.88, 0)
        + 0.7 * sum(_is_boxy(view, eye) for eye in (left, right))
    )
    if cost > 2 * _MOST_COST + _BARE_FACE:
        return cost
    mouth_misfit, mouth = min(((_mouth_cost(face, each, view), each) for each in things), key=lambda pair: pair[0])
    is_other = np.linalg.norm(view.colors - view.colors[left.host], axis=1) > 0.12
    is_other[list(face.members | mouth.members if mouth_misfit < _NO_MOUTH else face.members)] = False
    clutter, embedded = head.holds[is_other].sum(), min(each.embedded for each in (left, right, mouth))
    if mouth_misfit < _NO_MOUTH and clutter < 0.01 and embedded > 0.9 and head.members:
        # Two marks and a third below them, alone in one ink, are a face however they lean.
        return (cost + mouth_misfit) * (0.5 if head.boxiness < 0.9 else 1) - _BARE_FACE
    if not head.members:
        cost += 1 if clutter < 0.002 and mouth_misfit < 1 else _MOST_COST
    lookalikes = sum(_is_lookalike(face, each) for each in things)
    return cost + mouth_misfit + 6 * max(clutter - 0.2, 0) + 0.8 * max(lookalikes - 1, 0)


def _mouth_cost(face: Face, thing: Thing, view: View) -> float:
    """Of a thing as what lies below and between the eyes, be it mouth, muzzle or beak."""
    place = face.place_of(thing.center)
    if place.imag < 0.15 or not thing.members.isdisjoint(face.members | face.head.members):
        return _NO_MOUTH
    lengthwise = -(thing.stretch * (face.span / (face.right.center - face.left.center)) ** 2).real
    cost = (
        _off(place.real, 0, 0.16)
        + _off_ratio(place.imag, 0.72, 0.48)
        + 4 * max(0.25 - thing.contrast, 0)
        + _off_ratio(thing.size / face.span, 0.27, 0.55)
        + 3 * max(lengthwise - 0.35, 0)
        # That is a door.
        + _NO_MOUTH * (lengthwise > 0.2 and view.shapes[min(thing.members)].kind.name == "rectangle")
    )
    if cost < _NO_MOUTH and (depth := face.head.depth_of(thing.center)) < 0.1:
        # A muzzle may hang below the skin. A thin thing there is the shade along the chin.
        hangs = view.borders[np.ix_(list(thing.members), list(face.head.members))].any()
        cost += 0.7 if hangs and depth > -0.45 and abs(thing.stretch) < 0.8 else _NO_MOUTH
    return min(cost, _NO_MOUTH)


def _is_boxy(view: View, eye: Thing) -> bool:
    """Windows and buttons have corners more often than eyes do."""
    largest = max(eye.members, key=view.areas.__getitem__)
    return view.shapes[largest].kind.name in ("rectangle", "triangle") and len(eye.members) == 1


def _is_lookalike(face: Face, thing: Thing) -> bool:
    """A pair that is only two of many is a pattern."""
    eye = face.left
    return (
        thing.members.isdisjoint(face.members)
        and abs(thing.area / eye.area - 1) < 0.15
        and abs(abs(thing.stretch) - abs(eye.stretch)) < 0.1
        and float(np.linalg.norm(thing.color - eye.color)) < 0.05
    )


def _lies_under(lower: Face, upper: Face) -> bool:
    places = upper.place_of(lower.left.center), upper.place_of(lower.right.center)
    return (
        lower.members.isdisjoint(upper.members)
        and all(
            0.1 < at.imag < 0.75 and abs(at.real - side) < 0.25 for at, side in zip(places, (-0.5, 0.5), strict=True)
        )
        and min(lower.left.contrast, lower.right.contrast) > 0.8 * min(upper.left.contrast, upper.right.contrast)
        and min(abs(upper.left.stretch), abs(upper.right.stretch)) > 0.55
    )
