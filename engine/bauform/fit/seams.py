"""Tucks each shape a little under the neighbors that it abuts, so that no hairline opens between them."""

import cv2
import numpy as np

from bauform.fit.box import pixels_of
from bauform.fit.freedom import Freedom
from bauform.fit.inks import is_hole
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.fit.simplest import allowance
from bauform.raster.compositing import LIGHT, MISS

_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
_MASK_INK = np.array([[1.0, 0, 0, 0, 1]])
_LEAST_SEAM = 4.0
_HIDDEN_WEIGHT = 0.35


def tuck_under(scene: Scene, index: int, rules: Rules) -> None:
    layer, context = scene.layers[index], scene.context_around(index, 0.05)
    if is_hole(layer.ink) or layer.freedom == Freedom.NONE:
        return
    light = scene.light(context.window, index + 1)
    coverage = np.zeros_like(light)
    coverage[pixels_of(layer.box, context.window)] = layer.coverage
    # Coverages that add up to a whole pixel tell that the two outlines meet in it.
    meets = (light < 0.98) & (coverage - light > -0.15)
    beside = cv2.dilate((coverage * light > 0.2).view(np.uint8), _CROSS) > 0
    wanted = np.where(meets & beside, np.float32(1), coverage)
    if (wanted - coverage > 0.25).sum() < _LEAST_SEAM + 0.03 * (
        layer.box[2] + layer.box[3] - layer.box[0] - layer.box[1]
    ):
        return
    # The same descent, against a mask instead of the picture.
    planes = np.zeros_like(context.planes)
    planes[LIGHT] = np.where(meets, np.where(beside, _HIDDEN_WEIGHT, 0.02), 1)
    planes[MISS] = wanted * planes[LIGHT]
    least = rules.gain(layer, context) - 3 * allowance(scene, index, context, rules)
    freedom = layer.freedom
    if freedom is not None and layer.shape.kind.symmetry == 4:
        freedom |= Freedom.STRETCH
    shape = rules.fit(layer.shape, _MASK_INK, context._replace(planes=planes), 5, freedom).shape
    tucked = scene.layer(shape, layer.ink, layer.freedom)
    if rules.gain(tucked, context) >= least:
        scene.replace(index, tucked)
