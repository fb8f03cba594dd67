"""Gives shapes their parts and, on a face, their roles."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from bauform.parts.eyes import Face, find_face
from bauform.parts.things import Thing, moments_of, thing_of, things_in
from bauform.parts.view import Members, View
from bauform.shapes.shape import Composition

GLASSES = "glasses"
"""The part for shapes that belong to both eyes."""
MOST_SHAPES = 150
"""More than this are a painting, not a construction."""


def with_parts(composition: Composition) -> Composition:
    if not 0 < len(composition.shapes) <= MOST_SHAPES:
        return composition
    view = View(composition)
    things = things_in(view)
    face = find_face(view, things)
    named = _FaceNames(view, things, face).found if face else {}
    for number, area in enumerate(view.clusters(set(range(view.ground)) - named.keys(), one_ink=True), 1):
        named |= dict.fromkeys(area, (f"part-{number}" if len(area) > 1 else "", ""))
    shapes = (
        replace(each, tags=each.tags._replace(part=named[at][0], role=named[at][1]))
        for at, each in enumerate(view.shapes)
    )
    return replace(composition, shapes=tuple(shapes))


class _FaceNames:
    def __init__(self, view: View, things: list[Thing], face: Face) -> None:
        self.view, self.things, self.face = view, things, face
        self.found: dict[int, tuple[str, str]] = {}
        """The part and the role, by shape."""
        self._sides = ("left", "right") if face.left.center.real <= face.right.center.real else ("right", "left")
        self._name(
            filter(self._frames_the_head, set(range(view.ground)) - face.members), "face", "face", with_lids=False
        )
        self._name_eyes()
        self._name_middle()
        self._name_pair("cheek", lambda at: 0.35 < at.real < 1.3 and 0.15 < at.imag < 1.1, inside=True)
        self._name_pair("ear", lambda at: at.real > 0.4 and at.imag < 0.6, inside=False)
        self._name(face.head.members, "face", "face", with_lids=False)

    def _name(self, members: Iterable[int], part: str, role: str, with_lids: bool = True) -> None:
        free = frozenset(members) - self.found.keys()
        for at in free | self.view.lids_of(free) if free and with_lids else free:
            self.found.setdefault(at, (part, role))

    def _name_eyes(self) -> None:
        view, face = self.view, self.face
        if face.left.members == face.right.members:
            for at in sorted(face.members):
                across = face.place_of(np.concatenate(view.loops[at])).real  # type: ignore[arg-type]
                sided = max(across.min(), -across.max()) > -0.15  # type: ignore[attr-defined]
                self._name([at], f"{self._side_of(at)}-eye" if sided else GLASSES, "eye", with_lids=False)
            self._name(view.lids_of(face.members), GLASSES, "eye", with_lids=False)
            return
        has_brows = self._name_pair(
            "brow", lambda at: 0.2 < at.real < 0.95 and -0.95 < at.imag < -0.15, inside=True, least_stretch=0.5
        )
        for eye, side in zip((face.left, face.right), self._sides, strict=True):
            if not has_brows:
                self._name(self._brow_on(eye), f"{side}-brow", "brow", with_lids=False)
            self._name(eye.members, f"{side}-eye", "eye")

    def _side_of(self, at: int) -> str:
        return self._sides[self.face.place_of(complex(self.view.loops[at][0].mean())).real > 0]

    def _brow_on(self, eye: Thing) -> Members:
        """A frown joins brow and eye into one area: the brow is the long shapes above the round one."""
        shapes = {at: moments_of(self.view.loops[at][0]) for at in eye.members}
        _, center, size, stretch = shapes[max(shapes, key=lambda at: shapes[at][0] * (1 - abs(shapes[at][3])))]
        above = frozenset(
            at
            for at, (_, other, _, _) in shapes.items()
            if (self.face.place_of(center) - self.face.place_of(other)).imag * self.face.span > 0.6 * size
        )
        if not above or abs(stretch) > 0.7:
            return frozenset()
        brow = thing_of(self.view, above)
        return above if abs(brow.stretch) > 0.7 and brow.size > 0.8 * size else frozenset()

    def _free_things(self) -> list[Thing]:
        taken = self.found.keys() | self.face.members | self.face.head.members
        return [each for each in self.things if each.members.isdisjoint(taken)]

    def _name_middle(self) -> None:
        """Down the middle come the nose, then the mouth. A muzzle that holds both is a part of the face."""
        face = self.face
        central = [
            each
            for each in self._free_things()
            if abs((at := face.place_of(each.center)).real) < 0.45 + 0.1 * at.imag
            and at.imag > 0.05
            and face.head.depth_of(each.center) > 0.08
            and each.embedded > 0.3
            and each.size < 0.7 * face.head.radius
        ]
        if not central:
            return
        boldest = max(
            central, key=lambda each: each.area * each.contrast**2 * np.exp(-4 * face.place_of(each.center).real ** 2)
        )
        inner = [
            each
            for each in central
            if each.members < boldest.members and each.contrast > 1.3 * self._own_contrast(boldest)
        ]
        inner = inner if abs(boldest.stretch) < 0.55 else []
        features = _outermost(inner) if len(_outermost(inner)) > 1 and not self._side_by_side(inner) else [boldest]
        features += _outermost([each for each in central if each.members.isdisjoint(boldest.members)])
        features.sort(key=lambda each: face.place_of(each.center).imag)
        mouth = max(features, key=lambda each: each.size * each.contrast * face.place_of(each.center).imag ** 2)
        depth = face.place_of(mouth.center).imag
        if len(features) == 1 and (self._side_by_side(inner) or (depth < 0.6 and abs(mouth.stretch) < 0.3)):
            self._name(mouth.members, "nose", "nose")
            return
        self._name(mouth.members, "mouth", "mouth")
        for each in features:
            at = face.place_of(each.center)
            if abs(at.real) < 0.2 and each is not mouth:
                role = "nose" if (depth - at.imag) * face.span > 0.6 * each.size + 0.12 * face.span else "mouth"
                self._name(each.members, role, role)
        self._name(boldest.members, "muzzle", "face", with_lids=False)

    def _own_contrast(self, thing: Thing) -> float:
        """Of its largest shape alone."""
        largest = max(thing.members, key=self.view.areas.__getitem__)
        return float(np.linalg.norm(self.view.colors[largest] - self.view.colors[thing.host]))

    def _side_by_side(self, things: list[Thing]) -> bool:
        """Whether they are two nostrils."""
        places = [self.face.place_of(each.center) for each in _outermost(things)]
        return len(places) == 2 and abs(places[0].imag - places[1].imag) < 0.05

    def _name_pair(self, role: str, fits: Callable[[complex], bool], inside: bool, least_stretch: float = 0.0) -> bool:
        """Names the largest mirrored pair of things whose right one is in a fitting place."""
        face, candidates = self.face, self._free_things()
        if not inside:
            # Ears often have the skin's own ink.
            candidates += [
                thing_of(self.view, frozenset([at]))
                for at in face.head.members - self.found.keys()
                if moments_of(self.view.loops[at][0])[2] < 0.4 * face.head.radius
            ]
        placed = [
            (each, at)
            for each in candidates
            if fits(complex(abs((at := face.place_of(each.center)).real), at.imag))
            and (
                face.head.depth_of(each.center) > 0.05
                if inside
                else abs(each.center - face.head.center) > 0.78 * face.head.radius
            )
            and abs(each.stretch) >= least_stretch
            and (abs(each.stretch) < 0.75 or role == "brow")
            and each.size < 0.5 * face.head.radius
            and (not inside or math.dist(self.view.colors[each.host], self.view.colors[face.left.host]) < 0.15)
        ]
        pairs = [
            (a, b)
            for a, here in placed
            for b, there in placed
            if here.real < 0 < there.real and abs(here + there.conjugate()) < 0.3 and 0.55 < a.size / b.size < 1.8
        ]
        for pair in sorted(pairs, key=lambda each: -each[0].area - each[1].area)[: 1 if inside else None]:
            for thing, side in zip(pair, self._sides, strict=True):
                self._name(thing.members, f"{side}-{role}", role, with_lids=inside)
        return bool(pairs)

    def _frames_the_head(self, at: int) -> bool:
        """An outline, a rim of shade, or a wider area of skin."""
        _, center, size, stretch = moments_of(loop := self.view.loops[at][0])
        head = self.face.head
        if abs(stretch) > 0.7 and size > 0.25 * head.radius:
            return max(abs(head.depth_of(complex(point))) for point in loop) < 0.15
        return abs(center - head.center) < 0.3 * head.radius and 0.6 < size / head.radius < 1.05


def _outermost(things: list[Thing]) -> list[Thing]:
    return [each for each in things if not any(each.members < other.members for other in things)]
