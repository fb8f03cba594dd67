"""Polishes a composition against its picture. Kinds, order and count stay as they are."""

import math
from dataclasses import replace

import numpy as np

from bauform.fit.deadline import Deadline
from bauform.fit.freedom import Freedom, freedom_taken
from bauform.fit.inks import ANY_INK, HOLE, channels_of, color_of, ink_of, is_hole
from bauform.fit.job import Job
from bauform.fit.pixels import planes_of, shrunk
from bauform.fit.rules import Rules
from bauform.fit.scene import Layer, Scene
from bauform.fit.seams import tuck_under
from bauform.fit.survey import Survey
from bauform.fit.target import Target
from bauform.raster.ink import HIDES
from bauform.raster.jit import Floats
from bauform.shapes.paint import Color, Gradient, Paint
from bauform.shapes.picture import Picture
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition, Shape

_SIDES = (96, 320)
_DELIBERATE = 0.2
"""A color this far from the picture's was chosen, not missed."""
_UNSEEN_MOVE = 0.08
_MOST_MOVABLE_NODES = 48


def refine_composition(
    composition: Composition, picture: Picture, job: Job, seconds: float, recolor: bool
) -> Composition:
    channels, deadline = channels_of(picture.pixels), Deadline(seconds)
    survey = Survey(channels, np.ones(channels.shape[:2], np.float32), 1)
    rules = job.rules_for(survey, deadline)
    # Without a backdrop, an opaque picture had its ground removed; that ground still lies under the shapes.
    ground = survey.ground if composition.backdrop is None or survey.has_plain_ground else _ink(composition.backdrop)
    scene = None
    for side in _SIDES[survey.is_photo :]:
        scale = min(side / math.sqrt(channels.shape[0] * channels.shape[1]), 1.0)
        planes = planes_of(shrunk(channels, scale))
        unit = picture.reduction / scale
        to_frame = Affine(unit * composition.width / picture.width, 1j * unit * composition.height / picture.height)
        target = Target(planes, np.ones(planes.shape[1:], np.float32), to_frame, (float(side),) * 4)
        if scene is None:
            scene = Scene(target, ground)
            for shape in composition.shapes:
                ink = ground if _ink(shape.paint) is HOLE else _ink(shape.paint)
                layer = scene.layer(shape.transformed(to_frame.inverse()), ink, _freedom(shape))
                scene.splice(len(scene.layers), len(scene.layers), layer)
        else:
            scene = scene.on(target)
        rules = rules.for_scene(scene)
        for index in [*reversed(range(len(scene.layers)))] * 3:
            if not deadline.has_passed():
                _polish(scene, index, rules)
    assert scene is not None
    for index in reversed(range(len(scene.layers) * (not survey.is_photo))):
        tuck_under(scene, index, replace(rules, slack=1e-4))
    shapes = [_updated(*pair, scene, rules, recolor) for pair in zip(composition.shapes, scene.layers, strict=True)]
    return replace(composition, shapes=tuple(shapes), cut_short=deadline.was_met)


def _ink(paint: Paint) -> Floats:
    if isinstance(paint, Gradient):
        return np.asarray(np.mean([_ink(color) for _, color in paint.stops], axis=0))
    return ink_of(paint._replace(opacity=max(paint.opacity, 0.01)) if isinstance(paint, Color) else paint)


def _freedom(shape: Shape) -> Freedom:
    too_many = shape.points is not None and sum(map(len, shape.points)) > _MOST_MOVABLE_NODES
    return Freedom.NONE if too_many else freedom_taken(shape)


def _polish(scene: Scene, index: int, rules: Rules) -> None:
    layer, context = scene.layers[index], scene.context_around(index, 0.6)
    own = layer.ink / layer.ink[HIDES] if rules.translucent else layer.ink
    fitted = rules.fit(layer.shape, own[None], context, 25, layer.freedom)
    if not is_hole(layer.ink) and (layer.ink[HIDES] == 1 or rules.translucent):
        # The designer may have recolored it: its outline is then fitted in the picture's color.
        found = rules.fit(layer.shape, ANY_INK, context, 0, Freedom.NONE).ink
        recolored = rules.fit(layer.shape, found[None], context, 25, layer.freedom)
        if fitted.gain < 0.7 * recolored.gain:
            fitted = recolored
        if (retinted := rules.fit(fitted.shape, ANY_INK, context, 0, Freedom.NONE)).gain > 1.002 * fitted.gain:
            fitted = retinted
    moved = scene.layer(fitted.shape, fitted.ink, layer.freedom)
    # A shape that the designer added has nothing in the picture to hold on to, and stays.
    if fitted.gain > rules.unit / 4 and 0.25 < (moved.coverage.sum() + 1) / (layer.coverage.sum() + 1) < 6:
        scene.replace(index, moved)


def _updated(shape: Shape, layer: Layer, scene: Scene, rules: Rules, recolor: bool) -> Shape:
    moved = layer.shape.transformed(scene.target.to_frame)
    shift = max(np.abs(new - old).max() for new, old in zip(moved.outline(), shape.outline(), strict=True))
    if shift > _UNSEEN_MOVE * abs(scene.target.to_frame.across):
        shape = replace(shape, pose=moved.pose, values=moved.values, points=moved.points)
    if isinstance(shape.paint, Color):
        ink = rules.nearest(layer.ink)
        apart = np.linalg.norm(ink - _ink(shape.paint))
        if not is_hole(ink) and apart > 0.02 and (recolor or apart < _DELIBERATE):
            shape = replace(shape, paint=color_of(ink))
    return shape
