"""Abstract finds the shapes that a person would have drawn."""

import io
import math

import numpy as np
import pytest
from PIL import Image, ImageFilter

from bauform import Color, Composition, Hole, Settings, Shape, abstract, to_svg
from bauform.shapes.curves import bounds
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import PRIMITIVES
from support.drawing import art, error, kinds, picture, render, root_of

WHITE = '<rect width="128" height="128" fill="#fff"/>'


def fitted(image, preset="auto", **options):
    # No test may depend on how fast the machine is.
    return abstract(image, Settings.of(preset, time_limit=600, **options))


@pytest.mark.parametrize("kind", PRIMITIVES, ids=lambda kind: f"{kind.name}{kind.variant}")
def test_each_primitive_is_found_as_itself(kind):
    values = tuple(each.starts[len(each.starts) // 2] for each in kind.parameters)
    image = render(Composition(128, 128, (Shape(kind, Pose(64, 60, 0.3, 44, 44), values, Color(0.8, 0.1, 0.1)),)))
    (found,) = (result := fitted(image)).shapes
    assert (found.kind.name, found.kind.variant) == (kind.name, kind.variant)
    assert error(image, result) < 5e-5


def test_a_smile_is_one_arc_and_the_eyes_are_equal():
    result = fitted(art("smiley"))
    assert kinds(result) == ["arc", "circle", "circle", "circle"]
    left, right = (each for each in root_of(result).iter("{*}ellipse"))
    assert [left.get(name) for name in ("cy", "rx", "ry", "fill")] == [
        right.get(name) for name in ("cy", "rx", "ry", "fill")
    ]
    assert len(root_of(result).findall(".//{*}circle")) == 1


def test_a_half_hidden_circle_is_whole():
    result = fitted(picture(WHITE + '<circle cx="60" cy="60" r="36" fill="red"/><path d="M60 8H120V120H60Z"/>'))
    assert [shape.kind.name for shape in result.shapes] == ["circle", "rectangle"]
    assert result.shapes[0].pose == pytest.approx(Pose(60, 60, 0, 36, 36), abs=0.1)


@pytest.mark.parametrize(("name", "count"), [("owl", 10), ("fox", 8), ("boat", 6)])
def test_a_drawing_gets_its_own_construction_and_inks(name, count):
    result = fitted(art(name))
    assert len(result.shapes) == count
    assert error(art(name), result) < 5e-5


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (300, 200)])
@pytest.mark.parametrize("color", ["red", (0, 0, 0, 0)])
def test_a_flat_picture_is_its_backdrop_alone(size, color):
    result = fitted(Image.new("RGBA", size, color))
    assert (result.shapes, result.backdrop) == ((), Color(1, 0, 0) if color == "red" else None)


def test_the_budget_and_the_kinds_hold():
    result = fitted(art("owl"), shapes=4, kinds="triangle,rectangle", effort="preview")
    assert len(result.shapes) == 4
    assert set(kinds(result)) <= {"triangle", "rectangle"}


def test_spare_budget_makes_no_ghosts():
    assert len(fitted(art("smiley"), shapes=30, style="free").shapes) == 4


def test_detail_decides_when_to_stop():
    image = picture(WHITE + '<circle cx="50" cy="60" r="40" fill="navy"/><circle cx="110" cy="20" r="2" fill="#999"/>')
    assert [len(fitted(image, detail=detail).shapes) for detail in (0, 100)] == [1, 2]


def test_each_style_takes_only_its_freedom():
    leaning = picture(WHITE + '<path d="M40 30H110L88 98H18Z"/>')
    assert all(abs(shape.pose.shear) < 1e-9 for shape in fitted(leaning, shapes=1, kinds="rectangle").shapes)
    assert error(leaning, fitted(leaning, shapes=1, style="affine")) < 5e-5
    kite = picture(WHITE + '<path d="M64 10C90 20 110 40 104 60L50 118 14 44Z"/>')
    (shape,) = (free := fitted(kite, shapes=1, style="free")).shapes
    assert len(shape.points[0]) <= 12
    assert error(kite, free) < 1e-4


def test_compression_noise_makes_no_shapes():
    art("boat").convert("RGB").save(rough := io.BytesIO(), "JPEG", quality=45)
    assert kinds(fitted(Image.open(rough))) == ["circle", "rectangle", "semicircle", "star", "triangle", "triangle"]


@pytest.mark.parametrize("quality", [90, 75])
def test_a_logo_in_a_jpeg_gets_the_shapes_of_a_clean_one(tmp_path, quality):
    art("logo").convert("RGB").save(tmp_path / "logo.jpg", quality=quality)
    found = abstract(tmp_path / "logo.jpg", Settings.of("logo", time_limit=600))
    assert kinds(found) == [*["custom"] * 5, "ring", "triangle"]


def test_strict_straightens_a_wobbly_scan():
    body = '<ellipse cx="40" cy="64" rx="27" ry="25.5"/>'
    body += '<rect x="78" y="34" width="34" height="60" transform="rotate(2 95 64)"/>'
    scan = picture(WHITE + body).filter(ImageFilter.GaussianBlur(0.6))
    circle, bar = sorted(fitted(scan, regularity="strict").shapes, key=lambda shape: shape.pose.x)
    assert (circle.kind.name, bar.kind.name) == ("circle", "rectangle")
    assert circle.pose.scale_x == pytest.approx(circle.pose.scale_y)
    assert math.remainder(bar.pose.angle, math.pi / 2) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("mirror", ["vertical", "horizontal"])
def test_a_mirror_axis_can_be_forced(mirror):
    image = picture(
        '<circle cx="64" cy="64" r="56" fill="gold"/><circle cx="44" cy="46" r="9"/><circle cx="86" cy="50" r="7"/>'
    )
    drawn = render(fitted(image, mirror=mirror))
    flip = Image.Transpose.FLIP_LEFT_RIGHT if mirror == "vertical" else Image.Transpose.FLIP_TOP_BOTTOM
    assert error(drawn, drawn.transpose(flip)) < 1e-5
    assert drawn.getpixel((44, 46)) == (0, 0, 0, 255)


def test_transparency_gets_no_backdrop_and_no_fringe():
    result = fitted(picture('<circle cx="64" cy="64" r="40" fill="red"/>'))
    assert (result.backdrop, [shape.paint for shape in result.shapes]) == (None, [Color(1, 0, 0)])


def test_a_hole_shows_the_page():
    result = fitted(picture('<path fill-rule="evenodd" d="M14 14H114V114H14ZM64 34 94 90H34Z"/>'))
    assert [(shape.kind.name, shape.paint) for shape in result.shapes] == [
        ("rectangle", Color(0, 0, 0)),
        ("triangle", Hole()),
    ]
    assert render(result).getpixel((64, 70))[3] == 0


def test_neighbors_have_no_seam_at_any_zoom():
    body = '<path d="M14 24H114V104H14Z" fill="red"/><path d="M63.4 24H114V104H63.4Z" fill="blue"/>'
    for zoom in (1, 3, 11):
        alpha = np.asarray(render(fitted(picture(body)), (128 * zoom,) * 2, samples=1))[..., 3]
        assert alpha[30 * zoom : 100 * zoom, 20 * zoom : 110 * zoom].min() >= 245


def test_nothing_shows_outside_the_frame():
    bands = "".join(f'<path d="M{x} 80l80-90h24l-80 90Z" fill="navy"/>' for x in range(-70, 200, 55))
    image = picture(f'<rect width="192" height="72" fill="gold"/>{bands}', 192, 72)
    root = root_of(result := fitted(image))
    assert error(image, result) < 2e-4
    root.set("viewBox", "-40 -40 272 152")
    assert render(root).getbbox() == (40, 40, 232, 112)


def test_a_removed_ground_spares_the_whites_of_eyes():
    on_white = Image.alpha_composite(Image.new("RGBA", (256, 256), "white"), art("owl"))
    result = fitted(on_white, "face")
    assert result.backdrop is None
    assert error(art("owl"), result) < 1e-4


def test_whites_in_the_grounds_color_are_shapes_on_a_whole_body():
    on_white = Image.alpha_composite(Image.new("RGBA", (256, 256), "white"), art("owl")).convert("RGB")
    on_white.save(saved := io.BytesIO(), "JPEG")
    assert kinds(fitted(Image.open(saved))) == kinds(fitted(art("owl")))


def test_a_logo_is_see_through_and_its_lettering_traced():
    result = fitted(art("logo"), "logo")
    traced = [shape for shape in result.shapes if shape.kind.name == "custom"]
    assert len(traced) == 5
    assert all(bounds(shape.outline())[0].imag > 170 for shape in traced)
    assert set(kinds(result)) == {"custom", "ring", "triangle"}
    assert render(result).getpixel((100, 90))[3] == 0


def test_the_same_seed_gives_the_same_bytes():
    assert to_svg(fitted(art("robot"), seed=3)) == to_svg(fitted(art("robot"), seed=3))


def test_a_deadline_gives_a_result_that_says_so():
    result = abstract(art("owl"), Settings(time_limit=1e-6))
    assert result.shapes
    assert "cut short" in to_svg(result)
