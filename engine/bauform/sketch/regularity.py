"""Makes exact what a hand only approached: round, level, square, equal, aligned and concentric.

These are the rules of Abstract. With no pixels to judge by, a tolerance on the geometry decides.
"""

import cmath
import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from bauform.shapes.extent import extent_of
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CUSTOM, LINE
from bauform.shapes.shape import Shape

_PROPORTION, _SLANT, _LEVEL = 0.2, 0.3, math.radians(9)
_MOST_RELATED, _MOST_LOOSE = 60, 5


def regular(shapes: Sequence[Shape]) -> list[Shape]:
    result = [each if each.kind is CUSTOM else _leveled(_proportioned(each)) for each in shapes]
    extents = [extent_of(each.outline(), each.is_open) for each in result]
    by_size = sorted(
        (at for at, each in enumerate(result) if each.kind is not CUSTOM), key=lambda at: -extents[at].size
    )
    # Many loose lines are hatching or rays, which no two of them should straighten out.
    loose = [at for at in by_size if result[at].kind.name in ("line", "arc")]
    by_size = [at for at in by_size if at not in loose or len(loose) <= _MOST_LOOSE]
    centers, paired = [each.center for each in extents], set()
    for a, b in itertools.combinations(by_size[:_MOST_RELATED], 2):
        apart, size = centers[b] - centers[a], extents[a].size
        is_alike = (
            result[a].kind is result[b].kind and extents[b].size > 0.72 * size and _same_look(result[a], result[b])
        )
        if (
            is_alike
            and abs(apart) > 1.5 * size
            and abs(apart.imag) < min(0.9 * size + 0.08 * abs(apart), 0.2 * abs(apart))
            and b not in paired
        ):
            # Side by side and much alike: the smaller becomes the other's equal.
            paired.add(b)
            centers[b] = centers[a] + apart.real
            twin = result[a].transformed(Affine(origin=apart.real))
            result[b] = replace(result[b], pose=twin.pose, values=twin.values)
        elif b not in paired and abs(apart) < 0.12 * size and result[a].kind is not LINE:
            paired.add(b)
            centers[b], result[b] = centers[a], result[b].transformed(Affine(origin=-apart))
    return result


def _same_look(a: Shape, b: Shape) -> bool:
    turns = (math.remainder(each.angle - a.pose.angle, math.tau) for each in b.pose.equivalents(b.kind.symmetry))
    is_round = a.kind.symmetry == 0 and a.pose.is_round and b.pose.is_round
    stretches = [abs(math.log(each.pose.scale_x / each.pose.scale_y)) for each in (a, b)]
    bends_alike = all(abs(one - other) < 0.35 * one for one, other in zip(a.values, b.values, strict=True))
    return is_round or (
        min(map(abs, turns)) < 2 * _LEVEL and abs(stretches[0] - stretches[1]) < _PROPORTION and bends_alike
    )


def _proportioned(shape: Shape) -> Shape:
    """The nearest of its kind's regular proportions, if one is near; or else at least no slant."""
    if shape.kind is LINE:
        return shape
    poses = sorted(shape.pose.equivalents(shape.kind.symmetry), key=lambda each: abs(each.angle))

    def departure(pose: Pose, height: float, shear: float) -> float:
        return math.hypot(math.log(pose.scale_y / pose.scale_x / height), (pose.shear - shear) / height / 2)

    pose, (height, shear) = min(
        itertools.product(poses, shape.kind.proportions), key=lambda each: departure(each[0], *each[1])
    )
    if departure(pose, height, shear) < _PROPORTION * (0.55 if shape.kind.shear_is_regular else 1):
        wide = math.sqrt(pose.scale_x * pose.scale_y / height)
        turn = math.atan((shear - pose.shear) / height) / 2
        return replace(shape, pose=Pose(pose.x, pose.y, pose.angle + turn, wide, wide * height, shear))
    pose = min(poses, key=lambda each: abs(each.slant))
    if abs(pose.slant) < _SLANT * (0.5 if shape.kind.shear_is_regular else 1):
        # Both sides give way, unless one is the base.
        pose = pose._replace(angle=pose.angle - pose.slant / 2 * (not shape.kind.shear_is_regular), shear=0.0)
    return replace(shape, pose=pose)


def _leveled(shape: Shape) -> Shape:
    """Turned about its middle so that an axis is level, upright or at 45 degrees."""
    step = math.pi / 2 if shape.kind.symmetry % 2 and shape.kind.symmetry > 1 else math.pi / 4
    sides = (each.angle for each in shape.pose.equivalents(shape.kind.symmetry))
    turn = min((-math.remainder(each, step * (2 if shape.kind.symmetry > 4 else 1)) for each in sides), key=abs)
    if abs(turn) > _LEVEL * (2 if shape.kind.name == "star" else 1):
        return shape
    center = extent_of(shape.outline(), shape.is_open).center
    return shape.transformed(Affine.similarity(cmath.exp(1j * turn), center * (1 - cmath.exp(1j * turn))))
