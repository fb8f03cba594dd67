import cmath
from dataclasses import replace

import pytest

from bauform import Color, agreeing, tag, to_svg
from bauform.files.markup import LABEL
from bauform.shapes.extent import extent_of
from bauform.shapes.pose import Affine
from support.drawing import root_of
from support.faces import DOT, EYES, HEAD, SMILE, drawn, face, pair, result, with_role


def parts(composition):
    return {shape.tags.part for shape in composition.shapes if shape.tags.role}


@pytest.mark.parametrize("eyes", EYES)
@pytest.mark.parametrize("turn", [0, 0.45, cmath.pi])
def test_eyes_and_mouth_are_found_however_the_face_is_built_and_turned(eyes, turn):
    body = f'<g transform="rotate({turn * 180 / cmath.pi} 64 64)">{face(eyes)}</g>'
    tagged, back = tag(drawn(body)), Affine.similarity(cmath.exp(1j * turn), 64 + 64j).inverse()
    for shape in tagged.shapes[1:]:
        height = back.point(extent_of(shape.outline()).center).imag + 64
        assert shape.tags.role == ("mouth" if height > 75 else "eye" if height > 38 else "brow")
    assert tagged.shapes[0].tags.role == "face"


def test_roles_do_not_come_from_colors():
    inverted = face().replace("#f7c531", "#123").replace("#432", "#9ef")
    assert [each.tags for each in tag(drawn(inverted)).shapes] == [each.tags for each in tag(drawn(face())).shapes]


def test_nose_cheeks_and_ears():
    ears = pair('<circle cx="18" cy="18" r="14" fill="#a60"/>')
    more = pair('<circle cx="26" cy="74" r="8" fill="#f88"/>') + '<path d="M59 66h10l-5 8Z" fill="#432"/>'
    sided = {f"{side}-{role}" for side in ("left", "right") for role in ("eye", "ear", "cheek")}
    assert parts(tag(drawn(ears + face(more=more)))) == sided | {"face", "nose", "mouth"}


@pytest.mark.parametrize(("name", "shapes_in_eyes"), [("owl", 4), ("robot", 4), ("fox", 2), ("smiley", 2)])
def test_abstract_names_the_eyes(name, shapes_in_eyes):
    eyes = with_role(result(name), "eye")
    assert len(eyes) == shapes_in_eyes
    assert all(each.tags.part == ("left-eye" if each.pose.x < 128 else "right-eye") for each in eyes)


def test_the_shapes_of_an_eye_are_one_named_group():
    groups = root_of(to_svg(result("owl"))).findall("{*}g/{*}g")
    assert sorted((each.get(LABEL), len(each)) for each in groups) == [("left eye", 2), ("right eye", 2)]


def test_what_is_no_face_gets_no_roles():
    dice = '<rect x="8" y="8" width="112" height="112" rx="12" fill="#eee"/>'
    dice += "".join(f'<circle cx="{x}" cy="{y}" r="9"/>' for x in (40, 88) for y in (32, 64, 96))
    house = '<path d="M14 60 64 10l50 50v58H14Z" fill="tan"/><rect x="54" y="84" width="20" height="34"/>'
    house += pair('<rect x="24" y="66" width="18" height="18"/>')
    for composition in (result("boat"), tag(drawn(dice)), tag(drawn(house)), tag(drawn(HEAD))):
        assert not parts(composition)


def test_a_set_agrees_on_slots_and_inks():
    others = [(SMILE + pair(DOT)).replace("#432", "#453323"), *(EYES[name] + SMILE for name in ("wink", "two colors"))]
    faces = [result("owl"), result("smiley"), *(tag(drawn(HEAD + each)) for each in others), result("boat")]
    *together, boat = agreeing(faces)
    assert len({each.set_name for each in (*together, boat)} - {""}) == 1
    for part in ("left-eye", "right-eye", "face"):
        (slot,) = set.intersection(*({s.tags.slot for s in each.shapes if s.tags.part == part} for each in together))
        assert slot not in [shape.tags.slot for shape in boat.shapes]
    assert all(len({shape.tags.slot for shape in each.shapes}) == len(each.shapes) for each in together)
    assert with_role(together[2], "mouth")[0].paint == with_role(together[3], "mouth")[0].paint


def test_icons_that_are_no_faces_share_slots_too():
    boat = result("boat")
    moved = [replace(each.transformed(Affine(origin=5 - 3j)), tags=each.tags._replace(slot=0)) for each in boat.shapes]
    moved[0] = replace(moved[0], paint=Color(0.5, 0.5, 0.5))
    first, second = agreeing([boat, replace(boat, shapes=tuple(moved[::-1]))])
    assert [each.tags.slot for each in first.shapes] == [each.tags.slot for each in second.shapes[::-1]]
