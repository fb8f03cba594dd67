import dataclasses
import math

import pytest

from bauform import BauformError, Color, Hole, ReplaceSettings, Settings, abstract, load, recolor, replace, save
from bauform.files.palettes import read_colors
from bauform.shapes.curves import bounds
from bauform.shapes.extent import extent_of
from bauform.shapes.primitives import KIND_NAMES
from support.drawing import picture, render, svg
from support.faces import EYES, drawn, face, result, with_role


def stars_of(composition):
    return sorted(with_role(composition, "eye"), key=lambda shape: shape.pose.x)


@pytest.mark.parametrize("eyes", EYES)
def test_two_equal_upright_stars_and_no_remnant(eyes):
    left, right = stars_of(changed := replace(drawn(face(eyes))))
    assert (left.kind.name, right.kind.name, left.tags.part, right.tags.part) == (
        "star",
        "star",
        "left-eye",
        "right-eye",
    )
    assert (left.pose.x, right.pose.x, left.pose.y) == pytest.approx((44, 84, 53), abs=4)
    assert left.pose[2:] == pytest.approx(right.pose[2:])
    assert (left.pose.angle, left.pose.shear, left.pose.scale_x) == pytest.approx((0, 0, left.pose.scale_y))
    assert 9 < left.pose.scale_x < 21
    assert len(changed.shapes) == 4 + 2 * ("brows" in eyes)
    assert len({shape.tags.slot for shape in changed.shapes}) == len(changed.shapes)


def test_a_star_has_the_color_of_the_iris():
    assert stars_of(replace(drawn(face("white, iris, glint and lid"))))[0].paint.hex == "#114477"
    assert stars_of(replace(drawn(face()), ReplaceSettings(color="red")))[0].paint == Color(1, 0, 0)


def test_nothing_drifts_through_files(tmp_path):
    composition, hearts = result("owl"), []
    for shape in ["heart", "star"] * 4:
        save(replace(composition, ReplaceSettings(shape=shape)), tmp_path / "face.svg")
        composition = load(tmp_path / "face.svg")
        hearts += [bounds(stars_of(composition)[0].outline())] * (shape == "heart")
    assert hearts[-1] == pytest.approx(hearts[0], abs=0.1)


@pytest.mark.parametrize("shape", KIND_NAMES)
def test_any_primitive_takes_the_center_and_size(shape):
    old, new = stars_of(result("smiley"))[0], stars_of(replace(result("smiley"), ReplaceSettings(shape=shape)))[0]
    assert (new.kind.name, new.tags, new.paint) == (shape, old.tags, old.paint)
    assert extent_of(new.outline())[:2] == pytest.approx(extent_of(old.outline())[:2], abs=0.1)


def test_size_turn_mirror_points_and_pose():
    plain = stars_of(replace(result("smiley")))[0]
    left, right = stars_of(replace(result("smiley"), ReplaceSettings(size=1.5, turn=20, mirror=True)))
    assert left.pose.scale_x == pytest.approx(1.5 * plain.pose.scale_x)
    assert (left.pose.angle, right.pose.angle) == pytest.approx((math.radians(20), -math.radians(20)))
    posed = stars_of(replace(result("smiley"), ReplaceSettings(points=7, inner=0.3, keep_pose=True)))[0]
    assert (posed.kind.variant, posed.values) == (7, (0.3,))
    assert posed.pose == pytest.approx(stars_of(result("smiley"))[0].pose)


def test_by_kind_and_by_slot():
    assert [
        each.kind.name for each in replace(result("boat"), ReplaceSettings(kind="triangle", shape="heart")).shapes
    ].count("heart") == 2
    white = max(with_role(result("owl"), "eye"), key=lambda shape: shape.pose.scale_x)
    changed = replace(result("owl"), ReplaceSettings(slot=white.tags.slot))
    assert [each.kind.name for each in changed.shapes if each.tags.part == white.tags.part] == ["star"]


def test_the_users_own_drawing(tmp_path):
    (own := tmp_path / "own.svg").write_text(svg('<path d="M10 10H60L35 90Z" fill="teal"/>'))
    one = stars_of(replace(result("smiley"), ReplaceSettings(shape=str(own))))
    assert [each.paint for each in one] == [each.paint for each in stars_of(result("smiley"))]
    own.write_text(svg('<circle cx="50" cy="50" r="30" fill="white" stroke="red" stroke-width="9"/>'))
    two = replace(result("smiley"), ReplaceSettings(shape=str(own)))
    assert [each.paint.hex for each in with_role(two, "eye")] == ["#ffffff", "#ff0000"] * 2
    assert len({each.tags.slot for each in two.shapes}) == len(two.shapes)


def test_an_eye_that_is_a_hole_becomes_a_star_shaped_hole():
    holes = "M35 50a9 9 0 1 0 18 0a9 9 0 1 0-18 0ZM75 50a9 9 0 1 0 18 0a9 9 0 1 0-18 0ZM38 78a26 26 0 0 0 52 0Z"
    image = picture(f'<path fill-rule="evenodd" d="M6 64a58 58 0 1 0 116 0a58 58 0 1 0-116 0Z{holes}"/>')
    changed = replace(abstract(image, Settings(time_limit=600)))
    assert [(each.kind.name, each.paint) for each in stars_of(changed)] == [("star", Hole())] * 2
    assert [render(changed).getpixel(at)[3] for at in ((44, 50), (44, 57))] == [0, 255]


def test_no_match_lists_the_roles():
    with pytest.raises(BauformError, match=r"No cheek .* roles there are face, .*mouth"):
        replace(result("smiley"), ReplaceSettings(role="cheek"))


@pytest.mark.parametrize("palette", ["riso", "grays", "black,white"])
def test_recolor_keeps_geometry_and_neighbors_distinct(palette):
    seen = set()
    for rotate in range(2):
        changed = recolor(result("smiley"), palette, rotate)
        for old, new in zip(result("smiley").shapes, changed.shapes, strict=True):
            assert vars(dataclasses.replace(new, paint=old.paint)) == vars(old)
            assert new.paint in read_colors(palette)
        (skin,), (left, right) = with_role(changed, "face"), with_role(changed, "eye")
        assert skin.paint != left.paint == right.paint
        seen.add(skin.paint)
    assert len(seen) == 2
