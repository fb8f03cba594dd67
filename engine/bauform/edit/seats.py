"""The place that a part leaves for its replacement: where, how large, which way up, and in which color."""

import cmath
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bauform.parts.roles import GLASSES
from bauform.parts.view import SAME_INK, Members, View
from bauform.shapes.booleans import intersection, union, without
from bauform.shapes.colors import distances, flat_color, to_lab
from bauform.shapes.curves import Outline, bounds, box_outline
from bauform.shapes.extent import Extent, extent_of
from bauform.shapes.paint import Color, Hole
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition, Tags

_ENOUGH_CONTRAST = 0.45
_LEAST_CONTRAST = 0.1
_MOST_EYE_SIZE = 0.26
"""As a share of the distance between the eyes: at this, two stars nearly touch."""
_LENS_SHARE = 0.8
"""The rest of a half of a pair of glasses is its frame."""
_UPRIGHT = math.radians(22)


@dataclass(frozen=True)
class Seat:
    lead: int
    """The shape whose element the replacement takes over."""
    members: Members
    extent: Extent
    paint: Color | Hole
    tags: Tags
    filler: Color | None = None
    """The color in which the old shapes must stay, if they closed a gap in what surrounds them."""


def seat_of(composition: Composition, members: Members) -> Seat:
    return _Part(composition, members).seat()


class _Part:
    def __init__(self, composition: Composition, members: Members) -> None:
        self.members, self.shapes = members, composition.shapes
        self.view = View(composition, 64, around=sorted(members))
        # A lid that the part has no use for has the color of what lies beneath the part.
        self._bare = self.view.painted(at for at in range(self.view.ground) if at not in members)
        changed = self.view.inks[self._bare] != self.view.inks[self.view.top]
        self._changes = np.bincount(self.view.top[changed], minlength=self.view.ground + 1)
        self.drawn = [at for at in sorted(members) if self._changes[at] > 0.1 * self.view.areas[at]] or sorted(members)

    @cached_property
    def outline(self) -> Outline:
        outline: Outline = []
        for at in sorted(self.members):
            own = self.shapes[at].outline()
            if at in self.drawn:
                outline = union([outline, own]) if outline else own
            elif outline and self.view.areas[at]:
                outline = without(outline, [own]) or outline
        return outline

    def seat(self) -> Seat:
        view, drawn = self.view, self.drawn
        lead = max(drawn, key=lambda at: view.areas[at])
        around = view.inks_around(frozenset(drawn))
        skin, filler = int(around.argmax()), None
        exposed = view.inks[self._bare[view.showing(drawn)]]
        is_feature = self.shapes[lead].tags.role not in ("", "face", "ear")
        if is_feature and skin != view.ground and exposed.size and (around[exposed] < 0.03).mean() > 0.3:
            filler = flat_color(self.shapes[skin].paint)
        paint = self._paint(skin) if is_feature else self._paint_of(lead)
        return Seat(lead, self.members, extent_of(self.outline), paint, self.shapes[lead].tags, filler)

    def _paint_of(self, at: int) -> Color | Hole:
        paint = self.shapes[at].paint
        return paint if isinstance(paint, Hole) else flat_color(paint)

    def _paint(self, skin: int) -> Color | Hole:
        """The color that the part is known by: of an eye, the iris rather than the white or the glint."""
        view = self.view
        shares = np.bincount(view.inks[self.drawn], view.areas[self.drawn] + 1e-6, view.ground + 1)
        contrast = distances(view.colors[[skin]], view.colors)[0]
        is_white = distances(to_lab([Color(1, 1, 1)]), view.colors)[0] < 0.1
        merit = (shares / shares.sum()) ** 0.3 * np.minimum(contrast, _ENOUGH_CONTRAST) * np.where(is_white, 0.3, 1)
        best = max(self.drawn, key=lambda at: merit[view.inks[at]])
        if contrast[best] < (_LEAST_CONTRAST if len(self.members) > 1 else SAME_INK):
            return Color(0.1, 0.1, 0.1) if view.colors[skin, 0] > 0.55 else Color(1, 1, 1)
        return self._paint_of(best)


def lens_seats(composition: Composition, members: Members) -> list[Seat]:
    """The two halves of a pair of glasses, all of whose shapes go."""
    part = _Part(composition, members)
    whole, extent = part.seat(), extent_of(part.outline)
    turn = Affine.similarity(cmath.exp(1j * extent.heading), extent.center)
    level = turn.inverse().contours(part.outline)
    low, high = bounds(level)
    seats = []
    for side, box in (("left", box_outline(low, 1j * high.imag)), ("right", box_outline(1j * low.imag, high))):
        half = extent_of(turn.contours(intersection(level, box) or level))
        own = [at for at in part.drawn if composition.shapes[at].tags.part == f"{side}-eye"]
        lead = max(own, key=part.view.areas.__getitem__, default=whole.lead)
        tags = composition.shapes[lead].tags._replace(part=f"{side}-eye")
        seats.append(replace(whole, lead=lead, extent=half._replace(size=_LENS_SHARE * half.size), tags=tags))
    return seats


def wears_glasses(composition: Composition, members: Members) -> bool:
    return any(composition.shapes[at].tags.part == GLASSES for at in members)


def evened(left: Seat, right: Seat, composition: Composition) -> list[Seat]:
    """A pair of eyes keeps apart, and an open one and a winking one get one size."""
    sizes = [each.extent.size for each in (left, right)]
    builds = [sorted(composition.shapes[at].kind.name for at in each.members) for each in (left, right)]
    if builds[0] != builds[1] or left.members == right.members or abs(math.log(sizes[0] / sizes[1])) < 0.05:
        sizes = [sum(sizes) / 2] * 2
    most = _MOST_EYE_SIZE * abs(left.extent.center - right.extent.center)
    return [
        replace(seat, extent=seat.extent._replace(size=min(size, most)))
        for seat, size in zip((left, right), sizes, strict=True)
    ]


def lean_of(composition: Composition, left: complex, right: complex) -> float:
    """The turn of a face with eyes in these places. A slight one is a pose of the head, and counts as none."""
    heading, middle = right - left, (left + right) / 2
    below = [shape for shape in composition.shapes if shape.tags.role in ("mouth", "nose")]
    if below and ((extent_of(below[0].outline()).center - middle) / heading).imag < 0:
        heading = -heading
    angle = cmath.phase(heading)
    slight = math.remainder(angle, math.pi)
    return angle - slight if abs(slight) < _UPRIGHT else angle
