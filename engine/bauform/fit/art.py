"""Rebuilds flat art from its parts: search at a small size, then polish at a large one."""

import math
from collections.abc import Callable
from dataclasses import replace

from bauform.fit.coloring import settle_ground
from bauform.fit.job import Job
from bauform.fit.lettering import trace_misfits
from bauform.fit.relations import MOST_RELATED, Relations
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.fit.seams import tuck_under
from bauform.fit.search import Search
from bauform.fit.settling import Settler
from bauform.fit.simplest import complete, simplify
from bauform.fit.survey import Survey
from bauform.fit.tactic import Tactic

_SEARCH_SHARE = 0.75
_USUAL_EDGE_LENGTH = 9
_FEW_SHAPES = 14


def fit_art(survey: Survey, job: Job, rules: Rules, size: complex) -> Scene:
    """`size` is the picture's, whose sides and center shapes may align with."""
    intricacy = (
        min(max(math.sqrt(survey.edge_length / _USUAL_EDGE_LENGTH), 1), 2.5) if rules.budget > _FEW_SHAPES else 1
    )
    scene = Scene(survey.target(job.effort.search_side * intricacy), survey.ground)
    scene = _searched(scene, job, replace(rules, deadline=rules.deadline.share(_SEARCH_SHARE)).for_scene(scene))
    scene = scene.on(survey.target(job.effort.polish_side * (2 if job.tracer else intricacy)))
    _polish(scene, job, rules.for_scene(scene), size)
    return scene


def _searched(scene: Scene, job: Job, rules: Rules) -> Scene:
    search, work = Search(rules, job.settings.seed), float(job.effort.work)
    search.build(scene, job.start)
    if not rules.is_flat:
        settle_ground(scene)
    if rules.style == "free":
        # Primitives first: where they are exact, no moved point can improve on them.
        scene = search.improve(scene, work / 2)
        search.liberate(scene)
        work /= 3
    return search.improve(scene, work)


def _polish(scene: Scene, job: Job, rules: Rules, size: complex) -> None:
    search = Search(rules, job.settings.seed)
    search.sweep(scene)
    if job.settings.effort != "preview":
        # Fine lines and specks show only at this size.
        search.grow(scene, rules.budget, Tactic(tries=2), failures=1)
    if job.tracer:
        trace_misfits(scene, rules, job.tracer)
    settler = Settler(rules)
    settler.weed(scene)
    settler.prune(scene)

    def each_layer(step: Callable[[Scene, int, Rules], None]) -> None:
        for index in reversed(range(len(scene.layers))):
            if not rules.deadline.has_passed():
                step(scene, index, rules)

    each_layer(complete)
    if rules.slack:
        each_layer(simplify)
    settler.sweep(scene, trials=4)
    if not rules.is_flat:
        settle_ground(scene)
    if rules.slack and 0 < len(scene.layers) <= MOST_RELATED and not rules.deadline.has_passed():
        to_scene = scene.target.to_frame.inverse()
        relations = Relations(scene, rules, (to_scene.point(0), to_scene.point(size)))
        relations.pair_mirrored()
        relations.align()
    each_layer(tuck_under)
