"""Changes that the search tries on a scene. Each returns the boxes that it disturbed, or none if it does not apply."""

from dataclasses import replace

import numpy as np

from bauform.fit.box import grown, mirrored_box, overlap, pixels_of
from bauform.fit.freedom import Freedom
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.fit.starts import starts_like, whole_of
from bauform.fit.symmetry import symmetric
from bauform.raster.compositing import claim
from bauform.raster.jit import Bounds, Floats

_COMPANIONS = (0, 0, 1, 1, 1, 2, 2, 3, 5)
_WHOLE_INK = 0.12


def _blame(scene: Scene, rules: Rules) -> Floats:
    """How wrong each layer looks: the error along its outline and around it, and what it costs beyond a circle."""
    blame = np.array(rules.charges(scene)) - 0.7 * rules.unit
    for index, layer in enumerate(scene.layers):
        blame[index] += (
            scene.error_along(layer) + 0.15 * scene.error[pixels_of(grown(layer.box, 2, scene.target.frame))].sum()
        )
    return blame**0.75


def _pick(weights: Floats, random: np.random.Generator, count: int = 1) -> list[int]:
    return list(np.argsort(random.exponential(size=len(weights)) / weights)[:count].tolist())


def tear_out(scene: Scene, rules: Rules, random: np.random.Generator) -> list[Bounds]:
    """Removes a shape that looks wrong, often with a neighbor or two, or with all that it forms one area with."""
    blame = _blame(scene, rules)
    (first,) = _pick(blame, random)
    others = scene.neighbors(first)
    kinship = blame[others] * [3 if (scene.layers[at].ink == scene.layers[first].ink).all() else 1 for at in others]
    torn = [first, *(others[at] for at in _pick(kinship, random, random.choice(_COMPANIONS)))]
    if random.random() < _WHOLE_INK:
        torn = _same_ink_around(scene, first)
    boxes = [scene.layers[index].box for index in torn]
    for index in sorted(torn, reverse=True):
        scene.remove(index)
    # What only amended those shapes goes with them.
    for index in sorted({index for box in boxes for index in scene.touching(box)}, reverse=True):
        layer = scene.layers[index]
        if scene.leans(layer.box, layer.ink, index) and rules.gain(layer, scene.context_around(index, 0)) < rules.unit:
            scene.remove(index)
    return boxes


def _same_ink_around(scene: Scene, first: int) -> list[int]:
    found, ink = [first], scene.layers[first].ink
    for index in found:
        found += [at for at in scene.neighbors(index) if at not in found and (scene.layers[at].ink == ink).all()]
    return found


def see_through(scene: Scene, rules: Rules, random: np.random.Generator) -> list[Bounds]:
    """Makes halves whole and drops the shapes that lie on larger ones, since they may be just overlaps."""
    bare, kept = np.ones_like(scene.target.weight), []
    for layer in sorted(scene.layers, key=lambda each: -each.coverage.sum()):
        if whole := whole_of(layer.shape, rules):
            layer = scene.layer(whole, layer.ink)
        if claim(bare, scene.target.frame, layer.coverage, layer.box) > 0.2 * layer.coverage.sum():
            kept.append(layer)
    if not 1 < len(kept) < len(scene.layers):
        return []
    scene.splice(0, len(scene.layers), *(kept[at] for at in random.permutation(len(kept))))
    # Paint alone, since an outline would bend toward whatever suits a paint that is still wrong.
    for index in [*reversed(range(len(kept)))] * 5:
        layer = scene.layers[index]
        ink = rules.fit(layer.shape, rules.choices(layer.ink), scene.context_around(index, 0), 0, Freedom.NONE).ink
        scene.replace(index, replace(layer, ink=ink))
    return [layer.box for layer in kept]


def change_kind(scene: Scene, rules: Rules, random: np.random.Generator) -> list[Bounds]:
    """Gives a shape another kind of a like outline, even a worse one: its neighbors may make up for it."""
    (index,) = _pick(_blame(scene, rules), random)
    layer, context = scene.layers[index], scene.context_around(index, 0.4)
    starts = [start for start in starts_like(layer.shape, rules, 0.12) if start.kind is not layer.shape.kind]
    fits = [rules.fit(starts[at], layer.ink[None], context, 12) for at in random.permutation(len(starts))[:3]]
    best = max(fits, key=rules.profit, default=None)
    if best is None or best.gain <= 0:
        return []
    scene.replace(index, scene.layer(best.shape, layer.ink))
    return [layer.box]


def mirror_across(scene: Scene, rules: Rules, random: np.random.Generator) -> list[Bounds]:
    """In a symmetric picture, centers a lopsided shape, or lets its side's construction replace the other's."""
    axis, lopsided = scene.target.axis, scene.lopsided()
    if axis is None or not lopsided:
        return []
    chosen = scene.layers[lopsided[random.integers(len(lopsided))]]
    across = mirrored_box(chosen.box, axis)

    def side(box: Bounds) -> bool:
        return box[0] + box[2] < 2 * axis

    with_neighbors = random.random() < 0.6
    near = (
        [scene.layers[at] for at in lopsided if overlap(scene.layers[at].box, chosen.box)]
        if with_neighbors
        else [chosen]
    )
    units = {
        layer: symmetric(scene, scene.layers.index(layer), rules, 0, axis)
        for layer in near
        if side(layer.box) == side(chosen.box)
    }
    for index in reversed(range(len(scene.layers))):
        layer = scene.layers[index]
        if layer in units:
            scene.splice(index, index + 1, *units[layer])
            continue
        lies_across = index in lopsided and side(layer.box) != side(chosen.box) and overlap(layer.box, across)
        if lies_across and len(units[chosen]) > 1 and (with_neighbors or (layer.ink == chosen.ink).all()):
            scene.remove(index)
    return [chosen.box, across]
