"""The whole fit, stage by stage: survey, search at a small size, polish at a large one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from bauform.fit.coloring import apply_palette, drop_unseen, merged, settle_ground, unify_inks
from bauform.fit.flattening import flattened
from bauform.fit.ground import without_ground
from bauform.fit.inks import channels_of, color_of, common_pixels, ink_of, is_hole, solid_ink
from bauform.fit.lettering import Tracer, trace_misfits
from bauform.fit.photo import PhotoSearch
from bauform.fit.proposals import Tactic
from bauform.fit.relations import MOST_RELATED, Relations
from bauform.fit.rules import Deadline, Rules
from bauform.fit.scene import Scene
from bauform.fit.seams import tuck_under
from bauform.fit.search import Search
from bauform.fit.shading import GROUND, gradients_for
from bauform.fit.simplest import simplify
from bauform.fit.symmetry import force_symmetry, mirror_pixels
from bauform.fit.target import Survey
from bauform.raster.jit import Plane
from bauform.settings import Settings
from bauform.shapes.curves import Outline, flatten
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color, Gradient, Hole
from bauform.shapes.picture import Picture
from bauform.shapes.primitives import PRIMITIVES
from bauform.shapes.shape import Composition, Tags


class _Effort(NamedTuple):
    search_side: int
    polish_side: int
    proposals: int
    exchanges: int


_EFFORTS = {
    "preview": _Effort(104, 200, 12, 0),
    "normal": _Effort(128, 288, 330, 2),
    "best": _Effort(160, 448, 1500, 8),
}
_SLACK = {"off": 0.0, "gentle": 1e-4, "strict": 4e-3}
_AUTO_PRICE, _BUDGET_PRICE = 3e-5, 1.2e-5
_MOST_AUTO_SHAPES, _MOST_AUTO_PHOTO_SHAPES = 120, 600
_SEARCH_SHARE = 0.75
_OUT_OF_FOCUS = 0.3


@dataclass(frozen=True)
class Job:
    """Settings with their names and files resolved."""

    settings: Settings
    kinds: tuple[Kind, ...] = PRIMITIVES
    palette: int | tuple[Color, ...] = ()
    focus: tuple[Outline, ...] = ()
    """The areas that deserve the detail, in the picture's pixels."""
    tracer: Tracer | None = None
    threads: int | None = None


def fit_picture(picture: Picture, job: Job, seconds: float) -> Composition:
    settings, effort = job.settings, _EFFORTS[job.settings.effort]
    deadline, search_deadline = Deadline(seconds), Deadline(_SEARCH_SHARE * seconds)
    channels, weight = channels_of(picture.pixels), _focus_weight(picture, job.focus)
    survey = Survey(channels, weight, picture.reduction, settings.content)
    if settings.background == "remove" and survey.has_plain_ground and not survey.is_blank:
        channels = without_ground(channels, survey.ground)
        survey = survey.of(channels)
    axis, mirror_at = int(settings.mirror == "horizontal"), 0.0
    if settings.mirror != "auto":
        channels, mirror_at = mirror_pixels(channels, survey.figure, axis)
        survey = survey.of(channels)

    shaded = survey
    if survey.is_shaded and not survey.is_photo:
        survey = survey.of(flattened(channels, spare_wide=bool(job.palette)))
    rules = rules_for(survey, job, search_deadline)
    gradients: dict[int, Gradient] = {}
    if survey.is_photo:
        scene = Scene(
            survey.target(min(14 * math.sqrt(min(rules.budget, 2000)) + 40, 640)), rules.nearest(survey.ground)
        )
        rules = rules.for_scene(scene)
        PhotoSearch(replace(rules, deadline=deadline), settings.seed, job.threads).run(scene, effort.exchanges)
    else:
        scale = min(max(math.sqrt(survey.edge_length / 9), 1), 2.5) if rules.budget > 14 else 1
        scene = Scene(survey.target(effort.search_side * scale), survey.ground)
        scene = _search(scene, rules.for_scene(scene), settings, effort)
        scene = scene.on(survey.target(effort.polish_side * (2 if job.tracer else scale)))
        rules = replace(rules, deadline=deadline).for_scene(scene)
        scene = _polish(scene, rules, job, complex(picture.width, picture.height))
    if settings.mirror != "auto":
        at = scene.target.to_frame.inverse().point(mirror_at * picture.reduction * (1 + 1j))
        force_symmetry(scene, rules, axis, (at.real, at.imag)[axis])
    if not survey.is_photo:
        unify_inks(scene, job.palette if isinstance(job.palette, int) else 10**6, keep_exact=rules.is_flat)
        if isinstance(job.palette, tuple) and job.palette:
            apply_palette(scene, np.array([ink_of(color) for color in job.palette]))
        if job.palette:
            drop_unseen(scene)
    if settings.gradients and not job.palette:
        gradients = gradients_for(scene, shaded.target_like(scene.target), rules.unit)
    return composition_of(scene, picture, gradients, deadline.was_met or search_deadline.was_met)


def rules_for(survey: Survey, job: Job, deadline: Deadline) -> Rules:
    settings = job.settings
    if settings.shapes == "auto":
        budget = _MOST_AUTO_PHOTO_SHAPES if survey.is_photo else _MOST_AUTO_SHAPES
        price = _AUTO_PRICE * (0.5 if survey.is_photo else 1) * 2 ** ((50 - settings.detail) / 12)
    else:
        budget = settings.shapes
        price = min(_BUDGET_PRICE, 1e-3 / budget**1.5) if survey.is_photo else _BUDGET_PRICE * min(30 / budget, 1)
    rules = Rules(
        job.kinds,
        settings.style,
        budget,
        price,
        1 if survey.is_photo else 6 if settings.shapes == "auto" else 2,
        survey.inks,
        translucent=settings.translucent or survey.is_translucent,
        is_flat=not (survey.is_photo or settings.translucent or survey.is_translucent),
        moves_points=survey.is_photo and settings.style == "free",
        is_photo=survey.is_photo,
        slack=_SLACK[settings.regularity],
        deadline=deadline,
    )
    if not (survey.is_photo and job.palette):
        return rules if rules.is_flat else replace(rules, inks=rules.inks[:0])
    if isinstance(job.palette, int):
        pixels, shares = common_pixels(survey.target(96).planes.reshape(4, -1).T)
        solid = np.array([not is_hole(solid_ink(pixel)) for pixel in pixels])
        inks = np.unique(
            merged(np.array([solid_ink(pixel) for pixel in pixels[solid]]), shares[solid], job.palette, 0, False),
            axis=0,
        )
    else:
        inks = np.array([ink_of(color) for color in job.palette])
    return replace(rules, inks=inks, only_these_inks=True)


def _search(scene: Scene, rules: Rules, settings: Settings, effort: _Effort) -> Scene:
    search = Search(rules, settings.seed)
    search.build(scene, Tactic(), spare=2)
    if not rules.is_flat:
        settle_ground(scene)
    proposals = round(effort.proposals * max(len(scene.layers) / 10, 1) ** 0.5)
    if settings.style == "free":
        # Primitives first: where they are exact, no moved point can improve on them.
        scene = search.improve(scene, proposals // 2)
        search.liberate(scene)
        proposals //= 3
    return search.improve(scene, proposals)


def _polish(scene: Scene, rules: Rules, job: Job, size: complex) -> Scene:
    search = Search(rules, job.settings.seed)
    search.sweep(scene, range(len(scene.layers)))
    if job.tracer:
        trace_misfits(scene, rules, job.tracer)
        search = Search(rules, job.settings.seed)
    search.prune(scene, strictly=True)

    def each_layer(step: Callable[[Scene, int, Rules], None]) -> None:
        for index in reversed(range(len(scene.layers))):
            if not rules.deadline.has_passed():
                step(scene, index, rules)

    if rules.slack:
        each_layer(simplify)
    search.sweep(scene, range(len(scene.layers)), trials=4)
    if not rules.is_flat:
        settle_ground(scene)
    if rules.slack and 0 < len(scene.layers) <= MOST_RELATED:
        to_scene = scene.target.to_frame.inverse()
        relations = Relations(scene, rules, (to_scene.point(0), to_scene.point(size)))
        relations.pair_mirrored()
        relations.align()
    each_layer(tuck_under)
    return scene


def composition_of(scene: Scene, picture: Picture, gradients: dict[int, Gradient], cut_short: bool) -> Composition:
    to_frame = scene.target.to_frame
    shapes = []
    for index, layer in enumerate(scene.layers):
        paint = gradients.get(index) or (Hole() if is_hole(layer.ink) else color_of(layer.ink))
        shapes.append(replace(layer.shape, paint=paint, tags=Tags(index)).transformed(to_frame))
    backdrop: Color | Gradient | None = None if is_hole(scene.ground) else color_of(scene.ground)
    if ground := gradients.get(GROUND):
        backdrop = replace(ground, start=to_frame.point(ground.start), end=to_frame.point(ground.end))
    return Composition(picture.width, picture.height, tuple(shapes), backdrop, cut_short)


def _focus_weight(picture: Picture, focus: tuple[Outline, ...]) -> Plane:
    if not focus:
        return np.ones(picture.pixels.shape[:2], np.float32)
    inside = np.zeros(picture.pixels.shape[:2], np.float32)
    for outline in focus:
        polygons = [(flatten(contour) / picture.reduction).view(float).reshape(-1, 2) for contour in outline]
        cv2.fillPoly(inside, [polygon.clip(-1e6, 1e6).astype(np.int32) for polygon in polygons], (1,))
    soft = max(inside.shape) // 30 | 1
    return np.asarray(_OUT_OF_FOCUS + (1 - _OUT_OF_FOCUS) * cv2.blur(inside, (soft, soft)), np.float32)
