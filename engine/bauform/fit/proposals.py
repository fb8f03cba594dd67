"""The best shape, and the depth for it, to mend one patch of what is still wrong."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from bauform.fit.box import grown, longer_side, pixels_of
from bauform.fit.freedom import Freedom, complexity
from bauform.fit.inks import SAME_INK, is_hole, solid_ink
from bauform.fit.liberty import liberated, polygon_on
from bauform.fit.pieces import Mask, Region, hull, partial_pieces, regions_of, whole_pieces
from bauform.fit.rules import Fitted, Rules
from bauform.fit.scene import Context, Layer, Scene
from bauform.fit.simplest import in_style
from bauform.raster.compositing import LIGHT, MISS, UNDER, claim, excuse_others, gain_map
from bauform.raster.estimate import estimate_polygons, estimate_shape, running_sums
from bauform.raster.ink import ALPHA, OPAQUE
from bauform.raster.jit import Bounds, Floats, Plane
from bauform.raster.outline import template_of, vector_of
from bauform.raster.patches import find_patches
from bauform.shapes.curves import Points
from bauform.shapes.matching import matcher_for
from bauform.shapes.shape import Shape


class Patch(NamedTuple):
    box: Bounds
    mask: Mask
    pixel: Floats
    error: float


class Tactic(NamedTuple):
    """Choices that no rule gets right every time. The search varies them."""

    looseness: float = 1.0
    """How readily similar colors count as one patch."""
    overlap: float = 0.04
    """The share of a patch that may stay hidden so that its shape can lie deeper."""
    harm: float = 0.12
    """How bad it is to paint over pixels that wait for another ink."""
    hope: float = 0.5
    """The cost, as a share of the gain, of each opening that later shapes must paint back."""
    fills_bays: bool = False
    care: float = 2.5
    """How bad it is to paint over pixels that are right."""
    plainness: float = 0.02
    """The share of its gain that a shape forfeits for each degree of freedom, while many compete."""
    noise: float = 0.0
    tries: int = 4


class Proposal(NamedTuple):
    layer: Layer
    depth: int


def patches_of(scene: Scene, rules: Rules, tactic: Tactic, most: int | None = None) -> Iterator[Patch]:
    """What is still wrong and could pay for a shape, worst first."""
    looseness = tactic.looseness * (0.012 if rules.is_flat else 0.2)
    least = SAME_INK**2 / (8 if rules.is_photo else 1)
    labels, boxes, measures = find_patches(
        scene.target.planes, scene.shown, scene.error, scene.target.calm, looseness, least
    )
    for index in np.argsort(-measures[:, 4])[:most].tolist():
        if measures[index, 4] < 0.7 * rules.unit:
            return
        left, top, right, bottom, _ = boxes[index].tolist()
        mask = (labels[top:bottom, left:right] == index + 1).view(np.uint8)
        yield Patch((left, top, right, bottom), mask, measures[index, :4], measures[index, 4])


def propose(scene: Scene, patch: Patch, rules: Rules, tactic: Tactic, random: np.random.Generator) -> Proposal | None:
    reach = 0.3 if rules.is_photo else 0.75
    window = grown(patch.box, 6 + reach * longer_side(patch.box), scene.target.frame)
    ink = _ink_for(scene, patch, rules)
    choices = ink[None] if rules.is_flat else rules.choices(ink)
    beneath = _beneath(scene, patch, tactic.overlap)
    depth = max(beneath, default=-1) + 1 if rules.is_photo else scene.clear_way(beneath)
    context = scene.context(window, depth)
    seen = context._replace(planes=context.planes.copy())
    if rules.translucent and patch.pixel[ALPHA] < 0.9 * OPAQUE and not is_hole(ink):
        ink = ink * patch.pixel[ALPHA] / OPAQUE
    if rules.is_flat and not rules.only_these_inks:
        excuse_others(seen.planes, ink, tactic.harm, tactic.care)

    mask = np.zeros(seen.planes.shape[1:], np.uint8)
    mask[pixels_of(patch.box, window)] = patch.mask
    regions = regions_of(mask)
    if not regions:
        return None
    gain = gain_map(seen.planes, ink)

    def worth(fitted: Fitted) -> float:
        # A fancy kind that wins narrowly has likely borrowed from a neighbor that is still to come.
        return fitted.gain * (1 - tactic.plainness * complexity(fitted.shape)) - rules.charge(fitted.shape)

    def best_of(pieces: list[Points], within: Context, gains: Plane, tries: int) -> Fitted | None:
        starts = _starts(pieces, gains, window, rules, tactic, random)
        fits = [rules.fit(start, choices, within, 10) for start in starts[:tries]]
        return max(fits, key=lambda fit: worth(fit), default=None)

    pieces = whole_pieces(regions[0])
    best = best_of(pieces, seen, gain, 2)
    if not rules.is_photo and (best is None or best.gain < 0.985 * gain[gain > 0].sum()):
        pieces += partial_pieces(regions[0], _kin(gain, mask), gain, random)
        best = best_of(pieces, seen, gain, tactic.tries)
    if best is None:
        return None

    if not rules.is_photo:
        spare = rules.budget - len(scene.layers) - 1
        hopeful = _hopeful(regions[0], mask, seen, gain, tactic.fills_bays, rules.unit)
        if hopeful and spare >= min(hopeful[2], 1):
            within, covers, openings = hopeful
            other = best_of(covers, within, gain_map(within.planes, ink), 3)
            if other and (
                other.gain > best.gain * (1 + tactic.hope * min(openings, 2))
                or rules.fit(other.shape, choices, seen, 0, Freedom.NONE).gain > 0.9 * best.gain
                and other.gain > best.gain
            ):
                best, seen, pieces = other, within, covers
    if best.gain < 0.5 * rules.unit:
        return None
    best = rules.fit(best.shape, choices, seen, 12)
    if rules.moves_points:
        best = _freed(best, pieces, ink, choices, seen, rules, tactic, random)
    layer = scene.layer(best.shape, best.ink)
    leans = rules.is_photo or scene.leans(layer.box, layer.ink)
    pays = best.gain > 0.7 * rules.charge(best.shape, leans)
    return Proposal(layer, depth) if pays and rules.is_sound(layer, context, leans) else None


def _ink_for(scene: Scene, patch: Patch, rules: Rules) -> Floats:
    index, inside = pixels_of(patch.box), patch.mask > 0
    if rules.is_flat and scene.target.calm[index][inside].max() < 0.6:
        # All its pixels are edge pixels: as a color of its own, their blend would be a fringe.
        blend = np.append(patch.pixel, 1.0)
        if (ink := rules.unmixed(blend, scene.shown[:, *index][:, inside].mean(axis=1))) is not blend:
            return ink
    faint = patch.pixel[ALPHA] < 0.5 * OPAQUE and not rules.translucent
    return rules.nearest(solid_ink(patch.pixel * (not faint)))


def _freed(
    best: Fitted, pieces: list[Points], ink: Floats, choices: Floats, context: Context, rules: Rules, tactic: Tactic, random: np.random.Generator
) -> Fitted:
    """The better of a primitive and a polygon on a piece, each with its points moved."""
    options = [best]
    gains = _gains_of(pieces, running_sums(gain_map(context.planes, ink)), context.window)
    gains *= random.uniform(1 - tactic.noise, 1, len(gains)) * [0.97 ** max(len(piece) - 12, 0) for piece in pieces]
    start = polygon_on(pieces[gains.argmax()] + complex(*context.window[:2]), rules) if gains.max() > 0 else None
    if start and not rules.is_photo:
        options.append(rules.fit(start, choices, context, 10))
    freed = (liberated(option, choices, context, rules) for option in options if option.gain > 0)
    return max(freed, key=lambda option: option.gain - rules.charge(option.shape), default=best)


def _gains_of(pieces: list[Points], sums: Plane, window: Bounds) -> Floats:
    """Zero for pieces that are inside out or absurdly large."""
    points = np.concatenate(pieces) + complex(*window[:2])
    gains, areas = estimate_polygons(sums, window, points, np.array([len(piece) for piece in pieces]))
    return np.where((areas > 0.5) & (areas < 4 * sums.size), np.maximum(gains, 1e-9), 0)


def _beneath(scene: Scene, patch: Patch, overlap: float) -> list[int]:
    """The layers that would hide the patch. Lying no higher leaves a shape free to go on unseen."""
    wrong = scene.error[pixels_of(patch.box)] * patch.mask
    return [
        index
        for index in reversed(scene.touching(patch.box))
        if claim(wrong, patch.box, scene.layers[index].coverage, scene.layers[index].box) > overlap * patch.error
    ]


def _kin(gain: Plane, mask: Mask) -> list[Region]:
    """Other regions that want the same ink: something may lie across one shape."""
    wanted = (gain > 0.5 * gain[mask > 0].mean()).view(np.uint8) & (1 - cv2.dilate(mask, None))
    return regions_of(wanted)[:2] if cv2.countNonZero(wanted) > 8 else []


def _hopeful(
    region: Region, mask: Mask, context: Context, gain: Plane, fills_bays: bool, unit: float
) -> tuple[Context, list[Points], int] | None:
    """The context in which a region's openings may be painted over, since later shapes can restore them."""
    if not (region.openings or fills_bays):
        return None
    cover = hull(region.rim) if fills_bays else region.rim
    inside = np.zeros_like(mask)
    cv2.fillPoly(inside, [np.round((cover - (0.5 + 0.5j)).view(float).reshape(-1, 2)).astype(np.int32)], (1,))
    openings = cv2.dilate(cv2.erode(inside, None) & (1 - mask), None)
    count, labels = cv2.connectedComponents(openings)
    harms = np.bincount(labels.ravel(), np.minimum(gain, 0).ravel(), count)[1:]
    if harms.sum() > -unit:
        return None
    planes = context.planes.copy()
    planes[MISS:UNDER] *= 1 - openings
    planes[LIGHT] *= 1 - openings
    return context._replace(planes=planes), [cover, hull(cover)], int((harms < -unit).sum())


def _starts(
    pieces: list[Points], gain: Plane, window: Bounds, rules: Rules, tactic: Tactic, random: np.random.Generator
) -> list[Shape]:
    """Shapes of the kinds that the most gainful pieces resemble, best first."""
    sums, corner = running_sums(gain), complex(window[0], window[1])
    gains = _gains_of(pieces, sums, window)
    if tactic.noise:
        gains *= random.uniform(1 - 2 * tactic.noise, 1, len(gains))
    # Many-sided pieces gain most but seldom are one shape; the plain ones get places of their own.
    plain = gains * np.array([len(piece) in (3, 4, 8, 13, 24, 52) for piece in pieces])
    chosen = sorted(
        {*np.argsort(-gains)[:14].tolist(), *np.argsort(-plain)[:8].tolist()} - {*np.flatnonzero(gains <= 0).tolist()}
    )
    if not chosen:
        return []
    matches = matcher_for(rules.kinds).match([pieces[index] + corner for index in chosen])
    rarity = np.array([kind.rarity + 2 * len(kind.parameters) for kind in rules.kinds])
    promise = gains[chosen, None] * np.exp(-2.5 * np.sqrt(np.maximum(matches.misfit, 0)) - tactic.plainness * rarity)
    rated = []
    for flat in np.argsort(-promise, axis=None)[: min(4 * tactic.tries, 3 * len(chosen))].tolist():
        start = in_style(matches.start(*divmod(flat, len(rules.kinds))), rules.style)
        estimate = estimate_shape(sums, window, template_of(start), vector_of(start))
        rated.append(
            (estimate * (1 - tactic.plainness * complexity(start)) * (1 - tactic.noise * random.random()), start)
        )
    starts: list[Shape] = []
    for _, start in sorted(rated, key=lambda pair: -pair[0]):
        if not any(_alike(start, other) for other in starts):
            starts.append(start)
    return starts


def _alike(a: Shape, b: Shape) -> bool:
    size, other = a.pose.scale_x * a.pose.scale_y, b.pose.scale_x * b.pose.scale_y
    apart = (a.pose.x - b.pose.x) ** 2 + (a.pose.y - b.pose.y) ** 2
    return a.kind is b.kind and apart < 0.02 * size and abs(other / size - 1) < 0.15
