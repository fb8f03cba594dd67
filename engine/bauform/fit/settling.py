"""Improves the shapes that a scene already has: their outlines, their depths, and which ones stay."""

from collections.abc import Iterable

import numpy as np

from bauform.fit.rules import Rules
from bauform.fit.scene import Layer, Scene
from bauform.raster.compositing import claim, excuse_others, gain_map

_WORK_OF_SETTLING = 0.08


class Settler:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.work = 0.0
        """Effort so far, in proposals' worth. Unlike time, it repeats."""
        self._gains: dict[Layer, float] = {}

    def settle(self, scene: Scene, index: int, trials: int, harm: float | None = None) -> None:
        """With `harm`, the scene is unfinished, and pixels that wait for another ink are excused."""
        layer, context = scene.layers[index], scene.context_around(index, 0.15)
        if harm is not None and self.rules.is_flat:
            excuse_others(context.planes, layer.ink, harm, 1.5)
        fitted = self.rules.fit(layer.shape, self.rules.choices(layer.ink), context, trials, layer.freedom)
        self.work += _WORK_OF_SETTLING
        if np.isfinite(fitted.gain):
            scene.replace(index, layer := scene.layer(fitted.shape, fitted.ink, layer.freedom))
            if harm is None:
                self._gains[layer] = fitted.gain

    def sweep(self, scene: Scene, indices: Iterable[int] | None = None, restack: bool = False, trials: int = 8) -> None:
        """Settles some layers, or all, from the top down."""
        for layer in (scene.layers if indices is None else [scene.layers[index] for index in sorted(indices)])[::-1]:
            if self.rules.deadline.has_passed():
                return
            index = scene.layers.index(layer)
            self.settle(scene, self._restack(scene, index) if restack else index, trials)

    def _restack(self, scene: Scene, index: int) -> int:
        """Moves a layer to the depth where it gains most, and returns that."""
        layer = scene.layers[index]
        others = [other for other in scene.touching(layer.box) if other != index]
        if not others:
            return index
        on_top = scene.context(layer.box, len(scene.layers), without=index)
        gain = gain_map(on_top.planes, layer.ink) * layer.coverage
        lost, losses = 0.0, {others[-1] + 1: 0.0}
        for at in reversed(range(len(others))):
            lost += claim(gain, layer.box, scene.layers[others[at]].coverage, scene.layers[others[at]].box)
            losses[others[at - 1] + 1 if at else 0] = lost
        depth = min(losses, key=losses.__getitem__)
        if losses[depth] > losses[max(each for each in losses if each <= index)] - 0.1 * self.rules.unit:
            return index
        depth -= depth > index
        scene.remove(index)
        scene.splice(depth, depth, layer)
        return depth

    def prune(self, scene: Scene) -> None:
        """Removes the least profitable shapes until all pay and the budget holds."""
        self._gains = {layer: self._gains[layer] for layer in scene.layers if layer in self._gains}
        while scene.layers:
            gains = [self._gain(scene, index) for index in range(len(scene.layers))]
            profits = np.subtract(gains, self.rules.charges(scene))
            if profits.min() > 0 and len(profits) <= self.rules.budget:
                return
            self._drop(scene, int(profits.argmin()))

    def weed(self, scene: Scene) -> None:
        """Removes ghosts and slivers."""
        for index in reversed(range(len(scene.layers))):
            layer = scene.layers[index]
            if not self.rules.is_sound(
                scene, layer, scene.context_around(index, 0), scene.leans(layer.box, layer.ink, index)
            ):
                self._drop(scene, index)

    def _drop(self, scene: Scene, index: int) -> None:
        bereaved = [scene.layers[other] for other in scene.neighbors(index)]
        scene.remove(index)
        for layer in bereaved:
            self._gains.pop(layer, None)
        self.sweep(scene, map(scene.layers.index, bereaved), trials=5)

    def _gain(self, scene: Scene, index: int) -> float:
        layer = scene.layers[index]
        if layer not in self._gains:
            self._gains[layer] = self.rules.gain(layer, scene.context_around(index, 0))
        return self._gains[layer]
