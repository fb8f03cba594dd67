"""Settles a scene's colors: one exact color for one ink, and palettes."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bauform.fit.box import pixels_of
from bauform.fit.inks import SAME_INK, channels_of, color_of, common_pixels, is_hole, solid_ink
from bauform.fit.pixels import planes_of, shrunk
from bauform.fit.scene import Scene
from bauform.raster.compositing import UNDER
from bauform.raster.ink import ALPHA, HIDES, OPAQUE
from bauform.raster.jit import Floats, Plane
from bauform.shapes.colors import choose_apart
from bauform.shapes.paint import Color
from bauform.shapes.picture import Picture

_CLEAR_CONTRAST = 0.3


def settle_ground(scene: Scene) -> None:
    """The backdrop takes the mean of what it has to stand for."""
    light = scene.light(scene.target.frame, 0) * scene.target.weight
    if not is_hole(scene.ground) and (total := float((light * light).sum())) > 4:
        miss = (scene.target.planes - scene.shown) * scene.target.weight
        scene.set_ground(solid_ink(scene.ground[:4] + (miss * light).sum(axis=(1, 2)) / total))


def merged(inks: Floats, weights: Floats, most: int, within: float, keep_exact: bool) -> Floats:
    """Each ink's stand-in, after joining those `within` of each other, and more until `most` remain."""
    inks, weights, owner = inks.copy(), weights + 1e-6, np.arange(len(inks))
    while len(alive := np.unique(owner)) > 1:
        apart = np.linalg.norm(inks[alive, None] - inks[alive], axis=2) + 1e9 * np.eye(len(alive))
        # The root keeps a small, distinct feature from being outvoted by shades of a large one.
        mass = np.sqrt(weights[alive])
        loss = apart if apart.min() < within else apart**2 / (1 / mass[:, None] + 1 / mass)
        if apart.min() >= within and len(alive) <= most:
            break
        light, heavy = sorted(alive[list(np.unravel_index(loss.argmin(), loss.shape))], key=weights.__getitem__)
        if not keep_exact:
            inks[heavy] = np.average(inks[[light, heavy]], axis=0, weights=weights[[light, heavy]])
        weights[heavy] += weights[light]
        owner[owner == light] = heavy
    return inks[owner]


def fewest_inks(planes: Plane, count: int) -> Floats:
    """At most `count` inks that stand for a photo's colors."""
    pixels = planes.reshape(4, -1).T
    colors, shares = common_pixels(pixels[pixels[:, ALPHA] >= min(OPAQUE / 2, pixels[:, ALPHA].max())], within=0.1)
    return np.unique(merged(np.array([solid_ink(color) for color in colors]), shares, count, 0, False), axis=0)


def main_colors(pictures: Iterable[Picture], count: int) -> tuple[Color, ...]:
    """At most `count` colors that stand for those of all the pictures."""
    samples = [planes_of(shrunk(channels_of(each.pixels), 64 / max(each.pixels.shape))) for each in pictures]
    inks = fewest_inks(np.hstack([each.reshape(4, -1) for each in samples]), count) if samples else ()
    return tuple(color_of(ink) for ink in inks if not is_hole(ink))


def _inks_in_use(scene: Scene) -> tuple[Floats, Floats, list[int]]:
    """The distinct solid inks, the area of each, and which one each layer has; last, the ground."""
    inks = np.array([ink / ink[HIDES] for ink in (*(layer.ink for layer in scene.layers), scene.ground)])
    areas = [
        *(scene.visible(index).sum() for index in range(len(scene.layers))),
        scene.light(scene.target.frame, 0).sum(),
    ]
    distinct, which = np.unique(inks, axis=0, return_inverse=True)
    return distinct, np.bincount(which.ravel(), areas).astype(float), which.ravel().tolist()


def _repaint(scene: Scene, inks: Floats, which: list[int]) -> None:
    layers = [replace(layer, ink=inks[at] * layer.ink[HIDES]) for layer, at in zip(scene.layers, which, strict=False)]
    scene.set_ground(inks[which[-1]])
    scene.splice(0, len(layers), *layers)


def unify_inks(scene: Scene, most: int, keep_exact: bool) -> None:
    inks, areas, which = _inks_in_use(scene)
    solid = np.array([not is_hole(ink) for ink in inks])
    inks[solid] = merged(inks[solid], areas[solid], most, SAME_INK * (1 if keep_exact else 1.6), keep_exact)
    _repaint(scene, inks, which)


def apply_palette(scene: Scene, palette: Floats) -> None:
    """Each ink takes the nearest of the palette's, but not that of an ink which it clearly stood out from."""
    inks, areas, which = _inks_in_use(scene)
    meets = np.zeros((len(inks), len(inks)), bool)
    for index, layer in enumerate(scene.layers):
        under = scene.context(layer.box, index, without=index).planes[UNDER : UNDER + 4]
        beneath = under[:, scene.visible(index) > 0.5].T[::7]
        nearest = np.linalg.norm(beneath[:, None] - inks[:, :4], axis=2).argmin(axis=1)
        meets[which[index]] |= np.bincount(nearest, minlength=len(inks)) > 0.25 * len(beneath)
    contrasts = (meets | meets.T) & (np.linalg.norm(inks[:, None] - inks, axis=2) > _CLEAR_CONTRAST)
    distances = np.linalg.norm(inks[:, None] - palette, axis=2)
    # Those that the palette matches best choose first.
    order = [at for at in np.lexsort((-areas, distances.min(axis=1).round(1))).tolist() if not is_hole(inks[at])]
    chosen = choose_apart(distances, order, 10.0 * contrasts)
    _repaint(scene, np.where(chosen[:, None] >= 0, palette[chosen], inks), which)


def drop_unseen(scene: Scene) -> None:
    """Removes the layers that change nothing, as happens when two inks become one."""
    for index in reversed(range(len(scene.layers))):
        layer = scene.layers[index]
        with_it = scene.shown[:, *pixels_of(layer.box)].copy()
        scene.remove(index)
        if (np.abs(scene.shown[:, *pixels_of(layer.box)] - with_it).max(axis=0, initial=0) > SAME_INK / 2).sum() >= min(
            3, layer.coverage.size / 2 + 0.5
        ):
            scene.splice(index, index, layer)
