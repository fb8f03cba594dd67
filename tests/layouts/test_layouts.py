import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bauform import (
    Color,
    Composition,
    GenerateSettings,
    InterpolateSettings,
    ReplaceSettings,
    Shape,
    generate,
    interpolate,
    replace,
    to_svg,
)
from bauform.actions.briefing import brief_for
from bauform.actions.generation import composed
from bauform.actions.placing import in_frame
from bauform.layouts.board import Box
from bauform.layouts.judging import faults_of
from bauform.settings import FAMILIES
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import CIRCLE, HEART, RECTANGLE
from support.drawing import art, error, over, render, root_of
from support.faces import result

PALETTE = ["#fafafa", "#101010", "#e02020", "#2040c0", "#f0c000"]
each_family = pytest.mark.parametrize("layout", FAMILIES)


def layout_of(**options):
    return generate(GenerateSettings(**{"size": "300x420", "palette": ",".join(PALETTE)} | options))


@each_family
def test_twelve_seeds_repeat_and_differ_plainly(layout):
    series = [layout_of(layout=layout, seed=seed) for seed in range(100, 112)]
    assert to_svg(series[0]) == to_svg(layout_of(layout=layout, seed=100))
    pictures = [over(render(each, (60, 84), 1), 1) for each in series]
    assert min((np.abs(a - b).max(axis=2) > 0.2).mean() for a, b in itertools.combinations(pictures, 2)) > 0.15


@settings(max_examples=80)
@given(
    st.builds(
        GenerateSettings,
        layout=st.sampled_from(FAMILIES),
        seed=st.integers(0, 10**6),
        size=st.sampled_from(["300x420", "64x64", "900x120", "100x1500", "40x25cm"]),
        palette=st.integers(2, 5).map(lambda count: ",".join(PALETTE[:count])),
        density=st.sampled_from([0, 50, 100]),
        symmetry=st.sampled_from(["none", "mirror", "turn"]),
        kinds=st.sampled_from(["all", "all", "circle", "triangle,rectangle", "star,heart"]),
        margin=st.sampled_from(["auto", "0", "9"]),
        bleed=st.sampled_from(["0", "5"]),
        title=st.sampled_from(["", "Form"]),
    )
)
def test_any_layout_is_opaque_and_keeps_to_its_inks_and_kinds(options):
    made = generate(options)
    assert 0 < len(made.shapes) < 2000
    assert {each.hex for each in (made.backdrop, *(shape.paint for shape in made.shapes))} <= {
        *options.palette.split(",")
    }
    assert all(
        options.kinds == "all" or each.kind.name in options.kinds for each in made.shapes if each.tags.part != "margin"
    )
    assert np.asarray(render(made, (40, 40), 1))[..., 3].min() == 255


@pytest.mark.parametrize("layout", ["grid", "subdivision", "repeat", "concentric"])
def test_no_hairline_of_another_ink_shows_between_tiles(layout):
    for seed in range(4):
        made, size = layout_of(layout=layout, seed=seed), (1051, 1471)
        misses = np.abs(over(render(made, size, 1), 1) - over(render(made, size, 3), 1)).max(axis=2) > 0.12
        # A seam is a long run of such pixels; the edges of curves scatter.
        for runs in (misses, misses.T):
            assert not np.lib.stride_tricks.sliding_window_view(runs, 60, axis=1).all(axis=2).any()


@each_family
@pytest.mark.parametrize(("symmetry", "flipped"), [("mirror", np.s_[:, ::-1]), ("turn", np.s_[::-1, ::-1])])
def test_symmetry(layout, symmetry, flipped):
    pixels = over(render(layout_of(layout=layout, symmetry=symmetry, seed=3), (100, 140)), 1)
    pixels = pixels[: 116 if layout == "poster" else None]
    assert np.abs(pixels - pixels[flipped]).mean() < 0.012


def test_a_repeat_continues_across_its_edges():
    for seed in range(8):
        pixels = over(render(layout_of(layout="repeat", size="240x240", density=50, seed=seed)), 1)
        assert min(np.abs(pixels - np.roll(pixels, (step, step), (0, 1))).mean() for step in (60, 80, 120)) < 0.004


@each_family
def test_margins_and_obstacles_stay_paper(layout):
    brief = brief_for(GenerateSettings(layout, 2, size="300x420", margin="20"))
    made = composed(in_frame(brief, Box(0, 300 + 420j), [Box(40 + 60j, 200 + 120j)]))
    pixels = over(render(made), 1)
    for clear in (pixels[:18], pixels[-18:], pixels[:, :18], pixels[:, -18:], pixels[60:120, 40:200]):
        assert np.abs(clear - made.backdrop[:3]).max() < 0.02
    assert pixels.std(axis=(0, 1)).max() > 0.08


def test_a_title_stays_text():
    made = layout_of(title="<b>Form</b> & more", subtitle="1923\x00")
    assert [each.text for each in root_of(made).iter("{*}text")] == ["<b>Form</b>", "& more", "1923\ufffd"]


def test_the_judge_prefers_balance_and_clear_gaps():
    def faults(*places):
        shapes = tuple(Shape(CIRCLE, Pose(x, 50, 0, 15, 15), paint=Color(1, 0, 0)) for x in places)
        return faults_of(Composition(100, 100, shapes, Color(1, 1, 1)), Box(0, 100 + 100j))

    assert faults(20).balance > 0.25 > 0.02 > faults(50).balance
    assert faults(34.5, 65.5).alignment > faults(30, 70).alignment


@each_family
def test_the_designers_motif_appears(layout):
    motif = Composition(10, 10, (Shape(HEART, Pose()),))
    series = (generate(GenerateSettings(layout, seed), motifs=[motif]) for seed in range(3))
    assert any(shape.kind is HEART for each in series for shape in each.shapes)


def test_a_layout_takes_the_colors_of_its_model():
    fox = result("fox")
    assert {shape.paint for shape in generate(like=fox).shapes} <= {shape.paint for shape in fox.shapes} | {
        fox.backdrop
    }


def test_a_mosaic_draws_the_picture():
    picture = art("boat", 128)
    made = generate(GenerateSettings("mosaic", size="128x128", margin="0"), like=picture)
    assert error(picture, made) < 0.008
    assert {shape.kind for shape in made.shapes} > {RECTANGLE}


def test_replace_and_interpolate_work_on_layouts():
    first, second = layout_of(layout="poster", seed=1, title="A"), layout_of(layout="grid", title="B")
    assert "heart" in to_svg(replace(first, ReplaceSettings(kind="circle", shape="heart")))
    middle = interpolate([first, second], InterpolateSettings(at=0.25))[0]
    assert [(each.text, each.get("opacity")) for each in root_of(middle).iter("{*}text")] == [
        ("A", "0.75"),
        ("B", "0.25"),
    ]


@pytest.mark.parametrize("size", ["200x4000", "4000x200"])
def test_a_dense_repeat_on_a_strip_stays_small_enough_to_edit(size):
    assert len(generate(GenerateSettings("repeat", 5, size=size, density=100, symmetry="mirror")).shapes) < 2000
