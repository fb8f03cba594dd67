"""Many shapes for a photograph. Each round mends places that lie apart, on all cores, so that time
grows with the count and the result does not depend on which thread ends first."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from bauform.fit.box import pixels_of
from bauform.fit.coloring import settle_ground
from bauform.fit.job import Job
from bauform.fit.patches import Patch, patches_of
from bauform.fit.proposals import Proposal, propose
from bauform.fit.rules import Rules
from bauform.fit.scene import Layer, Scene
from bauform.fit.survey import Survey
from bauform.fit.tactic import Tactic

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_MOST_THREADS = 4
_CELL = 4


def fit_photo(survey: Survey, job: Job, rules: Rules) -> Scene:
    # Each shape gets about as many pixels, whatever the count.
    scene = Scene(survey.target(12 * math.sqrt(rules.budget) + 70), rules.nearest(survey.ground))
    _PhotoSearch(rules.for_scene(scene), job.settings.seed, job.threads).run(scene, job.effort.exchanges)
    return scene


class _PhotoSearch:
    def __init__(self, rules: Rules, seed: int, threads: int | None) -> None:
        self.rules, self.random = rules, np.random.default_rng(seed)
        self._threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)

    def run(self, scene: Scene, exchanges: int) -> None:
        budget = self.rules.budget
        count = min(8, budget)
        while self._grow(scene, count) and count < budget:
            self.sweep(scene, 4)
            count = min(2 * count, budget)
        for _ in range(exchanges):
            kept = len(scene.layers)
            self._grow(scene, kept + kept // 6 + 1)
            self._drop(scene, self.sweep(scene, 4), budget)
        for _ in range(2):
            self._drop(scene, self.sweep(scene, 5), budget)

    def _map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
        if self._threads == 1:
            return list(map(work, items))
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(work, items))

    def _grow(self, scene: Scene, count: int) -> bool:
        """Returns whether the count was reached."""
        failures = 0
        while (missing := count - len(scene.layers)) > 0:
            if self.rules.must_stop_adding(scene) or failures > 3:
                return False
            tactic = Tactic(looseness=float(self.random.choice([0.7, 1.5, 3])), overlap=0.15, tries=2)
            patches = list(patches_of(scene, self.rules, tactic.looseness, most=8 * missing + 20))
            wanted = min(missing, len(scene.layers) // 5 + 2) + 3 * failures
            chosen = (
                [patches[at] for at in _apart([patch.box for patch in patches], scene)[0][:wanted]] if patches else []
            )

            def attempt(patch: Patch, tactic: Tactic = tactic) -> Proposal | None:
                return (
                    None
                    if self.rules.must_stop_adding(scene)
                    else propose(scene, patch, self.rules, tactic, self.random)
                )

            found = [each for each in self._map(attempt, chosen) if each][:missing]
            for layer, depth in sorted(found, key=lambda each: -each.depth):
                scene.splice(depth, depth, layer)
            failures = failures + 1 if len(found) <= len(chosen) // 8 else 0
        return True

    def sweep(self, scene: Scene, trials: int) -> list[float]:
        """Settles every layer, and returns what each earns beyond its charge."""
        rules = self.rules
        profits = [rules.unit] * len(scene.layers)

        def settle(index: int) -> Layer:
            layer = scene.layers[index]
            if rules.deadline.has_passed():
                return layer
            context = scene.context_around(index, 0.1)
            fitted = rules.fit(layer.shape, rules.choices(layer.ink), context, trials)
            if np.isfinite(fitted.gain):
                layer = scene.layer(fitted.shape, fitted.ink)
                profits[index] = rules.profit(fitted) if rules.is_sound(scene, layer, context, leans=True) else -1
            return layer

        for batch in _apart([layer.box for layer in scene.layers], scene):
            for index, layer in zip(batch, self._map(settle, batch), strict=True):
                scene.replace(index, layer)
        if not rules.only_these_inks:
            settle_ground(scene)
        return profits

    def _drop(self, scene: Scene, profits: list[float], budget: int) -> None:
        surplus = max(len(profits) - budget, sum(profit <= 0 for profit in profits))
        for index in sorted(np.argsort(profits, kind="stable")[:surplus].tolist(), reverse=True):
            scene.remove(index)


def _apart(boxes: list[tuple[int, int, int, int]], scene: Scene) -> list[list[int]]:
    """Batches of boxes that do not overlap. A box joins the first batch after all earlier ones that it overlaps."""
    _, _, width, height = scene.target.frame
    reached = np.zeros((height // _CELL + 1, width // _CELL + 1), int)
    batches: list[list[int]] = []
    for index, (left, top, right, bottom) in enumerate(boxes):
        inset_x, inset_y = (right - left) // 5, (bottom - top) // 5
        core = (
            (left + inset_x) // _CELL,
            (top + inset_y) // _CELL,
            (right - inset_x) // _CELL + 1,
            (bottom - inset_y) // _CELL + 1,
        )
        cells = reached[pixels_of(core)]
        batch = int(cells.max(initial=0))
        cells[:] = batch + 1
        batches += [[] for _ in range(batch + 1 - len(batches))]
        batches[batch].append(index)
    return batches
