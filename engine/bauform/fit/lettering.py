"""Finds the parts of a picture that primitives draw badly, and has them traced."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.fit.box import grown, pixels_of
from bauform.fit.freedom import Freedom
from bauform.fit.inks import SAME_INK, is_hole
from bauform.fit.patches import layers_hiding
from bauform.fit.pieces import Mask
from bauform.fit.pixels import squared
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene, covers
from bauform.raster.jit import Bounds, Floats, Plane
from bauform.shapes.curves import Outline
from bauform.shapes.pose import Affine
from bauform.shapes.recovery import recover

Tracer = Callable[[Mask], Outline]
"""Outlines the set pixels of a mask."""

_MOST_PRIMITIVES = 2
_MISFIT_PIXELS = 0.1
"""Primitives that miss a part's outline by more than this on average, squared, do not draw it."""
_TRACED_SIDE = 300


def trace_misfits(scene: Scene, rules: Rules, trace: Tracer) -> None:
    channels = scene.target.channels
    for ink, box, cover in sorted(_parts(channels, scene, rules), key=lambda part: part[2].sum()):
        if rules.deadline.has_passed():
            return
        inside = cover > 0.5
        rim = cv2.morphologyEx(inside.view(np.uint8), cv2.MORPH_GRADIENT, None) > 0
        contrast = float(cv2.dilate(squared(channels[pixels_of(box)] - ink[:4].astype(np.float32)), None)[rim].mean())
        owners = [at for at in scene.touching(box) if _share_of(scene, at, box, inside) > 0.5]
        members = [at for at in owners if np.abs(scene.layers[at].ink - ink).max() < SAME_INK]
        members += [at for at in scene.touching(box) if _carves(scene, at, members)]
        near = cv2.dilate(inside.view(np.uint8), None, iterations=3) > 0
        misfit = float(scene.error[pixels_of(box)][near].sum()) / (contrast * rim.sum() / 2)
        if (len(members) <= _MOST_PRIMITIVES and misfit < _MISFIT_PIXELS) or contrast * inside.sum() < rules.unit:
            continue
        zoom = max(min(_TRACED_SIDE // max(cover.shape), 6), 2)
        mask = cv2.resize(cover, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC) > 0.5
        if not (outline := trace(mask.view(np.uint8))):
            continue
        shape = recover(outline, ()).transformed(Affine.similarity(1 / zoom, complex(*box[:2])))
        for at in sorted(members, reverse=True):
            scene.remove(at)
        own = squared(channels[pixels_of(box)] - ink[:4].astype(np.float32)) < SAME_INK**2
        depth = scene.clear_way(layers_hiding(cover * own, box, scene, 0.02))
        scene.splice(depth, depth, scene.layer(shape, ink, Freedom.NONE))


def _carves(scene: Scene, index: int, members: list[int]) -> bool:
    """Whether a layer is there to paint the ground back over some of `members`."""
    layer = scene.layers[index]
    if index in members or not members or index < min(members) or (layer.ink != scene.ground).any():
        return False
    beneath = (at for at in scene.touching(layer.box) if at < index and (scene.layers[at].ink != scene.ground).any())
    return all(at in members or not covers(layer, scene.layers[at]) for at in beneath)


def _share_of(scene: Scene, index: int, box: Bounds, mask: NDArray[np.bool_]) -> float:
    """How much of a layer lies in a mask."""
    layer = scene.layers[index]
    shared = grown(layer.box, 0, box)
    overlap = (layer.coverage[pixels_of(shared, layer.box)] * mask[pixels_of(shared, box)]).sum()
    return float(overlap / max(layer.coverage.sum(), 1))


def _parts(channels: Plane, scene: Scene, rules: Rules) -> Iterator[tuple[Floats, Bounds, Plane]]:
    """Each connected area of one ink, with its coverage. Openings that hold other parts are filled."""
    frame = scene.target.frame
    inks = np.unique([*rules.inks, *(rules.nearest(layer.ink) for layer in scene.layers)], axis=0).reshape(-1, 5)
    for ink in inks:
        if is_hole(ink):
            continue
        distance = np.sqrt(squared(channels - ink[:4].astype(np.float32)))
        farthest = np.maximum(cv2.dilate(distance, None, iterations=2), 4 * SAME_INK)
        cover = (1 - distance / farthest) * (cv2.erode(distance, None, iterations=2) < 1.5 * SAME_INK)
        count, labels, stats, _ = cv2.connectedComponentsWithStats((cover > 0.5).view(np.uint8))
        for label in range(1, count):
            left, top, width, height, _ = stats[label].tolist()
            box = grown((left, top, left + width, top + height), 4, frame)
            part = (labels[pixels_of(box)] == label).view(np.uint8)
            is_ground = np.abs(ink - scene.ground).max() < SAME_INK and (
                left == 0 or top == 0 or left + width == frame[2] or top + height == frame[3]
            )
            if not is_ground and (distance[pixels_of(box)][part > 0] < 1.5 * SAME_INK).mean() > 0.2:
                own = cover[pixels_of(box)] * cv2.dilate(part, None)
                yield ink, box, np.maximum(own, _filled_openings(part, channels[pixels_of(box)])).astype(np.float32)


def _filled_openings(part: Mask, channels: Plane) -> Mask:
    """The openings that show something other than the part's surroundings."""
    count, gaps = cv2.connectedComponents(np.pad(1 - part, 1, constant_values=1), connectivity=4)
    outside, gaps = gaps[0, 0], gaps[1:-1, 1:-1]
    filled = np.zeros_like(part)
    around = (gaps == outside) & (cv2.dilate(part, None, iterations=3) > 0)
    if around.any():
        surroundings = np.median(channels[around], axis=0)
        for gap in set(range(1, count)) - {outside}:
            if np.abs(np.median(channels[gaps == gap], axis=0) - surroundings).max() > 0.25:
                filled |= cv2.dilate((gaps == gap).view(np.uint8), None)
    return filled
