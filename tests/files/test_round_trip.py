from dataclasses import replace

import pytest
from hypothesis import given
from lxml import etree

from bauform import BauformError, Color, Composition, Gradient, Hole, Shape, load, to_svg
from bauform.files.document import Document
from bauform.files.markup import SODIPODI, name_of
from bauform.files.reader import read_composition, results_in
from bauform.files.results import was_edited
from bauform.files.writer import patch_composition
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, RECTANGLE, RING, ROUNDED_RECTANGLE, SEMICIRCLE, arc, polygon, star
from bauform.shapes.shape import Tags
from support.drawing import error, render, root_of
from support.strategies import compositions

RED, BLUE = Color(1, 0, 0), Color(0, 0, 1)
SCENE = Composition(
    64,
    64,
    (
        Shape(RECTANGLE, Pose(32, 32, 0, 25, 20), paint=RED, tags=Tags(0)),
        Shape(CIRCLE, Pose(22, 30, 0, 6, 6), paint=BLUE, tags=Tags(1, "left-eye", "eye")),
        Shape(star(5), Pose(44, 30, 0, 8, 8), (0.4,), BLUE, tags=Tags(2)),
    ),
)


def opened(drawing):
    document = Document(root_of(drawing))
    group = results_in(document)[0]
    return document, group, read_composition(group, document)


@given(compositions())
def test_reading_back_loses_nothing(composition):
    *_, read = opened(composition)
    for old, new in zip(composition.shapes, read.shapes, strict=True):
        assert (new.kind.name, new.tags, new.paint, new.points) == (old.kind.name, old.tags, old.paint, None)
    assert read.backdrop == composition.backdrop
    assert error(render(composition), read) < 2e-5


@given(compositions())
def test_writing_back_what_was_read_changes_no_byte(composition):
    document, group, read = opened(composition)
    before = document.to_bytes()
    patch_composition(read, read, group, document)
    assert document.to_bytes() == before
    assert not was_edited(group, document)


@pytest.mark.parametrize(
    ("shape", "element", "tool"),
    [
        (Shape(RECTANGLE, Pose(30, 30, 0.3, 9, 5)), "rect", None),
        (Shape(ROUNDED_RECTANGLE, Pose(30, 30, 0, 9, 5), (1.0,)), "rect", None),
        (Shape(CIRCLE, Pose(30, 30, 0, 9, 9)), "circle", None),
        (Shape(CIRCLE, Pose(30, 30, 0, 9, 5, 0.4)), "ellipse", None),
        (Shape(RING, Pose(30, 30, 0, 9, 9), (0.5,)), "circle", None),
        (Shape(SEMICIRCLE, Pose(30, 30, 1, 9, 9)), "path", "arc"),
        (Shape(arc(True), Pose(30, 30, 1, 9, 9), (2.0, 0.2)), "path", "arc"),
        (Shape(polygon(6), Pose(30, 30, 0, 9, 9)), "path", "star"),
    ],
)
def test_shapes_are_the_elements_that_inkscapes_tools_edit(shape, element, tool):
    (written,) = opened(Composition(64, 64, (shape,)))[1]
    assert (name_of(written), written.get(f"{SODIPODI}type")) == (element, tool)


def test_tags_stand_in_attributes_and_in_the_class():
    document, group, _ = opened(SCENE)
    eye = group[1]
    assert [eye.get(f"data-{name}") for name in ("slot", "primitive", "part", "role")] == [
        *("1", "circle", "left-eye", "eye")
    ]
    for name in ("slot", "primitive", "part", "role"):
        del eye.attrib[f"data-{name}"]
    assert read_composition(group, document).shapes[1].tags == SCENE.shapes[1].tags


def test_an_edit_is_a_patch():
    document, group, _ = opened(SCENE)
    group[1].attrib.update({"id": "mine", "style": "fill:#00ff00;stroke:#123456", "data-note": "keep"})
    group.insert(2, etree.fromstring('<text xmlns="http://www.w3.org/2000/svg">hello</text>'))
    others = [etree.tostring(group[at]) for at in (0, 2, 3)]
    read = read_composition(group, document)
    assert read.shapes[1].paint == Color(0, 1, 0)
    moved = (read.shapes[0], read.shapes[1].transformed(Affine(origin=3)), read.shapes[2])
    patch_composition(replace(read, shapes=moved), read, group, document)
    assert [etree.tostring(group[at]) for at in (0, 2, 3)] == others
    assert [group[1].get(name) for name in ("id", "style", "data-note")] == [
        "mine",
        "fill:#00ff00;stroke:#123456",
        "keep",
    ]
    assert float(group[1].get("cx")) == pytest.approx(25, abs=0.01)
    assert was_edited(group, document)


@pytest.mark.parametrize("count", [1, 2])
def test_holes_show_the_page_and_count_once(count):
    holes = [Shape(CIRCLE, Pose(20 + 20 * at, 30, 0, 8, 8), paint=Hole(), tags=Tags(5 + at)) for at in range(count)]
    composition = replace(SCENE, shapes=(*SCENE.shapes, *holes))
    drawn = render(composition)
    assert [drawn.getpixel((20 + 20 * at, 30))[3] for at in range(2)] == [0, 255 * (count == 1)]
    assert "<mask" not in to_svg(composition)
    *_, read = opened(composition)
    assert [shape.paint for shape in read.shapes].count(Hole()) == count
    assert error(drawn, read) < 1e-5


@pytest.mark.parametrize("radial", [False, True])
def test_gradients_and_opacity_come_back(radial):
    gradient = Gradient(radial, 30 + 30j, 50 + 40j, ((0.0, RED), (1.0, BLUE)))
    turned = Shape(RECTANGLE, Pose(32, 32, 0.5, 20, 12), paint=gradient)
    composition = Composition(64, 64, (turned, replace(SCENE.shapes[1], paint=Color(0, 1, 0, 0.5))))
    first, second = opened(composition)[2].shapes
    assert first.paint.start == pytest.approx(gradient.start, abs=0.01)
    assert error(render(composition), replace(composition, shapes=(first, second))) < 1e-6
    assert (first.paint.radial, first.paint.stops, second.paint.opacity) == (radial, gradient.stops, 0.5)


def test_a_name_stays_text():
    name = '"><script>&\x00'
    assert opened(to_svg(SCENE, name))[1].get("{http://www.inkscape.org/namespaces/inkscape}label")[:-1] == name[:-1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<svg", "not well-formed"),
        ("<html/>", "not an SVG"),
        ('<svg xmlns="http://www.w3.org/2000/svg"/>', "holds no group"),
        ('<svg xmlns="http://www.w3.org/2000/svg"><g data-bauform="2"/></svg>', "update Bauform"),
    ],
)
def test_a_bad_document_names_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.svg").write_text(content)
    with pytest.raises(BauformError, match=cause):
        load(tmp_path / "bad.svg")


def test_entities_are_not_read_from_outside(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    (path := tmp_path / "in.svg").write_text(
        f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{secret.as_uri()}">]><svg xmlns="http://www.w3.org/2000/svg">&e;</svg>'
    )
    with pytest.raises(BauformError, match="not well-formed"):
        Document.read(path)
