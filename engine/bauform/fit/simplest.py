"""Gives each shape the simplest form that fits as well: a plainer kind, no shear, round, level."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bauform.fit.box import grown
from bauform.fit.freedom import Freedom, complexity, freedom_in
from bauform.fit.rules import Rules
from bauform.fit.scene import Context, Scene
from bauform.fit.settling import Settler
from bauform.fit.starts import starts_like, whole_of
from bauform.raster.jit import Bounds
from bauform.shapes.pose import Pose
from bauform.shapes.shape import Shape

_EIGHTH_TURN = math.pi / 4
_MOST_TRIES = 5


def allowance(scene: Scene, index: int, context: Context, rules: Rules) -> float:
    """The error that making a layer more regular may add: that of moving its visible edges a little."""
    layer = scene.layers[index]
    gain = max(rules.gain(layer, context), 0)
    thickness = scene.evidence_for(layer, context)[2]
    share = 2 * rules.slack * math.sqrt(rules.pixels) / max(thickness, 1)
    # Where the outline misses the picture anyway, a little more does not show.
    return min(share, 0.15) * gain + 0.15 * scene.error_along(layer) + 2 * rules.enough


def complete(scene: Scene, index: int, rules: Rules) -> None:
    """Makes a part of a disc or a ring whole, if the rest can lie hidden."""
    layer = scene.layers[index]
    whole = whole_of(layer.shape, rules)
    if whole is None:
        return
    # What shows through a ring moves above the disc.
    inside = [at for at in scene.neighbors(index) if at < index and _lies_within(scene.layers[at].box, layer.box)]
    trial = scene.copy()
    trial.splice(index, index + 1, trial.layer(whole, layer.ink), *(scene.layers[at] for at in inside))
    for at in reversed(inside):
        trial.remove(at)
    Settler(rules).sweep(trial, range(index - len(inside), index + 1), restack=True, trials=16)
    if trial.total_error() < scene.total_error() + allowance(scene, index, scene.context_around(index, 0), rules):
        scene.splice(0, len(scene.layers), *trial.layers)


def _lies_within(box: Bounds, other: Bounds) -> bool:
    return grown(box, 0, other) == box


def simplify(scene: Scene, index: int, rules: Rules) -> None:
    layer, context = scene.layers[index], scene.context_around(index, 0.12)
    if layer.freedom == Freedom.NONE:
        return
    choices, shape = layer.ink[None], layer.shape
    least = rules.gain(layer, context) - allowance(scene, index, context, rules)
    for start in _plainer_kinds(shape, rules):
        if (fitted := rules.fit(start, choices, context, 8)).gain >= least:
            shape = fitted.shape
            break
    freedom = freedom_in(rules.style, shape)
    if shape.points is None:
        for start, locked in list(_regular_forms(shape, freedom, rules))[:_MOST_TRIES]:
            if (fitted := rules.fit(start, choices, context, 5, locked)).gain >= least:
                shape, freedom = fitted.shape, locked
                break
        if shape.kind.keeps_corners and shape.values[0] > 0.8:
            pill, locked = replace(shape, values=(1.0,)), freedom & ~Freedom.VALUES
            if (fitted := rules.fit(pill, choices, context, 3, locked)).gain >= least:
                shape, freedom = fitted.shape, locked
    scene.replace(index, scene.layer(shape, layer.ink, freedom))


def _plainer_kinds(shape: Shape, rules: Rules) -> list[Shape]:
    if complexity(shape) == 0:
        return []
    starts = starts_like(shape, rules, 0.03)

    def burden(each: Shape) -> float:
        return (
            complexity(each)
            if each.points is not None
            else each.kind.rarity + len(each.values) + 0.1 * (each.kind.symmetry != 0)
        )

    return sorted((start for start in starts if burden(start) < burden(shape)), key=burden)[:3]


def _regular_forms(shape: Shape, freedom: Freedom, rules: Rules) -> Iterator[tuple[Shape, Freedom]]:
    """Nearby poses with fewer freedoms, the most regular first."""
    kind = shape.kind
    if kind.symmetry == 0:
        freedom = Freedom.REGULAR
    reach = 0.12 + 25 * rules.slack
    # (round, unsheared, level)
    for locks in ((1, 1, 1), (1, 1, 0), (0, 1, 1), (0, 1, 0), (0, 0, 1)):
        forms = []
        for pose in shape.pose.equivalents(kind.symmetry):
            for ratio, shear in kind.proportions:
                form = _locked(pose, ratio, shear, locks, round_is_level=kind.symmetry == 0)
                moved = abs(form.affine.across - pose.affine.across) + abs(form.affine.down - pose.affine.down)
                if locks[0] and kind.symmetry == 0:
                    moved = abs(pose.scale_x - pose.scale_y)
                forms.append((moved / max(pose.scale_x, pose.scale_y), form))
        moved, form = min(forms)
        # An arc's sweep can make up for much of a stretch.
        if moved < reach * (3 if len(shape.values) > 1 else 1):
            lost = sum(
                lock * flag for lock, flag in zip(locks, (Freedom.STRETCH, Freedom.SHEAR, Freedom.TURN), strict=True)
            )
            yield replace(shape, pose=form), freedom & ~Freedom(lost)


def _locked(pose: Pose, ratio: float, shear: float, locks: tuple[int, int, int], round_is_level: bool) -> Pose:
    if locks[0]:
        width = float(np.average([pose.scale_x, pose.scale_y / ratio], weights=[pose.scale_x, pose.scale_y]))
        pose = pose._replace(scale_x=width, scale_y=width * ratio, angle=0.0 if round_is_level else pose.angle)
    if locks[1]:
        pose = pose._replace(shear=shear)
    if locks[2]:
        pose = pose._replace(angle=round(pose.angle / _EIGHTH_TURN) * _EIGHTH_TURN)
    return pose
