"""Which shape becomes which, and where those without a partner come from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.parts.pairing import NEVER, Traits, cheapest_pairs, traits_of, unlikeness
from bauform.shapes.colors import distances
from bauform.shapes.extent import Extent
from bauform.shapes.paint import Color, Paint
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition, Shape

_SAME_SLOT, _PINNED = -30.0, -100.0
_DEPTH_COST, _KIND_COST = 0.6, 0.15
_OTHER_INK = 0.15
_SEED_SIZE = 1e-4


class Couple(NamedTuple):
    """An index into each composition, or -1 for the one that lacks the shape."""

    first: int
    second: int


def couples_of(a: Composition, b: Composition, pins: Sequence[Couple]) -> list[Couple]:
    """Every shape of both, once."""
    first, second = _with_kindred_leads(traits_of(a), traits_of(b))
    depths = [np.linspace(0, 1, len(each.shapes)) for each in (a, b)]
    costs = unlikeness(first, second) + _DEPTH_COST * np.abs(depths[0][:, None] - depths[1])
    costs += _KIND_COST * (first.kinds[:, None] != second.kinds)
    # What only cuts into other shapes would turn gray on its way to ink.
    costs[(_erasers(a)[:, None] != _erasers(b)) & (distances(first.colors, second.colors) > _OTHER_INK)] = NEVER
    if _has_roles(first) and _has_roles(second):
        has_own = np.isin(first.parts, second.parts)[:, None] | np.isin(second.parts, first.parts)
        costs[(first.roles[:, None] != second.roles) | (has_own & (first.parts[:, None] != second.parts))] = NEVER
    if a.set_name and a.set_name == b.set_name:
        slots = [np.array([shape.tags.slot for shape in each.shapes], int) for each in (a, b)]
        same = (slots[0][:, None] == slots[1]) & (slots[1] >= 0)
        costs[same] = _SAME_SLOT + np.minimum(costs[same], 10) / 10
    for pin in pins:
        costs[pin.first], costs[:, pin.second] = NEVER, NEVER
        costs[pin] = _PINNED
    costs[first.holes[:, None] != second.holes] = NEVER
    pairs = cheapest_pairs(costs, 8.0)
    taken = set(pairs.values())
    return [Couple(at, pairs.get(at, -1)) for at in range(len(a.shapes))] + [
        Couple(-1, at) for at in range(len(b.shapes)) if at not in taken
    ]


def _with_kindred_leads(a: Traits, b: Traits) -> tuple[Traits, Traits]:
    """An eye's white may be its largest shape, but it is the iris that turns into a dot."""
    alike = (distances(a.colors, b.colors) < _OTHER_INK) | (b.roles == "face")
    kindred = a.leads[:, None] & b.leads & (a.parts[:, None] == b.parts) & alike
    return a._replace(leads=kindred.any(axis=1)), b._replace(leads=kindred.any(axis=0))


def _erasers(composition: Composition) -> NDArray[np.bool_]:
    """A feature's shapes in the ink of the face, and other shapes in that of the backdrop."""
    ground = {composition.backdrop}
    skin = {shape.paint for shape in composition.shapes if shape.tags.role == "face"} - ground
    return np.array(
        [each.paint in (ground if each.tags.role in ("", "face") else skin) for each in composition.shapes], bool
    )


def _has_roles(traits: Traits) -> bool:
    return bool((traits.roles != "").any())


class Hosts:
    """The shapes of one composition that have partners. Each shape without one rides on the nearest."""

    def __init__(
        self, own: Composition, other: Composition, extents: list[Extent], others: list[Extent], pairs: dict[int, int]
    ) -> None:
        shapes, main = own.shapes, max(pairs, key=lambda at: extents[at].area, default=None)
        # The lesser shapes of a face only round it out, and may end up anywhere on its rim.
        partners = {at: others[each] for at, each in pairs.items() if at == main or shapes[at].tags.role != "face"}
        self._shapes, self._extents, self._partners, self._backdrop = shapes, extents, partners, own.backdrop
        # A lid or a patch in the ink of the backdrop or of the main shape must change color along with that.
        self._inks: dict[Paint | None, Paint | None] = {own.backdrop: other.backdrop}
        if main is not None and not shapes[main].is_line:
            self._inks.setdefault(shapes[main].paint, other.shapes[pairs[main]].paint)
        self._indices = np.array(list(partners), int)
        self._centers = np.array([extents[at].center for at in partners], complex)
        self._sizes = np.array([extents[at].size for at in partners], float)
        self._parts = np.array([shapes[at].tags.part for at in partners], str)

    def seed_of(self, index: int) -> Shape:
        """The shape as a point, where it lies on its host's partner."""
        shape, own = self._shapes[index], self._extents[index]
        place = own.center
        if self._partners:
            gaps = np.maximum(np.abs(self._centers - own.center) - self._sizes, 0)
            is_kin = (self._parts == shape.tags.part) & (shape.tags.role not in ("", "face"))
            # Among the hosts that it lies on, the smallest; never one so small that it would burst from it.
            costs = gaps + 0.1 * self._sizes + np.maximum(own.size - self._sizes, 0)
            at = int(self._indices[np.where(is_kin | ~is_kin.any(), costs, np.inf).argmin()])
            offset = (own.center - self._extents[at].center) / self._extents[at].size
            # What trims the host's rim stays out there.
            offset /= 1 if shape.paint == self._backdrop else max(abs(offset), 1)
            place = self._partners[at].center + offset * self._partners[at].size
        if isinstance(ink := self._inks.get(shape.paint), Color) and ink.opacity == 1:
            shape = replace(shape, paint=ink)
        return shape.transformed(Affine.similarity(_SEED_SIZE, place - _SEED_SIZE * own.center))
