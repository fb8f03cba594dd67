import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bauform import Color, Composition, Shape
from bauform.fit.inks import ANY_INK, HOLE, ink_of
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.fit.target import Target
from bauform.raster.compositing import sums_over
from bauform.raster.coverage import FLATNESS, cut, fill, rasterize
from bauform.raster.ink import best_ink
from bauform.raster.jacobian import boundary_jacobian, edge_fluxes
from bauform.raster.outline import VALUES, controls, edges_of, steps_for, template_of, vector_of
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, PRIMITIVES, RECTANGLE
from support import reference
from support.drawing import render
from support.strategies import SIDE, colors, shapes

FRAME = (0, 0, SIDE, SIDE)
every_kind = pytest.mark.parametrize("kind", PRIMITIVES, ids=lambda kind: f"{kind.name}{kind.variant}")


def coverage(shape):
    (left, top, right, bottom), covered = rasterize(template_of(shape), vector_of(shape), FRAME)
    whole = np.zeros((SIDE, SIDE))
    whole[top:bottom, left:right] = covered
    return whole


def sample_of(kind):
    values = tuple(each.starts[len(each.starts) // 2] + 0.013 for each in kind.parameters)
    return Shape(kind, Pose(31.3, 33.6, 0.37, 17.2, 13.1, 0.21), values)


def scene_over(planes, ground):
    return Scene(Target(planes.astype(np.float32), np.ones((SIDE, SIDE), np.float32), Affine(), (99.0,) * 4), ground)


@given(shapes())
def test_coverage_agrees_with_counting_samples(shape):
    miss = np.abs(coverage(shape) - reference.coverage(shape, SIDE))
    assert miss.max() < 0.13
    assert miss.mean() < 0.002


@every_kind
def test_coverage_agrees_with_resvg(kind):
    drawn = np.asarray(render(Composition(SIDE, SIDE, (sample_of(kind),)), samples=8))[..., 3] / 255
    assert np.abs(coverage(sample_of(kind)) - drawn).max() < 0.1


def test_areas_are_exact_and_clipped_to_the_frame():
    assert coverage(Shape(RECTANGLE, Pose(30.3, 30.1, 0.4, 10, 7))).sum() == pytest.approx(280, rel=1e-5)
    assert coverage(Shape(CIRCLE, Pose(0, 0, 0, 20, 20))).sum() == pytest.approx(math.pi * 100, rel=2e-3)
    assert coverage(Shape(RECTANGLE, Pose(30, 30, 0.3, 1e5, 1e5))).min() == pytest.approx(1)
    assert coverage(Shape(CIRCLE, Pose(-50, 30, 0, 9, 9))).sum() == 0


@every_kind
def test_the_jacobian_agrees_with_finite_differences(kind):
    template, vector = template_of(sample_of(kind)), vector_of(sample_of(kind))
    directions = np.eye(len(vector))[: VALUES + len(kind.parameters)]
    steps = steps_for(controls(template, vector), template.successor, FLATNESS, 1)

    def edges_at(numbers):
        return edges_of(controls(template, numbers), template.successor, steps)

    def covered(numbers):
        return fill(edges_at(numbers), FRAME, *cut(edges_at(numbers), FRAME))[0].astype(float)

    fluxes = edge_fluxes(template, vector, directions, steps, edges_at(vector))
    pixels, rows = boundary_jacobian(fluxes, FRAME, *cut(edges_at(vector), FRAME))
    for direction, column in zip(directions, rows.T, strict=True):
        analytic, nudge = np.zeros((SIDE, SIDE)), 0.004 / np.abs(column).max()
        analytic[pixels[:, 1], pixels[:, 0]] = column
        numeric = (covered(vector + nudge * direction) - covered(vector - nudge * direction)) / (2 * nudge)
        assert np.linalg.norm(analytic - numeric) < 0.03 * np.linalg.norm(numeric)


@given(st.lists(shapes(), min_size=2, max_size=4), st.data())
def test_a_shapes_gain_is_the_error_that_it_saves(drawn, data):
    random = np.random.default_rng(0)
    target, ground = random.uniform(-0.5, 0.5, (4, SIDE, SIDE)), ink_of(data.draw(colors))
    inks = [data.draw(st.sampled_from([ink_of(each.paint), 0.5 * ink_of(each.paint), HOLE])) for each in drawn]
    scene = scene_over(target, ground)
    scene.splice(0, 0, *map(scene.layer, drawn, inks))
    stack, at = list(zip(map(coverage, drawn), inks, strict=True)), data.draw(st.integers(0, len(drawn) - 1))
    assert scene.shown == pytest.approx(reference.composite(ground, stack), abs=1e-5)

    def error_with(*inks):
        layers = [*stack[:at], *((stack[at][0], ink) for ink in inks), *stack[at + 1 :]]
        return ((target - reference.composite(ground, layers)) ** 2).sum()

    context, layer = scene.context_around(at, 0), scene.layers[at]
    sums = sums_over(context.planes, context.window, layer.coverage, layer.box)
    gain, ink = best_ink(sums, ANY_INK, False)
    assert gain == pytest.approx(error_with() - error_with(ink), abs=0.02)
    for channel in range(3):
        for nudge in (-0.02, 0.02):
            other = ink.copy()
            other[channel] = np.clip(other[channel] + nudge, -0.5, 0.5)
            assert error_with(other) > error_with(ink) - 1e-3


@every_kind
def test_descent_finds_a_displaced_shape_and_its_color(kind):
    truth, ground, ink = sample_of(kind), ink_of(Color(1, 1, 1)), ink_of(Color(0.8, 0.1, 0.2))
    scene = scene_over(reference.composite(ground, [(coverage(truth), ink)]), ground)
    start = replace(truth, pose=Pose(33, 32, 0.3, 15.5, 14, 0.15))
    rules = Rules((kind,), "affine", 1, 1e-7).for_scene(scene)
    fitted = rules.fit(start, ANY_INK, scene.context(FRAME, 0), 40)
    assert np.abs(coverage(fitted.shape) - coverage(truth)).max() < 0.1
    assert fitted.ink == pytest.approx(ink, abs=0.005)
