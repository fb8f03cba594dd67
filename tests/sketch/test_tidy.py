import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bauform import BauformError, tidy, to_svg
from bauform.shapes.curves import flatten
from bauform.shapes.primitives import HEART
from support.command import complaint_of, succeeds
from support.drawing import error, kinds, render, root_of, svg
from support.faces import with_role
from support.hand import around, pairs, path, smiley, through

SQUARE = (20 + 20j, 100 + 22j, 102 + 100j, 19 + 98j)
TIPS = 64 + 64j - 50j * np.exp(2j * np.pi * np.arange(10) / 10)


def tidied(*strokes):
    return tidy(list(map(pairs, strokes)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "draw"),
    [
        ("circle", lambda seed: [around(64 + 64j, 50, sweep=7.5, seed=seed)]),
        ("circle", lambda seed: [around(64 + 64j, 50, at, 3.0, seed) for at in (0, 3.14)]),
        ("rectangle", lambda seed: [through(*SQUARE, 21 + 10j, seed=seed)]),
        ("rectangle", lambda seed: [through(SQUARE[at], SQUARE[at - 1], seed=seed + at) for at in (0, 2, 1, 3)]),
        ("triangle", lambda seed: [through(60 + 10j, 110 + 100j, 10 + 100j, 56 + 18j, seed=seed)]),
        ("star", lambda seed: [through(*TIPS[[0, 4, 8, 2, 6, 0]], seed=seed)]),
        ("star", lambda seed: [through(*((TIPS - 64 - 64j) * np.tile([1, 0.45], 5))[[*range(10), 0]], seed=seed)]),
        ("polygon", lambda seed: [through(*TIPS[[0, 2, 4, 6, 8, 0]], seed=seed, wobble=0.6)]),
        ("heart", lambda seed: [through(*(50 * flatten(HEART.outline()[0], 5)), seed=seed, wobble=0.8)]),
        ("line", lambda seed: [through(0, 60 + 3j, seed=seed, wobble=0.5), through(120 + 5j, 62 + 3j, wobble=0.5)]),
        ("arc", lambda seed: [around(64 + 64j, 50, sweep=2.5, seed=seed, wobble=0.8)]),
    ],
)
def test_a_rough_figure_becomes_one_primitive(kind, draw, seed):
    assert kinds(tidied(*draw(seed))) == [kind]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("sides", [6, 8])
def test_an_uneven_polygon_keeps_its_corners(sides, seed):
    turns = np.arange(sides) + np.random.default_rng(seed).uniform(-0.15, 0.15, sides)
    corners = 64 + 64j + 50 * np.exp(2j * np.pi * turns / sides)
    (shape,) = tidied(through(*corners, corners[0], seed=seed, wobble=0.5)).shapes
    assert (shape.kind.name, shape.kind.variant) == ("polygon", sides)


def test_a_star_may_be_drawn_arm_by_arm():
    corners = (TIPS - 64 - 64j) * np.tile([1, 0.3], 5)
    assert kinds(tidied(*(through(*corners[[at - 1, at, at + 1]], wobble=0.3) for at in range(0, 10, 2)))) == ["star"]


def test_a_cross_is_no_star():
    corners = np.ravel([np.array([10 - 10j, 50 - 10j, 50 + 10j]) * 1j**turn for turn in range(4)])
    assert kinds(tidied(through(*corners, corners[0], wobble=0.5))) == ["custom"]


def test_a_square_is_square_and_level_in_its_place():
    (pose,) = (each.pose for each in tidied(through(*SQUARE, SQUARE[0])).shapes)
    assert (pose.scale_x - pose.scale_y, pose.shear, np.sin(2 * pose.angle)) == pytest.approx((0, 0, 0), abs=1e-9)
    assert (pose.x, pose.y, pose.scale_x) == pytest.approx((60, 60, 40), abs=2)


def test_a_smiley_is_a_face_with_equal_eyes_and_no_specks():
    face = tidied(*smiley(), np.array([125 + 120j, 125.4 + 120j]), np.array([2 + 2j]))
    left, right = with_role(face, "eye")
    assert kinds(face) == ["arc", "circle", "circle", "circle"]
    assert (left.pose.y, left.pose.scale_x) == pytest.approx((right.pose.y, right.pose.scale_x))


def test_figures_that_touch_stay_apart():
    rays = [through(64 + 64j + 32 * way, 64 + 64j + 50 * way, wobble=0.1) for way in (1, 1j, -1, -1j)]
    assert kinds(tidied(around(64 + 64j, 30), *rays)) == ["circle", *["line"] * 4]


def test_any_other_stroke_is_smoothed_with_its_corners():
    corners = np.array([0, 30 + 80j, 60, 90 + 80j, 120])
    (shape,) = tidied(through(*corners, wobble=0.5)).shapes
    assert shape.is_open
    assert np.abs(shape.outline()[0][:, 0] - corners).max() < 3


@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=1, max_size=9), min_size=1, max_size=4
    )
)
def test_any_scribble_stays_where_it_was(strokes):
    try:
        result = tidy(strokes)
    except BauformError:
        assert max(np.ptp(each, axis=0).max() for each in strokes) < 5
        return
    assert "nan" not in to_svg(result)
    for shape in result.shapes:
        assert np.abs(np.concatenate([flatten(each) for each in shape.outline()]) - 30 - 30j).max() < 90


def test_the_command_keeps_style_and_place_and_all_else(tmp_path):
    strokes = "".join(map(path, smiley()))
    source, result = tmp_path / "in.svg", tmp_path / "out.svg"
    art = '<path id="art" d="M0 0H9V9H0Z"/><path id="empty"/>'
    source.write_text(svg(f'{art}<g transform="translate(20 10) scale(.8)">{strokes}</g>'))
    succeeds("tidy", source, "-o", result)
    assert error(render(source).reduce(8), render(result).reduce(8)) < 1e-3
    assert {each.get("stroke") for each in root_of(result).iterfind(".//*[@data-slot]")} == {"#1144aa"}
    assert root_of(result).xpath("//*[local-name()='path']/@id") == ["art", "empty"]
    succeeds("replace", result, "-o", result)
    assert root_of(result).xpath("//*[@data-primitive='star']/@fill") == ["#1144aa"] * 2


@pytest.mark.parametrize("has_skeleton", [False, True])
def test_outlines_of_pens_are_read_as_strokes(tmp_path, has_skeleton):
    line = around(64 + 64j, 50, sweep=6.1)
    bank = 2j * np.gradient(line) / np.abs(np.gradient(line))
    skeleton = path(line, "").removeprefix("<path d=").removesuffix("/>")
    more = 'fill="#d22"' + f" inkscape:original-d={skeleton}" * has_skeleton
    (source := tmp_path / "in.svg").write_text(
        svg(path([*(line + bank), *(line - bank)[::-1]], more).replace('" fill', 'Z" fill'))
    )
    succeeds("tidy", source, "-o", tmp_path / "out.svg")
    (circle,) = root_of(tmp_path / "out.svg").iter("{*}circle")
    assert (circle.get("stroke"), float(circle.get("stroke-width"))) == ("#dd2222", pytest.approx(4, abs=0.5))


def test_ndjson_gives_a_result_for_each_line_or_names_the_bad_one(tmp_path):
    drawing = json.dumps({"word": "face", "drawing": [pairs(each).T.tolist() for each in smiley()]})
    (source := tmp_path / "in.ndjson").write_text(f"\ufeff{drawing}\r\n\r\n{drawing}", "utf-8")
    succeeds("tidy", source, "-o", tmp_path / "out")
    assert [each.read_text().count('data-role="eye"') for each in (tmp_path / "out").iterdir()] == [2, 2]
    source.write_text(f"{drawing}\n{{}}")
    assert "line 2" in complaint_of("tidy", source, "-o", tmp_path / "out")
