import math

import numpy as np
import pytest
from hypothesis import given

from bauform.shapes.curves import area, flatten, nearest_on
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, CUSTOM, PRIMITIVES, RECTANGLE, TRIANGLE, star
from bauform.shapes.recovery import recover
from bauform.shapes.shape import Shape
from support.strategies import between, poses, shapes


def gap(a, b):
    first, second = ([flatten(contour, 24) for contour in outline] for outline in (a, b))
    pairs = ((first, np.concatenate(second)), (second, np.concatenate(first)))
    return max(np.abs(nearest_on(polygons, points)[0] - points).max() for polygons, points in pairs)


@pytest.mark.parametrize("kind", PRIMITIVES, ids=lambda kind: f"{kind.name}{kind.variant}")
def test_a_kind_has_the_symmetries_that_it_claims(kind):
    for values in kind.start_values():
        outline = kind.outline(*values)
        assert sum(area(flatten(contour)) for contour in outline) > 0
        for affine in (
            Affine.reflection(kind.mirror_angle),
            Affine.similarity(np.exp(1j * math.tau / (kind.symmetry or 7))),
        ):
            assert gap(outline, [affine.points(contour) for contour in outline]) < 0.002


@given(poses())
def test_a_pose_survives_its_matrix(pose):
    assert Pose.of(pose.affine).affine == pytest.approx(pose.affine)
    assert pose.affine @ pose.affine.inverse() == pytest.approx(Affine())


@given(shapes(kinds=(CIRCLE, RECTANGLE, TRIANGLE, star(5))))
def test_equivalent_poses_draw_the_same_figure(shape):
    for pose in shape.pose.equivalents(shape.kind.symmetry):
        assert gap(shape.outline(), Shape(shape.kind, pose, shape.values).outline()) < 0.05


@given(shapes(), between(0, 3))
def test_mirroring_keeps_the_kind_and_mirrors_the_outline(shape, angle):
    mirror = Affine.reflection(angle, 20 + 10j)
    mirrored = shape.transformed(mirror)
    assert (mirrored.kind, mirrored.points) == (shape.kind, None)
    assert gap(mirrored.outline(), [mirror.points(contour) for contour in shape.outline()]) < 0.02


@given(shapes())
def test_a_primitive_is_recovered_from_its_outline(shape):
    found = recover(shape.outline(), [shape.kind])
    assert found.points is None
    assert gap(found.outline(), shape.outline()) < 0.25


def test_an_outline_that_is_no_primitive_keeps_its_points():
    outline = Shape(star(5), Pose(10, 10, 0, 8, 8), (0.4,)).outline()
    assert gap(recover(outline, [CIRCLE]).outline(), outline) < 1e-6
    assert recover(outline, []).kind is CUSTOM
