"""The whole fit: prepare the picture, find its shapes, settle their paint."""

from dataclasses import replace

import cv2
import numpy as np

from bauform.fit.art import fit_art
from bauform.fit.coloring import apply_palette, drop_unseen, unify_inks
from bauform.fit.deadline import Deadline
from bauform.fit.flattening import flattened
from bauform.fit.ground import without_ground
from bauform.fit.inks import SAME_INK, channels_of, color_of, ink_of, is_hole
from bauform.fit.job import Job
from bauform.fit.photo import fit_photo
from bauform.fit.restoring import restored
from bauform.fit.scene import Scene
from bauform.fit.shading import GROUND, gradients_for
from bauform.fit.survey import Survey
from bauform.fit.symmetry import force_symmetry, mirror_pixels
from bauform.raster.jit import Plane
from bauform.shapes.curves import Outline, flatten
from bauform.shapes.paint import Color, Gradient, Hole
from bauform.shapes.picture import Picture
from bauform.shapes.points import as_pixels
from bauform.shapes.shape import Composition, Tags

_OUT_OF_FOCUS = 0.28


def fit_picture(picture: Picture, job: Job, seconds: float) -> Composition:
    settings, deadline = job.settings, Deadline(seconds)
    survey = Survey(channels_of(picture.pixels), _focus_weight(picture, job.focus), picture.reduction, settings.content)
    if picture.noise > SAME_INK and not survey.is_photo and not settings.gradients:
        survey = survey.of(restored(survey.channels, picture.noise))
    if settings.background == "remove" and survey.has_plain_ground and not survey.is_blank:
        survey = survey.of(without_ground(survey.channels, survey.ground))
    axis = int(settings.mirror == "horizontal")
    middle = (survey.figure[axis] + survey.figure[axis + 2]) / 2 * picture.reduction
    if settings.mirror != "auto":
        survey = survey.of(mirror_pixels(survey.channels, survey.figure, axis))
    shaded = survey
    if survey.is_shaded and not survey.is_photo:
        survey = survey.of(flattened(survey.channels, spare_wide=bool(job.palette)))

    rules = job.rules_for(survey, deadline)
    size = complex(picture.width, picture.height)
    scene = fit_photo(survey, job, rules) if survey.is_photo else fit_art(survey, job, rules, size)
    rules = rules.for_scene(scene)
    if settings.mirror != "auto":
        at = scene.target.to_frame.inverse().point(complex(middle, middle))
        force_symmetry(scene, rules, axis, (at.real, at.imag)[axis])

    if not survey.is_photo:
        unify_inks(scene, job.palette if isinstance(job.palette, int) else len(scene.layers) + 1, rules.is_flat)
        if job.palette and not isinstance(job.palette, int):
            apply_palette(scene, np.array([ink_of(color) for color in job.palette]))
        drop_unseen(scene)
    wants_gradients = settings.gradients and not job.palette
    gradients = gradients_for(scene, shaded.target_like(scene.target), rules) if wants_gradients else {}
    return _composition(scene, picture, gradients, deadline.was_met)


def _composition(scene: Scene, picture: Picture, gradients: dict[int, Gradient], cut_short: bool) -> Composition:
    to_frame, shapes = scene.target.to_frame, []
    for index, layer in enumerate(scene.layers):
        paint = gradients.get(index) or (Hole() if is_hole(layer.ink) else color_of(layer.ink))
        shapes.append(replace(layer.shape, paint=paint, tags=Tags(index)).transformed(to_frame))
    backdrop: Color | Gradient | None = None if is_hole(scene.ground) else color_of(scene.ground)
    if GROUND in gradients:
        backdrop = gradients[GROUND].transformed(to_frame)
    return Composition(picture.width, picture.height, tuple(shapes), backdrop, cut_short)


def _focus_weight(picture: Picture, focus: tuple[Outline, ...]) -> Plane:
    inside = np.zeros(picture.pixels.shape[:2], np.float32)
    for outline in filter(None, focus):
        cv2.fillPoly(inside, [as_pixels(flatten(contour) / picture.reduction) for contour in outline], (1,))
    if not inside.any():
        return inside + 1
    soft = max(inside.shape) // 30 | 1
    return np.asarray(_OUT_OF_FOCUS + (1 - _OUT_OF_FOCUS) * cv2.blur(inside, (soft, soft)), np.float32)
