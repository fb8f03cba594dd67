import numpy as np
import pytest

from support.drawing import NAMESPACES, art, over, render, root_of
from support.inkscape import by_id, embedded

PAGES = '<inkscape:page x="0" y="0" width="100" height="140"/><inkscape:page x="110" y="0" width="80" height="80"/>'
SODIPODI = 'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"'


@pytest.fixture
def page_with(tmp_path):
    def write(body="", pages=""):
        head = f'<svg {NAMESPACES} {SODIPODI} width="100mm" height="140mm" viewBox="0 0 100 140">'
        layer = f'<g id="layer" inkscape:groupmode="layer">{body}</g>'
        (path := tmp_path / "page.svg").write_text(
            f"{head}<sodipodi:namedview>{pages}</sodipodi:namedview>{layer}</svg>"
        )
        return path

    return write


def layouts_in(path):
    return root_of(path).xpath("//*[@data-layout]")


def test_each_apply_replaces_the_layout_but_never_an_edited_one(host, page_with):
    first = host.apply("generate", page_with(), "")
    assert np.asarray(render(first))[..., 3].min() == 255
    second = host.apply("generate", first, "", {"seed": 200_000, "title": "Form"})
    third = host.apply("generate", second, "", {"seed": 200_001})
    assert [len(layouts_in(each)) for each in (first, second, third)] == [1, 1, 1]
    edited = host.edit(third, "select-by-selector:.bf-slot-0", "transform-translate:3,3")
    labels = [each.get("data-layout") for each in layouts_in(host.apply("generate", edited, "", {"seed": 9}))]
    assert ['"seed":9,' in each for each in labels] == [False, True]


def test_it_keeps_clear_of_a_headline_and_lies_between_ground_and_art(host, page_with):
    body = '<rect id="ground" width="100" height="140" fill="#0f0"/>'
    body += '<text id="head" x="10" y="30" font-size="20">Form</text>'
    done = host.apply("generate", page_with(body), "head", {"layout": "grid", "seed": 2})
    assert [each.get("id") for each in by_id(done, "layer")] == ["ground", "layout", "head"]
    assert over(render(done), 1)[18:30, 12:45].std(axis=(0, 1)).max() < 0.01


def test_it_fills_the_page_under_the_selection_or_a_frame(host, page_with):
    document = page_with('<circle id="disc" cx="130" cy="20" r="9"/>', PAGES)
    for use, frame in (("clear", 80), ("frame", 18)):
        (layout,) = layouts_in(host.apply("generate", document, "disc", {"use": use}))
        assert [float(each) * 25.4 / 96 for each in layout.get("data-frame").split()] == pytest.approx(
            [frame] * 2, abs=0.05
        )


def test_a_series_gets_a_layer_and_pages(host, page_with):
    done = host.apply("generate", page_with(), "", {"count": 3, "series": "pages", "seed": 4})
    assert len(root_of(done).findall(".//{*}page")) == 4
    assert {each.getparent().get("id") for each in layouts_in(done)} == {"layer-2"}
    assert np.asarray(render(done))[..., 3].max() == 0


def test_more_like_this_keeps_the_picked_shape_and_its_id(host, page_with):
    first = host.apply("generate", page_with(), "", {"layout": "diagonal", "seed": 5})
    disc = next(root_of(first).iter("{*}circle"))
    varied = host.apply("generate", first, disc.get("id"), {"use": "vary"})
    assert len(layouts_in(varied)) == 1
    assert float(by_id(varied, disc.get("id")).get("cx")) == pytest.approx(float(disc.get("cx")), abs=0.01)


def test_a_mosaic_and_a_repeat(host, page_with):
    image = f'<image id="boat" x="-90" width="80" height="80" xlink:href="{embedded(art("boat"))}"/>'
    assert len(layouts_in(host.apply("generate", page_with(image), "boat", {"layout": "mosaic"}))[0]) > 50
    twice = host.apply("generate", page_with(), "", {"layout": "repeat"}, ["org.bauform.generate.noprefs"])
    assert len(root_of(twice).findall(".//{*}pattern")) == 1
