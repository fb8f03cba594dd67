"""Builds a stack of shapes greedily, then improves it by tearing out a few at a time and rebuilding."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bauform.fit.box import grown, overlap, pixels_of
from bauform.fit.freedom import Freedom, complexity
from bauform.fit.liberty import liberated
from bauform.fit.proposals import Patch, Tactic, patches_of, propose
from bauform.fit.rules import Rules
from bauform.fit.scene import Layer, Scene
from bauform.raster.compositing import claim, excuse_others, gain_map
from bauform.raster.jit import Bounds


class Search:
    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.random = rules, np.random.default_rng(seed)
        self.proposals = 0
        """The measure of effort: unlike time, it repeats."""
        self._hopeless: set[tuple[Bounds, int]] = set()
        self._gains: dict[Layer, float] = {}

    def build(self, scene: Scene, tactic: Tactic, spare: int) -> None:
        """Adds `spare` shapes too many, since one that comes late may outdo one that came early."""
        self.grow(scene, self.rules.budget + spare, tactic)
        self.sweep(scene, range(len(scene.layers)), restack=True)
        self.prune(scene)

    def grow(self, scene: Scene, count: int, tactic: Tactic, most: int = 10**9) -> list[Bounds]:
        """Adds shapes while they pay. Returns their boxes."""
        added: list[Bounds] = []
        while len(scene.layers) < count and len(added) < most:
            failures = 0
            for patch in patches_of(scene, self.rules, tactic):
                if self.rules.deadline.has_passed() or failures > 6:
                    return added
                if _identity(patch) in self._hopeless:
                    continue
                self.proposals += 1
                if proposal := propose(scene, patch, self.rules, tactic, self.random):
                    break
                self._hopeless.add(_identity(patch))
                failures += 1
            else:
                break
            scene.splice(proposal.depth, proposal.depth, proposal.layer)
            added.append(proposal.layer.box)
            for index in self._neighbors(scene, proposal.depth):
                self.settle(scene, index, trials=5, harm=tactic.harm)
            most = min(most, 3 * count)
        return added

    def settle(self, scene: Scene, index: int, trials: int, harm: float | None = None) -> None:
        layer, context = scene.layers[index], scene.context_around(index, 0.15)
        if harm is not None and self.rules.is_flat and not self.rules.only_these_inks:
            excuse_others(context.planes, layer.ink, harm, 1.5)
        fitted = self.rules.fit(layer.shape, self.rules.choices(layer.ink), context, trials, layer.freedom)
        if np.isfinite(fitted.gain):
            layer = scene.layer(fitted.shape, fitted.ink, layer.freedom)
            scene.replace(index, layer)
        if harm is None:
            self._gains[layer] = fitted.gain

    def sweep(self, scene: Scene, indices: Iterable[int], restack: bool = False, trials: int = 8) -> None:
        for layer in [scene.layers[index] for index in indices][::-1]:
            if self.rules.deadline.has_passed():
                return
            index = scene.layers.index(layer)
            self.settle(scene, self.restack(scene, index) if restack else index, trials)

    def liberate(self, scene: Scene) -> None:
        """From now on, shapes may move their points."""
        self.rules = rules = replace(self.rules, moves_points=True)
        self._hopeless.clear()
        for index in sorted(range(len(scene.layers)), key=lambda at: -scene.layers[at].coverage.sum()):
            layer, context = scene.layers[index], scene.context_around(index, 0.2)
            choices = rules.choices(layer.ink)
            if not rules.deadline.has_passed():
                freed = liberated(rules.fit(layer.shape, choices, context, 0), choices, context, rules)
                scene.replace(index, scene.layer(freed.shape, layer.ink))
        self.sweep(scene, range(len(scene.layers)))
        self.prune(scene)

    def restack(self, scene: Scene, index: int) -> int:
        """Moves a layer to the depth where it gains most, and returns that."""
        layer = scene.layers[index]
        others = [other for other in scene.touching(layer.box) if other != index]
        if not others:
            return index
        gain = gain_map(scene.context(layer.box, len(scene.layers), without=index).planes, layer.ink) * layer.coverage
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

    def prune(self, scene: Scene, strictly: bool = False) -> None:
        """Removes the least profitable shapes until all pay and the budget holds; `strictly`, the unsound too."""
        for index in reversed(range(len(scene.layers) * strictly)):
            layer = scene.layers[index]
            if not self.rules.is_sound(layer, scene.context_around(index, 0), scene.leans(layer.box, layer.ink, index)):
                scene.remove(index)
                self._gains.clear()
        while scene.layers:
            profits = [self._profit(scene, index) for index in range(len(scene.layers))]
            weakest = int(np.argmin(profits))
            if profits[weakest] > 0 and len(profits) <= self.rules.budget:
                return
            bereaved = [scene.layers[index] for index in self._neighbors(scene, weakest)]
            scene.remove(weakest)
            for layer in bereaved:
                self._gains.pop(layer, None)
            self.sweep(scene, map(scene.layers.index, bereaved), trials=5)

    def improve(self, scene: Scene, effort: int) -> Scene:
        """Spends `effort` proposals on rebuilding parts of a scene, and returns the best that it saw."""
        best = scene
        best_cost = cost = self.rules.cost(scene)
        start, idle = self.proposals, 0
        while scene.layers and self.proposals < start + effort and not self.rules.deadline.has_passed():
            if idle > 4 * len(scene.layers) and scene.total_error() < 3e-5 * 3 * self.rules.pixels:
                break
            trial = self._rebuilt(scene)
            trial_cost = self.rules.cost(trial)
            idle += 1
            # Early on, a slightly worse scene is let through: it may lie on the way to a better one.
            leeway = 0.06 * max(1 - (self.proposals - start) / (0.8 * effort), 0) * self.random.random()
            if trial_cost < max(cost, best_cost + leeway * best.total_error()):
                scene, cost = trial, trial_cost
            if cost < best_cost:
                idle *= cost > best_cost - 0.05 * self.rules.unit
                best, best_cost = scene, cost
            self._gains = {layer: self._gains[layer] for layer in scene.layers if layer in self._gains}
        return best

    def _rebuilt(self, original: Scene) -> Scene:
        scene, random = original.copy(), self.random
        self.proposals += 1
        torn = self._to_tear_out(scene)
        boxes = [scene.layers[index].box for index in torn]
        for index in sorted(torn, reverse=True):
            scene.remove(index)
        # What only amended the shapes that are gone goes with them.
        for index in sorted({index for box in boxes for index in scene.touching(box)}, reverse=True):
            layer = scene.layers[index]
            if (
                scene.leans(layer.box, layer.ink, index)
                and self.rules.gain(layer, scene.context_around(index, 0)) < self.rules.unit
            ):
                torn.append(index)
                scene.remove(index)
        tactic = Tactic(
            looseness=random.choice([0.4, 1, 1, 3]),
            overlap=random.choice([0.01, 0.04, 0.04, 0.3]),
            harm=random.choice([0.01, 0.12, 0.6]),
            hope=random.choice([0, 0.2, 0.5, 5]),
            fills_bays=random.random() < 0.25,
            noise=random.choice([0, 0.1, 0.25]),
            care=random.choice([1, 1, 3, 10]),
            plainness=random.choice([0.003, 0.02, 0.06]),
            tries=3,
        )
        spare = int(random.random() < 0.4 or not torn)
        boxes += self.grow(scene, self.rules.budget + spare, tactic, most=len(torn) + 1)
        self.sweep(scene, sorted({index for box in boxes for index in scene.touching(box)}), restack=True, trials=6)
        self.prune(scene)
        return scene

    def _to_tear_out(self, scene: Scene) -> list[int]:
        """A shape that looks wrong, often with a neighbor or two."""
        random = self.random
        blame = np.array([self._blame(scene, layer) for layer in scene.layers])
        first = int(random.choice(len(blame), p=blame / blame.sum()))
        others = self._neighbors(scene, first)
        count = min(int(random.choice([0, 0, 1, 1, 1, 2, 2, 3, 5])), len(others))
        if not count:
            return [first]
        kinship = blame[others] * [3 if (scene.layers[at].ink == scene.layers[first].ink).all() else 1 for at in others]
        return [first, *random.choice(others, count, replace=False, p=kinship / kinship.sum()).tolist()]

    def _blame(self, scene: Scene, layer: Layer) -> float:
        near = float(scene.error[pixels_of(grown(layer.box, 2, scene.target.frame))].sum())
        return float(np.sqrt(near + self.rules.unit * (0.1 + complexity(layer.shape) ** 2 / 8)))

    def _profit(self, scene: Scene, index: int) -> float:
        layer = scene.layers[index]
        if layer not in self._gains:
            self._gains[layer] = self.rules.gain(layer, scene.context_around(index, 0))
        return self._gains[layer] - self.rules.charge_of(scene, index)

    def _neighbors(self, scene: Scene, index: int) -> list[int]:
        """The layers whose own outline runs through or along this one."""
        layer = scene.layers[index]
        window = grown(layer.box, 2, scene.target.frame)
        return [other for other in scene.touching(window) if other != index and _meets(scene.layers[other], window)]


def _identity(patch: Patch) -> tuple[Bounds, int]:
    return patch.box, round(8 * np.log(patch.error))


def _meets(layer: Layer, window: Bounds) -> bool:
    shared = grown(window, 0, layer.box)
    coverage = layer.coverage[pixels_of(shared, layer.box)]
    return bool(coverage.size and coverage.max() > 0 and (shared != window or coverage.min() < 0.99))
