"""The ways in which a shape may move, and how many of them a shape uses."""

import math
from enum import IntFlag, auto
from functools import cache

import numpy as np

from bauform.raster.jit import Floats
from bauform.raster.outline import ANGLE, POINTS, SCALE_X, SCALE_Y, SHEAR, VALUES, X, Y, template_of
from bauform.shapes.curves import is_straight
from bauform.shapes.pose import Pose, turns
from bauform.shapes.shape import Shape

AT_REST = 1e-6
_SLACK = 0.03


class Freedom(IntFlag):
    NONE = 0
    PLACE = auto()
    SIZE = auto()
    STRETCH = auto()
    TURN = auto()
    SHEAR = auto()
    VALUES = auto()
    BEND = auto()
    """Straight sides of a shape with its own points may curve."""
    REGULAR = PLACE | SIZE | STRETCH | TURN | VALUES
    AFFINE = REGULAR | SHEAR


def freedom_in(style: str, shape: Shape) -> Freedom:
    """All that a style allows a shape."""
    if shape.kind.symmetry == 0:
        # Shear reaches every turned ellipse and, unlike a turn, does so from a circle too.
        return _ELLIPSE
    return Freedom.REGULAR if style == "regular" and not shape.kind.shear_is_regular else Freedom.AFFINE


_ELLIPSE = Freedom.AFFINE & ~Freedom.TURN
_AXES = np.eye(POINTS)
_POSE_AXES = {
    Freedom.PLACE: (X, Y),
    Freedom.SIZE: (SCALE_X,),
    Freedom.STRETCH: (SCALE_Y,),
    Freedom.TURN: (ANGLE,),
    Freedom.SHEAR: (SHEAR,),
}


def in_style(shape: Shape, style: str) -> Shape:
    """Straightened along its longest side, if the style allows it no shear."""
    if freedom_in(style, shape) is not Freedom.REGULAR:
        return shape
    pose = shape.pose
    if shape.kind.symmetry > 1:
        across, down, _ = affine = pose.affine
        turn = max(turns(shape.kind.symmetry), key=lambda to: abs(to.across.real * across + to.across.imag * down))
        pose = Pose.of(affine @ turn)
    return Shape(shape.kind, Pose(*pose[:SHEAR]), shape.values)


def directions_of(shape: Shape, freedom: Freedom) -> Floats:
    """One row for each direction in which the shape's vector may move."""
    if shape.points is not None and freedom:
        return _point_directions(shape, bool(freedom & Freedom.BEND))
    directions, size_row = _pose_directions(freedom, len(shape.values))
    directions = directions.copy()
    if size_row is not None:
        directions[size_row, SCALE_Y] = shape.pose.scale_y / shape.pose.scale_x
    return directions


@cache
def _pose_directions(freedom: Freedom, values: int) -> tuple[Floats, int | None]:
    """Also the row that must keep the proportions, if there is one."""
    indices = [axis for flag, axes in _POSE_AXES.items() if freedom & flag for axis in axes]
    if freedom & Freedom.VALUES:
        indices += range(VALUES, VALUES + values)
    return _AXES[indices], indices.index(SCALE_X) if SCALE_X in indices and SCALE_Y not in indices else None


def _point_directions(shape: Shape, bend: bool) -> Floats:
    """Nodes carry their handles along. Handles move only across their side: along it they change little."""
    assert shape.points is not None
    points, successor = np.vstack(shape.points), template_of(shape).successor
    straight = np.concatenate([is_straight(contour, AT_REST) for contour in shape.points])
    count = len(points)
    nodes, every = np.zeros((count, count, 3), complex), np.arange(count)
    nodes[every, every] = np.where(straight[:, None], [1, 2 / 3, 1 / 3], [1, 1, 0])
    nodes[successor, every] += np.where(straight[:, None], [0, 1 / 3, 2 / 3], [0, 0, 1])
    curved = every if bend else every[~straight]
    across = 1j * np.exp(1j * np.angle(points[successor, 0] - points[:, 0]))[curved]
    handles = np.zeros((2, len(curved), count, 3), complex)
    for handle in (0, 1):
        handles[handle, np.arange(len(curved)), curved, handle + 1] = across
    moves = np.concatenate((nodes, 1j * nodes, *handles)).reshape(-1, 3 * count).view(float)
    return np.hstack((np.zeros((len(moves), POINTS)), moves))


def complexity(shape: Shape) -> float:
    """How much more there is to say of a shape than of a circle, in degrees of freedom."""
    kind, pose = shape.kind, shape.pose
    if shape.points is not None:
        return 3.0 + 0.2 * min(sum(2 * len(each) - int(is_straight(each, AT_REST).sum()) for each in shape.points), 24)
    if kind.shear_is_regular:
        return 1.5
    stretched = abs(pose.scale_y / pose.scale_x - 1) > _SLACK
    sheared = abs(pose.shear) * min(pose.scale_x / pose.scale_y, 3) > _SLACK
    if kind.symmetry == 0:
        return len(shape.values) + kind.rarity + 1.5 * (stretched or sheared)
    turned = abs(math.remainder(pose.angle, math.pi / 4)) > _SLACK
    # With four equal turns, no proportion is special: an oblong is as plain as a square.
    stretch_cost = 0.3 if kind.symmetry == 4 else 1.5
    return 0.5 + len(shape.values) + kind.rarity + 0.5 * turned + stretch_cost * stretched + 2.0 * sheared


def freedom_taken(shape: Shape) -> Freedom:
    """What a finished shape may change and still be as regular as it is: round, unsheared or level."""
    pose, freedom = shape.pose, freedom_in("affine", shape)
    if shape.kind.shear_is_regular:
        return freedom
    if abs(pose.shear) * pose.scale_x < 2e-3 * pose.scale_y + 0.01:
        if shape.kind.symmetry != 4 and abs(pose.scale_y / pose.scale_x - 1) < 2e-3:
            freedom &= ~Freedom.STRETCH
        freedom = freedom & ~Freedom.SHEAR | Freedom.TURN
    return freedom & ~Freedom.TURN if abs(math.remainder(pose.angle, math.pi / 4)) < 1e-3 else freedom
