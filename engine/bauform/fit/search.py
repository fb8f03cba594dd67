"""Builds a stack of shapes greedily, then improves it by upsetting a part at a time and mending that."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bauform.fit.freedom import in_style
from bauform.fit.inks import ink_of
from bauform.fit.liberty import liberated
from bauform.fit.patches import Patch, patches_of
from bauform.fit.proposals import propose
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.fit.settling import Settler
from bauform.fit.tactic import Tactic
from bauform.fit.upsets import change_kind, mirror_across, see_through, tear_out
from bauform.raster.jit import Bounds
from bauform.shapes.paint import Color
from bauform.shapes.shape import Shape

_SPARE = 2
"""The first build adds this many shapes too many, since one that comes late may outdo one that came early."""
_MOST_FAILURES = 6
_NEARLY_EXACT = 7e-5
_LEEWAY = 0.06


class Search(Settler):
    def __init__(self, rules: Rules, seed: int) -> None:
        super().__init__(rules)
        self._random = np.random.default_rng(seed)
        self._hopeless: set[tuple[Bounds, int]] = set()

    def build(self, scene: Scene, start: Sequence[Shape] = ()) -> None:
        for shape in start:
            if shape.kind in self.rules.kinds and isinstance(shape.paint, Color):
                plain = in_style(
                    replace(shape, points=None).transformed(scene.target.to_frame.inverse()), self.rules.style
                )
                inks = self.rules.inks if self.rules.is_flat and len(self.rules.inks) else ink_of(shape.paint)[None]
                ink = inks[np.linalg.norm(inks - ink_of(shape.paint), axis=1).argmin()]
                scene.splice(len(scene.layers), len(scene.layers), scene.layer(plain, ink))
        if scene.layers:
            self.sweep(scene, trials=20)
            self.prune(scene)
        self.grow(scene, self.rules.budget + _SPARE, Tactic())
        self.sweep(scene, restack=True)
        self.prune(scene)

    def grow(self, scene: Scene, count: int, tactic: Tactic, failures: int = _MOST_FAILURES) -> list[Bounds]:
        """Adds shapes, up to `count` in all, while they pay. Returns their boxes."""
        added = []
        while len(scene.layers) < count and (index := self._add(scene, tactic, failures)) is not None:
            added.append(scene.layers[index].box)
            for other in scene.neighbors(index):
                self.settle(scene, other, trials=5, harm=tactic.harm)
        return added

    def _add(self, scene: Scene, tactic: Tactic, failures: int) -> int | None:
        for patch in patches_of(scene, self.rules, tactic.looseness):
            if failures < 0 or self.rules.must_stop_adding(scene):
                break
            if _identity(patch) in self._hopeless:
                continue
            self.work += 1
            if proposal := propose(scene, patch, self.rules, tactic, self._random):
                scene.splice(proposal.depth, proposal.depth, proposal.layer)
                return proposal.depth
            failures -= 1
            # A large patch deserves more tries, with other tactics.
            if self._random.random() * patch.error < 4 * self.rules.surcharge * self.rules.unit:
                self._hopeless.add(_identity(patch))
        return None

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
        self.sweep(scene)
        self.prune(scene)

    def improve(self, scene: Scene, effort: float) -> Scene:
        """Spends `effort` on upsets, and returns the best scene that it saw."""
        best, rules = scene, self.rules
        best_cost = cost = rules.cost(scene)
        end, idle = self.work + effort, 0
        while scene.layers and self.work < end and not rules.deadline.has_passed():
            is_exact = scene.total_error() < _NEARLY_EXACT * 3 * rules.pixels
            if idle > (len(scene.layers) - 0.5) * (9 if is_exact else 30):
                break
            trial = self._upset(scene.copy())
            trial_cost = rules.cost(trial)
            idle += 1
            # Early on, a slightly worse scene is let through: it may lie on the way to a better one.
            leeway = _LEEWAY * max((end - self.work) / effort - 0.2, 0) * self._random.random()
            if trial_cost < max(cost, best_cost + leeway * best.total_error()):
                scene, cost = trial, trial_cost
            if cost < best_cost:
                idle *= cost > best_cost - 0.05 * rules.unit
                best, best_cost = scene, cost
        return best

    def _upset(self, scene: Scene) -> Scene:
        random, rules = self._random, self.rules
        self.work += 0.3
        choice = random.random()
        upset = mirror_across if choice < 0.2 else change_kind if choice < 0.45 else None
        if rules.translucent and choice > 0.75:
            upset = see_through
        boxes = upset(scene, rules, random) if upset else []
        if not boxes:
            count = len(scene.layers)
            boxes = tear_out(scene, rules, random)
            spare = random.random() < 0.4
            boxes += self.grow(scene, min(count + 1, rules.budget + spare), Tactic.drawn(random), failures=2)
        self.sweep(scene, {index for box in boxes for index in scene.touching(box)}, restack=True, trials=6)
        self.prune(scene)
        return scene


def _identity(patch: Patch) -> tuple[Bounds, int]:
    return patch.box, round(8 * np.log(patch.error))
