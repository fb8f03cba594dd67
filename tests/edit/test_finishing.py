import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image, ImageDraw

from bauform import (
    GenerateSettings,
    Settings,
    abstract,
    clean_files,
    flatten_files,
    generate,
    load,
    outline_files,
    refine,
    split,
    to_svg,
)
from bauform.files.bitmaps import png_bytes
from bauform.files.markup import own_style
from support.command import complaint_of, succeeds
from support.drawing import art, error, render, root_of, sheet, sticker_sheet, svg
from support.faces import face, result
from support.strategies import compositions

PLAIN = """<style>.ink{fill:gold;stroke:navy;stroke-width:6}</style><defs><circle id="dot" r="9"/></defs>
<clipPath id="left"><rect width="70" height="128"/></clipPath>
<g transform="rotate(10 64 64)" clip-path="url(#left)"><rect class="ink" x="20" y="20" width="80" height="70"/></g>
<use xlink:href="#dot" x="60" y="60" fill="navy"/><path d="M9 110Q60 60 120 110" fill="none" stroke="red"/>"""


def through(action, markup, folder, *options):
    (source := folder / "in.svg").write_text(markup)
    (outcome,) = action([source], folder / "out.svg", *options)
    assert outcome.error == ""
    return outcome.result


def assert_is_flat(markup, folder):
    flat = through(flatten_files, markup, folder)
    assert error(render(markup), flat) < 4e-4
    fills = [own_style(each, "fill") for each in root_of(flat).xpath("//*[@data-slot]")]
    assert len(fills) == len(set(fills))
    covers = []
    for slot in range(len(fills)):
        for other in (root := root_of(flat)).xpath("//*[@data-slot!=$slot]", slot=slot):
            other.getparent().remove(other)
        covers.append(np.asarray(render(root))[..., 3] / 255)
    assert np.sum(covers, axis=0).max() < 1.2
    return fills


@settings(max_examples=15)
@given(compositions())
def test_any_composition_flattens_to_its_own_look_without_overlaps(tmp_path_factory, composition):
    assert_is_flat(to_svg(composition), tmp_path_factory.mktemp("flat"))


def test_holes_strokes_clips_clones_and_touching_tiles_flatten(tmp_path):
    assert sorted(assert_is_flat(svg(PLAIN), tmp_path)) == ["#000080", "#ff0000", "#ffd700"]
    assert_is_flat(to_svg(result("logo")), tmp_path)
    assert_is_flat(to_svg(generate(GenerateSettings("grid", 2, size="200x200"))), tmp_path)


def test_flatten_keeps_text_and_refuses_what_has_no_one_color(tmp_path):
    assert (
        root_of(through(flatten_files, svg(f"<g>{face()}<text>Hi</text></g>"), tmp_path)).findtext(".//{*}text") == "Hi"
    )
    (source := tmp_path / "glass.svg").write_text(svg('<circle r="9" opacity="0.5"/>'))
    assert "see-through" in complaint_of("flatten", source, "-o", source)
    assert "circle" in source.read_text()


def test_an_outline_has_its_width_in_mm_and_replaces_the_last(tmp_path):
    ring = '<circle cx="20" cy="20" r="15" fill="none" stroke="red" stroke-width="10"/>'
    markup = svg(ring, 40, 40).replace('width="40" height="40"', 'width="40mm" height="40mm"')
    done = through(outline_files, through(outline_files, markup, tmp_path, 1).read_text(), tmp_path, 3)
    assert float(root_of(done).get("width").removesuffix("mm")) == pytest.approx(46, abs=0.05)
    assert len(root_of(done).xpath("//*[@data-role='outline']")) == 1
    assert (np.asarray(render(done))[..., 3] / 255).sum() == pytest.approx(np.pi * 23**2, rel=0.01)
    assert not root_of(through(outline_files, done.read_text(), tmp_path, 0)).xpath("//*[@data-role]")


def test_an_outline_reaches_past_a_frame_that_still_clips_the_art(tmp_path):
    framed = '<clipPath id="c"><rect width="40" height="40"/></clipPath><g data-bauform="1" clip-path="url(#c)">'
    done = through(outline_files, svg(f'{framed}<circle cx="40" cy="20" r="18" fill="red"/></g>', 40, 40), tmp_path, 2)
    assert [render(done).getpixel((x, 25)) for x in (36, 44)] == [(255, 0, 0, 255), (255, 255, 255, 255)]


def test_clean_deletes_only_hidden_originals_that_nothing_else_needs(tmp_path):
    images = "".join(
        f'<image id="{name}" style="display:{"inline" if name == "shown" else "none"}"/>'
        for name in ("done", "shown", "cloned", "other")
    )
    groups = "".join(f'<g data-bauform="1" data-source="#{name}"/>' for name in ("done", "done", "shown", "cloned"))
    root = root_of(through(clean_files, svg(f'{images}{groups}<use xlink:href="#cloned"/>'), tmp_path))
    assert root.xpath("//@id") == ["shown", "cloned", "other"]
    assert root.xpath("//@data-source") == ["#shown", "#cloned"]


@pytest.mark.parametrize("name", ["sheet.png", "sheet.jpg"])
def test_a_sheet_splits_row_by_row(tmp_path, name):
    colors = ["red", "navy", "green", "black", "orange", "purple"]
    whole = sheet([[art("smiley", 90)] * 3] * 2, "white" if name.endswith("jpg") else "#0000", 30)
    for color, (y, x) in zip(colors, itertools.product((75, 195), (75, 195, 315)), strict=True):
        ImageDraw.Draw(whole).circle((x, y), 12, color)
        ImageDraw.Draw(whole).circle((x + 46, y - 46), 4, color)
    whole.convert("RGB" if name.endswith("jpg") else "RGBA").save(tmp_path / name)
    items = [Image.open(each).convert("RGB") for each in split(tmp_path / name, tmp_path / "items")]
    for color, item in zip(colors, items, strict=True):
        middle = item.getpixel((item.width // 2, item.height // 2))
        assert middle == pytest.approx(Image.new("RGB", (1, 1), color).getpixel((0, 0)), abs=25)


def test_the_command_splits_a_sheet_and_says_what_is_none(tmp_path):
    sticker_sheet().save(tmp_path / "sheet.png")
    succeeds("split", tmp_path / "sheet.png", "-o", tmp_path / "items")
    assert sorted(each.name for each in (tmp_path / "items").iterdir()) == ["000.png", "001.png", "002.png"]
    assert "no sheet" in complaint_of("split", tmp_path / "items" / "001.png", "-o", tmp_path / "more")


def test_refine_leaves_the_border_as_it_is(tmp_path):
    plain = svg('<circle cx="64" cy="64" r="40" fill="red"/>')
    (source := tmp_path / "disc.png").write_bytes(png_bytes(render(plain)))
    before = load(through(outline_files, to_svg(abstract(source, Settings(effort="preview"))), tmp_path, 1))
    after = refine(before, source, recolor=True)
    assert after.shapes[0] is before.shapes[0]
    assert after.shapes[1].pose.scale_x == pytest.approx(40, abs=0.2)
