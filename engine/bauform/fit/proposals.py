"""The best shape, and the depth for it, to mend one patch of what is still wrong."""

from typing import NamedTuple

import cv2
import numpy as np

from bauform.fit.box import grown, longer_side, pixels_of
from bauform.fit.freedom import Freedom, complexity
from bauform.fit.inks import is_hole
from bauform.fit.liberty import liberated, polygon_on
from bauform.fit.patches import Patch, ink_for, layers_hiding
from bauform.fit.pieces import Mask, Region, hull, partial_pieces, regions_of, whole_pieces
from bauform.fit.rules import Fitted, Rules
from bauform.fit.scene import Context, Layer, Scene
from bauform.fit.starts import Prospects, starts_for
from bauform.fit.tactic import Tactic
from bauform.raster.compositing import LIGHT, MISS, UNDER, excuse_others, gain_map
from bauform.raster.ink import ALPHA, OPAQUE
from bauform.raster.jit import Floats, Plane
from bauform.shapes.curves import Points
from bauform.shapes.points import as_pixels

_EXPLAINED = 0.985
_CLEARLY_SHORT = 0.06


class Proposal(NamedTuple):
    layer: Layer
    depth: int


class _Candidate(NamedTuple):
    fitted: Fitted
    context: Context
    pieces: list[Points]
    worth: float


def propose(scene: Scene, patch: Patch, rules: Rules, tactic: Tactic, random: np.random.Generator) -> Proposal | None:
    # Lying no higher than it must leaves a shape free to go on unseen beneath the others.
    beneath = layers_hiding(scene.error[pixels_of(patch.box)] * patch.mask, patch.box, scene, tactic.overlap)
    depth = max(beneath, default=-1) + 1 if rules.is_photo else scene.clear_way(beneath)
    window = grown(patch.box, 6 + (0.3 if rules.is_photo else 0.75) * longer_side(patch.box), scene.target.frame)
    context, ink = scene.context(window, depth), ink_for(patch, scene, rules)
    choices = rules.choices(ink)
    if rules.translucent and patch.pixel[ALPHA] < 0.9 * OPAQUE and not is_hole(ink):
        ink = ink * patch.pixel[ALPHA] / OPAQUE
    mask = np.zeros(context.planes.shape[1:], np.uint8)
    mask[pixels_of(patch.box, window)] = patch.mask

    fitted = _Proposer(ink, choices, rules, tactic, random).best(context, mask, rules.budget - len(scene.layers) - 1)
    if fitted is None:
        return None
    layer = scene.layer(fitted.shape, fitted.ink)
    leans = rules.is_photo or scene.leans(layer.box, layer.ink)
    pays = fitted.gain > 0.7 * rules.charge(fitted.shape, leans)
    return Proposal(layer, depth) if pays and rules.is_sound(scene, layer, context, leans) else None


class _Proposer(NamedTuple):
    ink: Floats
    choices: Floats
    rules: Rules
    tactic: Tactic
    random: np.random.Generator

    def best(self, context: Context, mask: Mask, spare: int) -> Fitted | None:
        rules = self.rules
        if not (regions := regions_of(mask)):
            return None
        if rules.is_flat:
            context = context._replace(planes=context.planes.copy())
            excuse_others(context.planes, self.ink, self.tactic.harm, self.tactic.care)
        gain = gain_map(context.planes, self.ink)
        prospects, whole = Prospects(gain, context.window), whole_pieces(regions[0])
        wanted = float(np.maximum(gain, 0)[cv2.dilate(mask, None, iterations=2) > 0].sum())
        best = self._best_of(whole, [], context, prospects, 2, wanted)
        if not rules.is_photo:
            if best is None or best.fitted.gain < _EXPLAINED * gain[gain > 0].sum():
                cuts, constructed = partial_pieces(regions[0], _kin(gain, mask), gain, self.random)
                partial = self._best_of(cuts, constructed, context, prospects, self.tactic.tries, wanted)
                partial = partial and partial._replace(pieces=whole + partial.pieces)
                best = max(filter(None, (partial, best)), key=lambda each: each.worth, default=None)
            if best:
                best = self._painted_over(regions[0], mask, gain, best, spare, wanted) or best
        if best is None or best.fitted.gain < 0.5 * rules.unit:
            return None
        fitted = rules.fit(best.fitted.shape, self.choices, best.context, 12)
        return self._freed(best._replace(fitted=fitted)) if rules.moves_points else fitted

    def _best_of(
        self,
        cuts: list[Points],
        constructed: list[Points],
        context: Context,
        prospects: Prospects,
        tries: int,
        wanted: float,
    ) -> _Candidate | None:
        def worth(fitted: Fitted) -> float:
            # A fancy kind that wins narrowly has likely borrowed from a neighbor that is still to come.
            suspicion = self.tactic.plainness * complexity(fitted.shape) * _doubt(fitted, wanted)
            return self.rules.profit(fitted) - abs(fitted.gain) * suspicion

        starts = starts_for(cuts, constructed, prospects, self.rules, self.tactic, self.random)
        fits = [self.rules.fit(start, self.choices, context, 10) for start in starts[:tries]]
        best = max((fit for fit in fits if np.isfinite(fit.gain)), key=worth, default=None)
        return best and _Candidate(best, context, cuts + constructed, worth(best))

    def _painted_over(
        self, region: Region, mask: Mask, gain: Plane, rival: _Candidate, spare: int, wanted: float
    ) -> _Candidate | None:
        """A shape that covers the region's openings too, if that seems worth the shapes that must restore them."""
        if not (region.openings or self.tactic.fills_bays):
            return None
        cover = hull(region.rim) if self.tactic.fills_bays else region.rim
        inside = np.zeros_like(mask)
        cv2.fillPoly(inside, [as_pixels(np.round(cover - (0.5 + 0.5j)))], (1,))
        openings = cv2.dilate(cv2.erode(inside, None) & (1 - mask), None)
        count, labels = cv2.connectedComponents(openings)
        harms = -np.bincount(labels.ravel(), np.minimum(gain, 0).ravel(), count)[1:]
        to_restore = int((harms > self.rules.unit).sum())
        if harms.sum() < self.rules.unit or spare < min(to_restore, 1):
            return None
        context = rival.context._replace(planes=rival.context.planes.copy())
        context.planes[MISS:UNDER] *= 1 - openings
        context.planes[LIGHT] *= 1 - openings
        prospects = Prospects(gain * (1 - openings), context.window)
        best = self._best_of([cover, hull(cover)], [], context, prospects, 3, wanted)
        if best is None or best.fitted.gain <= rival.fitted.gain:
            return None
        unrestored = self.rules.fit(best.fitted.shape, self.choices, rival.context, 0, Freedom.NONE).gain
        hoped = best.fitted.gain / (
            1 + self.tactic.hope * min(to_restore, 2) * (0.1 + 0.9 * _doubt(best.fitted, wanted))
        )
        return best if max(hoped, unrestored / 0.9) > rival.fitted.gain else None

    def _freed(self, best: _Candidate) -> Fitted:
        """The better of the primitive and a polygon on a piece, each with its points moved."""
        rules, options = self.rules, [best.fitted]
        prospects = Prospects(gain_map(best.context.planes, self.ink), best.context.window)
        gains = prospects.of_pieces(best.pieces) * [0.97 ** max(len(piece) - 12, 0) for piece in best.pieces]
        if not rules.is_photo and gains.max() > 0:
            piece = best.pieces[(gains * self.random.uniform(1 - self.tactic.noise, 1, len(gains))).argmax()]
            if start := polygon_on(piece + prospects.corner, rules):
                options.append(rules.fit(start, self.choices, best.context, 10))
        freed = (liberated(option, self.choices, best.context, rules) for option in options if option.gain > 0)
        return max(freed, key=rules.profit, default=best.fitted)


def _doubt(fitted: Fitted, wanted: float) -> float:
    """0 for a shape that wins all that its patch has to give, which is no accident; 1 for one well short of that."""
    return min(max(1 - fitted.gain / (wanted + 1e-9), 0) / _CLEARLY_SHORT, 1)


def _kin(gain: Plane, mask: Mask) -> list[Region]:
    """Other regions that want the same ink: something may lie across one shape."""
    wanted = (gain > 0.5 * gain[mask > 0].mean()).view(np.uint8) & (1 - cv2.dilate(mask, None))
    return regions_of(wanted)[:2] if cv2.countNonZero(wanted) > 8 else []
