"""Mirror symmetry about an upright (axis 0) or a level (axis 1) line."""

import math
from dataclasses import replace

import numpy as np

from bauform.fit.freedom import Freedom, in_style
from bauform.fit.relations import mirrored
from bauform.fit.rules import Rules
from bauform.fit.scene import Layer, Scene
from bauform.raster.jit import Bounds, Plane
from bauform.shapes.primitives import QUARTER_TURN


def mirror_pixels(channels: Plane, figure: Bounds, axis: int) -> Plane:
    """The picture with the left or upper half of its figure copied across."""
    mirror = channels.copy()
    rows = mirror if axis else mirror.swapaxes(0, 1)
    low, high = figure[axis], figure[axis + 2]
    half = (high - low) // 2
    rows[high - half : high] = rows[low : low + half][::-1]
    return mirror


def force_symmetry(scene: Scene, rules: Rules, axis: int, at: float) -> None:
    """Every shape ends up centered on the axis or as one of a pair."""
    units = [symmetric(scene, index, rules, axis, at) for index in range(len(scene.layers))]

    def show(chosen: list[list[Layer]]) -> float:
        scene.splice(0, len(scene.layers), *(layer for unit in chosen for layer in unit))
        return rules.cost(scene)

    def side(unit: list[Layer]) -> float:
        return float(unit[0].box[axis] + unit[0].box[axis + 2] - 2 * at)

    # Shapes wholly in the second half have their counterparts in the first.
    units = [unit for unit in units if len(unit) == 1 or unit[0].box[axis] < at]
    for unit in sorted(units, key=side, reverse=True):
        rest = [each for each in units if each is not unit]
        if not rules.deadline.has_passed() and show(rest) < show(units):
            units = rest
    while sum(map(len, units)) > rules.budget:
        options = [units[:index] + units[index + 1 :] for index in range(len(units))]
        units = options[-1] if rules.deadline.has_passed() else min(options, key=show)
    show(units)


def symmetric(scene: Scene, index: int, rules: Rules, axis: int, at: float) -> list[Layer]:
    """A layer centered on the axis, or else with its mirror image."""
    layer = scene.layers[index]
    shape, context = layer.shape, scene.context_around(index, 0.3)
    if shape.points is None and layer.box[axis] < at < layer.box[axis + 2]:
        upright = (0.0 if axis else QUARTER_TURN) - shape.kind.mirror_angle
        poses = in_style(shape, "regular").pose.equivalents(shape.kind.symmetry)
        pose = min(poses, key=lambda each: abs(math.remainder(each.angle - upright, math.pi)) + abs(each.shear))
        pose = pose._replace(angle=pose.angle - math.remainder(pose.angle - upright, math.pi), shear=0.0)
        freedom = (Freedom.AFFINE if layer.freedom is None else layer.freedom) & ~(Freedom.TURN | Freedom.SHEAR)
        if shape.kind.mirror_angle != QUARTER_TURN:
            pose, freedom = pose._replace(scale_y=pose.scale_x), freedom & ~Freedom.STRETCH
        fitted = rules.fit(replace(shape, pose=pose), layer.ink[None], context, 6, freedom).shape
        centered = replace(fitted, pose=fitted.pose._replace(y=at) if axis else fitted.pose._replace(x=at))
        single = scene.layer(centered, layer.ink)
        if np.isfinite(gain := rules.gain(single, context)) and gain > 0.9 * rules.gain(layer, context):
            return [single]
    return [layer, scene.layer(mirrored(shape, axis, at), layer.ink)]
