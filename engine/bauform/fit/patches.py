"""Connected areas of one color that a scene still gets wrong, and the ink and depth that each needs."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bauform.fit.box import pixels_of
from bauform.fit.inks import SAME_INK, solid_ink
from bauform.fit.pieces import Mask
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.raster.compositing import claim
from bauform.raster.flooding import find_patches
from bauform.raster.ink import ALPHA, OPAQUE
from bauform.raster.jit import Bounds, Floats, Plane


class Patch(NamedTuple):
    box: Bounds
    mask: Mask
    pixel: Floats
    error: float


def patches_of(scene: Scene, rules: Rules, looseness: float, most: int | None = None) -> Iterator[Patch]:
    """Those that could pay for a shape, worst first."""
    looseness *= 0.2 if rules.is_photo else 0.012
    least = SAME_INK**2 / (8 if rules.is_photo else 1)
    labels, boxes, measures = find_patches(
        scene.target.planes, scene.shown, scene.error, scene.target.calm, looseness, least
    )
    for index in np.argsort(-measures[:, 4], kind="stable")[:most].tolist():
        if measures[index, 4] < 0.7 * rules.unit:
            return
        left, top, right, bottom = boxes[index].tolist()
        mask = (labels[top:bottom, left:right] == index + 1).view(np.uint8)
        yield Patch((left, top, right, bottom), mask, measures[index, :4], measures[index, 4])


def ink_for(patch: Patch, scene: Scene, rules: Rules) -> Floats:
    index, inside = pixels_of(patch.box), patch.mask > 0
    if rules.is_flat and scene.target.calm[index][inside].max() < 0.6:
        # All its pixels are edge pixels: as a color of its own, their blend would be a fringe.
        shown = scene.shown[:, *index][:, inside].mean(axis=1)
        if (ink := _unmixed(patch.pixel, shown, rules.inks)) is not None:
            return ink
    faint = patch.pixel[ALPHA] < 0.5 * OPAQUE and not rules.translucent
    return rules.nearest(solid_ink(patch.pixel * (not faint)))


def _unmixed(pixel: Floats, shown: Floats, inks: Floats) -> Floats | None:
    """For a pixel that blends two inks, the one that is not showing yet."""
    starts, runs = inks[:, None, :4], inks[:, :4] - inks[:, None, :4]
    along = (((pixel - starts) * runs).sum(axis=2) / ((runs * runs).sum(axis=2) + 1e-9)).clip(0, 1)
    misses = np.linalg.norm(starts + along[..., None] * runs - pixel, axis=2)
    if not misses.size or misses.min() > 1.5 * SAME_INK:
        return None
    ends = inks[list(np.unravel_index(misses.argmin(), misses.shape))]
    return np.asarray(ends[(ends[:, :4] @ (pixel - shown)).argmax()])


def layers_hiding(weights: Plane, box: Bounds, scene: Scene, share: float) -> list[int]:
    """The layers that show over more than a share of some weights. A new shape must lie above those."""
    remaining, least = weights.astype(np.float32), share * float(weights.sum())
    layers = ((index, scene.layers[index]) for index in reversed(scene.touching(box)))
    return [index for index, layer in layers if claim(remaining, box, layer.coverage, layer.box) > least]
