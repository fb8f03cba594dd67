"""The sets of shapes that might each be one thing, and how each looks. Lengths are in the view's pixels."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from bauform.parts.view import Mask, Members, View
from bauform.shapes.colors import Lab
from bauform.shapes.curves import Points
from bauform.shapes.points import as_pairs

_HOST_SHARE = 0.05
_MOST_THINGS = 48


class Thing(NamedTuple):
    members: Members
    center: complex
    size: float
    """The root mean square distance from the center."""
    stretch: complex
    """From 0 for a disc to 1 for a line, at twice the angle of its long axis."""
    area: float
    color: Lab
    host: int
    """The ink that surrounds it most."""
    embedded: float
    """The share of its border that has that ink."""
    contrast: float


def moments_of(image: Mask | Points) -> tuple[float, complex, float, complex]:
    """Area, center, size and stretch of a mask or a polygon."""
    is_mask = image.dtype == bool
    found = cv2.moments(image.view(np.uint8) if is_mask else as_pairs(image.astype(complex))[:, None])
    area = max(found["m00"], 1e-9)
    spread = found["mu20"] + found["mu02"] + area / 6
    skew = complex(found["mu20"] - found["mu02"], 2 * found["mu11"])
    return area, complex(found["m10"], found["m01"]) / area, math.sqrt(spread / area), skew / spread


def thing_of(view: View, members: Members, mask: Mask | None = None) -> Thing:
    area, center, size, stretch = moments_of(view.showing(members) if mask is None else mask)
    around, chosen = view.inks_around(members), list(members)
    host, shares = int(around.argmax()), view.areas[chosen] / max(view.areas[chosen].sum(), 1)
    differences = np.linalg.norm(view.colors[chosen] - view.colors[host], axis=1)
    contrast = float((differences * np.minimum(shares * 8, 1)).max())
    embedded = float(around[np.linalg.norm(view.colors - view.colors[host], axis=1) < min(0.12, contrast / 2)].sum())
    return Thing(members, center, size, stretch, area, shares @ view.colors[chosen], host, embedded, contrast)


def things_in(view: View) -> list[Thing]:
    """Each area of one ink with what lies in it, and each island in an ink that is common enough to be a skin."""
    shown = [at for at in range(view.ground) if view.areas[at] >= 3]
    areas = view.clusters(shown, one_ink=True)
    found = [with_inlays(view, each, areas) for each in areas]
    figure = view.areas[:-1].sum()
    ink_areas = np.bincount(view.inks, view.areas)
    small = [at for each in areas if view.areas[list(each)].sum() < 0.25 * figure for at in each]
    for host in np.flatnonzero(ink_areas > _HOST_SHARE * figure):
        found += view.clusters(at for at in small if view.inks[at] != host)
    largest_first = sorted(dict.fromkeys(found), key=lambda each: -view.areas[list(each)].sum())
    return [thing_of(view, members) for members in largest_first[:_MOST_THINGS]]


def with_inlays(view: View, members: Members, areas: list[Members]) -> Members:
    """Adds the areas that border mostly on these, as a pupil does on the white of an eye."""
    for _ in range(2):
        for area in areas:
            if area.isdisjoint(members) and view.areas[list(area)].sum() < 6 * view.areas[list(members)].sum():
                lengths = view.borders[list(area)].sum(axis=0)
                lengths[list(area)] = 0
                if lengths[list(members)].sum() > 0.55 * lengths.sum() and not _surrounds(view, area, members):
                    members |= area
    return members


def _surrounds(view: View, area: Members, members: Members) -> bool:
    return span_of(view, area) > span_of(view, members)


def span_of(view: View, members: Members) -> float:
    points = np.concatenate([view.loops[at][0] for at in members])
    return float(np.ptp(points.real) + np.ptp(points.imag))


def halves_of(view: View, thing: Thing) -> tuple[Thing, Thing] | None:
    """The two lenses of a long thing that has a waist."""
    if abs(thing.stretch) < 0.55 or thing.area < 200:
        return None
    mask = view.showing(thing.members)
    rows, columns = mask.nonzero()
    along = ((columns + 1j * rows - thing.center) / np.exp(0.5j * np.angle(thing.stretch))).real / thing.size
    left, waist, right = np.histogram(along, [-1.1, -0.6, -0.12, 0.12, 0.6, 1.1])[0][::2] / [0.5, 0.24, 0.5]
    if waist > 0.7 * min(left, right) or min(left, right) < 0.45 * thing.size**2:
        return None
    first = np.zeros_like(mask)
    first[rows, columns] = along < 0
    return thing_of(view, thing.members, first), thing_of(view, thing.members, mask & ~first)
