import itertools
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from bauform import BauformError, Color, Composition, InterpolateSettings, Shape, animate, interpolate, to_svg
from bauform.shapes.extent import extent_of
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import CIRCLE, HEART, RECTANGLE, SEMICIRCLE, TRIANGLE, arc, star
from bauform.shapes.shape import Tags
from support import strategies
from support.drawing import error, over, render, root_of, svg
from support.faces import face, result
from support.scenes import PAIRS

RED, BLUE = Color(1, 0, 0), Color(0, 0, 1)


def between(first, second, steps=3, **options):
    keys = [each if isinstance(each, Composition) else Composition(100, 100, tuple(each)) for each in (first, second)]
    return interpolate(keys, InterpolateSettings(steps=steps, **options))


def frames_of(folder, *drawings, steps=31):
    paths = [folder / f"key-{at}.svg" for at in range(len(drawings))]
    for path, drawing in zip(paths, drawings, strict=True):
        path.write_text(drawing)
    return animate(paths, folder / "frames", InterpolateSettings(steps=steps))


def assert_even(pictures):
    pixels = [over(each, 0.5) for each in pictures]
    changes = [np.abs(a - b).mean() for a, b in itertools.pairwise(pixels)]
    assert max(changes) < 3 * np.mean(changes)


@pytest.mark.parametrize("name", PAIRS)
def test_the_ends_are_the_inputs_and_no_step_jumps(tmp_path, name):
    pictures = [render(each, (96, 96), 2) for each in frames_of(tmp_path, *PAIRS[name])]
    assert error(render(PAIRS[name][0], (96, 96), 2), pictures[0]) < 1e-4
    assert error(render(PAIRS[name][1], (96, 96), 2), pictures[-1]) < 1e-4
    assert_even(pictures)


def test_results_morph_evenly():
    assert_even([render(each, (96, 96), 2) for each in between(result("owl"), result("fox"), 31)])


@settings(max_examples=25)
@given(strategies.compositions(), strategies.compositions())
def test_any_blend_meets_its_ends(first, second):
    for key, at in ((first, 1e-5), (second, 1 - 1e-5)):
        (blend,) = between(first, second, at=at)
        assert error(render(key, (64, 64), 2), blend) < 3e-4
        assert len({shape.tags.slot for shape in blend.shapes}) == len(blend.shapes)


@pytest.mark.parametrize(
    ("kind", "values", "size", "degrees", "halfway"),
    [
        (SEMICIRCLE, (), (30, 30), 340, -10),
        (RECTANGLE, (), (30, 30), 80, -5),
        (RECTANGLE, (), (40, 8), 80, 40),
        (RECTANGLE, (), (40, 8), 170, -5),
        (star(5), (0.4,), (30, 30), 62, -5),
    ],
)
def test_a_shape_turns_the_short_way_and_keeps_its_size(kind, values, size, degrees, halfway):
    first, second = (Shape(kind, Pose(50, 50, math.radians(angle), *size), values) for angle in (0, degrees))
    (middle,) = between([first], [second])[1].shapes
    assert (middle.kind, middle.points) == (kind, None)
    assert middle.pose == pytest.approx(Pose(50, 50, math.radians(halfway), *size), abs=1e-6)


def test_a_smile_unbends_into_a_frown():
    smile, frown = (Shape(arc(True), Pose(50, 50, angle, 30, 30), (2.0, 0.1)) for angle in (math.pi, 0))
    for frame in between([smile], [frown], 9):
        assert abs(extent_of(frame.shapes[0].outline()).heading) < 1e-6
        assert 'sodipodi:type="arc"' in to_svg(frame)


def test_different_kinds_keep_their_corners_with_few_nodes():
    first, second = (Shape(kind, Pose(50, 50, 0, 30, 30)) for kind in (TRIANGLE, RECTANGLE))
    assert len(between([first], [second])[1].shapes[0].outline()[0]) == 4
    assert len(between([first], [replace(second, kind=HEART)])[1].shapes[0].outline()[0]) <= 8
    assert between([replace(first, kind=CIRCLE)], [second])[1].shapes[0].kind.name == "rounded-rectangle"


def test_colors_blend_in_oklab():
    first, second = (Shape(CIRCLE, Pose(50, 50, 0, 9, 9), paint=each) for each in (RED, BLUE))
    assert between([first], [second])[1].shapes[0].paint.hex == "#8c53a2"


def test_holes_and_open_ends_last(tmp_path):
    for frame in frames_of(tmp_path, *PAIRS["ring to frame"], steps=7):
        assert render(frame).getpixel((64, 64))[3] == 0
    for frame in frames_of(tmp_path, *PAIRS["arc to zigzag"], steps=7):
        (line,) = root_of(frame).iter("{*}path")
        assert (line.get("fill"), "Z" in line.get("d")) == ("none", False)


def dots(*places, set_name=""):
    shapes = (Shape(CIRCLE, Pose(x, 50, 0, 5, 5), tags=Tags(slot)) for slot, x in enumerate(places))
    return Composition(100, 100, tuple(shapes), set_name=set_name)


@pytest.mark.parametrize(
    ("sets", "pin", "places"),
    [("aa", "", [45, 55]), ("ab", "", [15, 85]), (("", ""), "", [15, 85]), ("ab", "0:0", [45, 55])],
)
def test_slots_count_only_within_a_set_and_a_pin_decides(sets, pin, places):
    middle = between(dots(10, 90, set_name=sets[0]), dots(80, 20, set_name=sets[1]), pin=pin)[1]
    assert sorted(shape.pose.x for shape in middle.shapes) == pytest.approx(places)


def test_each_eye_travels_to_its_own(tmp_path):
    near = face("two colors")
    moved = f'<g transform="translate(50 20) scale(.6)">{near}</g>'
    for frame in frames_of(tmp_path, svg(near), svg(moved), steps=5):
        eyes = root_of(frame).xpath("//*[@data-role='eye']")
        assert {(each.get("data-part"), each.get("fill")) for each in eyes} == {
            ("left-eye", "#00cc00"),
            ("right-eye", "#0000ff"),
        }


def test_extras_grow_from_a_neighbor_without_fading():
    early = between(dots(20), dots(20, 90), 21)[1]
    extra = min(early.shapes, key=lambda each: each.pose.scale_x)
    assert (extra.pose.x < 30, extra.pose.scale_x < 0.3, extra.paint.opacity) == (True, True, 1)


def test_every_key_is_a_frame_and_easing_starts_slowly():
    keys = [dots(0), dots(50), dots(10)]
    frames = interpolate(keys, InterpolateSettings(steps=10, easing="ease-in"))
    assert len(frames) == 10
    assert [frames[at].shapes[0].pose.x for at in (0, 4, 9)] == [0, 50, 10]
    assert frames[1].shapes[0].pose.x == pytest.approx(50 / 16)


@pytest.mark.parametrize(("options", "cause"), [({"pin": "7:0"}, "no slot"), ({"pin": "0"}, "one shape of each")])
def test_a_wrong_pin_is_named(options, cause):
    with pytest.raises(BauformError, match=cause):
        between(dots(0), dots(9), **options)
