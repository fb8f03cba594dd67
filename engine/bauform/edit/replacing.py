"""Replace: other shapes in the seats of some parts."""

import cmath
import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from bauform.edit.seats import Seat, evened, lean_of, lens_seats, seat_of, wears_glasses
from bauform.parts.naming import parts_among, with_slots
from bauform.parts.view import Members
from bauform.settings import ReplaceSettings
from bauform.shapes.booleans import union
from bauform.shapes.curves import area, flatten
from bauform.shapes.extent import extent_of
from bauform.shapes.paint import Color, Hole
from bauform.shapes.pose import Affine
from bauform.shapes.recovery import posed
from bauform.shapes.shape import Composition, Shape, Tags

Motif = Sequence[Shape]


def parts_to_replace(
    composition: Composition, settings: ReplaceSettings, chosen: Collection[int] = ()
) -> list[Members]:
    """By role or kind, or else by slot or as `chosen`; there, a part's largest shape stands for the whole part."""
    shapes, every = composition.shapes, range(len(composition.shapes))
    if not chosen and settings.kind:
        return [frozenset([at]) for at in every if shapes[at].kind.name == settings.kind]
    if not chosen and settings.slot is None:
        return parts_among(shapes, [at for at in every if shapes[at].tags.role == settings.role])
    waiting = set(chosen) or {at for at in every if shapes[at].tags.slot == settings.slot}
    names = {shapes[at].tags.part for at in waiting if shapes[at].tags.role not in ("", "face")}
    parts = []
    for part in parts_among(shapes, [at for at in every if shapes[at].tags.part in names - {""}]):
        own = [at for at in part if shapes[at].paint == shapes[min(part)].paint]
        if max(own, key=lambda at: area(flatten(shapes[at].outline()[0]))) in waiting:
            parts.append(part)
            waiting -= part
    return parts + [frozenset([at]) for at in sorted(waiting)]


def replace_parts(
    composition: Composition, parts: list[Members], motif: Motif, color: Color | None, settings: ReplaceSettings
) -> Composition:
    seats, lean = _seats_for(composition, parts)
    standing = _normalized(motif, settings.keep_pose)
    arrivals: dict[int, list[Shape]] = {}
    taken: set[int] = set()
    for seat in seats:
        old = composition.shapes[seat.lead]
        if settings.keep_pose:
            place = posed(old).pose.affine
        else:
            place = Affine.similarity(seat.extent.size * cmath.exp(1j * lean), seat.extent.center)
        if settings.mirror and seat.tags.part.startswith("right-"):
            place @= Affine.reflection(math.pi / 2)
        place @= Affine.similarity(settings.size * cmath.exp(1j * math.radians(settings.turn)))
        new = [_dressed(each.transformed(place), motif, seat, color) for each in standing]
        if seat.lead not in taken and not seat.filler:
            new[0] = replace(new[0], tags=seat.tags, origin=old.origin)
        taken.add(seat.lead)
        arrivals.setdefault(max(seat.members), []).extend(new)

    leaving = {at: seat for seat in seats for at in seat.members}
    shapes = []
    for at, shape in enumerate(composition.shapes):
        if at not in leaving:
            shapes.append(shape)
        elif filler := leaving[at].filler:
            shapes.append(replace(shape, paint=filler, tags=Tags(shape.tags.slot, "face", "face")))
        shapes += arrivals.get(at, [])
    return with_slots(replace(composition, shapes=tuple(shapes)))


def _seats_for(composition: Composition, parts: list[Members]) -> tuple[list[Seat], float]:
    """Also how far the face leans, if the parts are its two eyes."""
    are_eyes = all(composition.shapes[at].tags.role == "eye" for part in parts for at in part)
    if are_eyes and wears_glasses(composition, everything := frozenset().union(*parts)):
        seats = lens_seats(composition, everything)
    else:
        seats = [seat_of(composition, part) for part in parts]
    if not are_eyes or len(seats) != 2 or abs(seats[0].extent.center - seats[1].extent.center) < seats[0].extent.size:
        return seats, 0.0
    left, right = sorted(seats, key=lambda each: each.extent.center.real)
    return evened(left, right, composition), lean_of(composition, left.extent.center, right.extent.center)


def _normalized(motif: Motif, keep_pose: bool) -> list[Shape]:
    """Centered on the origin, with a size of 1; or, to take over a pose, as large as a unit shape."""
    if keep_pose and len(motif) == 1 and motif[0].origin is None:
        return list(motif)
    extent = extent_of(union([shape.outline() for shape in motif if shape.paint != Hole()] or [motif[0].outline()]))
    back = Affine.similarity(extent.size * (math.sqrt(2) if keep_pose else 1), extent.center).inverse()
    return [shape.transformed(back) for shape in motif]


def _dressed(shape: Shape, motif: Motif, seat: Seat, color: Color | None) -> Shape:
    """A motif of one ink takes the part's color; one of several keeps its own."""
    has_one_ink = len({each.paint for each in motif} - {Hole()}) == 1
    paint = shape.paint
    if paint != Hole() and (has_one_ink or (color and paint == motif[0].paint)):
        paint = color or seat.paint
    return replace(shape, paint=paint, tags=seat.tags._replace(slot=-1), origin=None)
