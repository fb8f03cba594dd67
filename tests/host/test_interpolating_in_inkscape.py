import pytest
from PIL import Image

from support.drawing import render, root_of, svg

DOT = '<circle id="{}" cx="{}" cy="20" r="6" fill="{}" data-slot="{}" data-primitive="circle" class="bf1 bf-group-{}"/>'


def dots(name, transform):
    shapes = DOT.format(f"{name}-red", 10, "#f00", 0, name) + DOT.format(f"{name}-blue", 30, "#00f", 1, name)
    return f'<g id="{name}" data-bauform="1" data-frame="40 40" transform="{transform}">{shapes}</g>'


@pytest.fixture
def page(tmp_path):
    guide = '<path id="guide" d="M20 150H380" fill="none" stroke="#888" stroke-width=".1"/>'
    body = dots("a", "") + dots("b", "translate(360)") + guide
    (path := tmp_path / "page.svg").write_text(
        svg(f'<g inkscape:groupmode="layer" transform="translate(0 10)">{body}</g>', 400, 200)
    )
    return path


def test_a_row_lies_between_the_groups_whatever_the_click_order(host, page):
    done = host.apply("interpolate", page, "b,a")
    assert len(root_of(done).xpath("//*[@data-bauform]")) == 7
    assert {render(done).getpixel((10 + 60 * at, 30)) for at in range(7)} == {(255, 0, 0, 255)}


def test_steps_follow_a_path(host, page):
    drawn = render(host.apply("interpolate", page, "guide,a,b", {"mode": "path", "between": 2}))
    assert {drawn.getpixel((30 + 120 * at, 163)) for at in range(4)} == {(0, 0, 255, 255)}


def test_picked_shapes_are_pinned_in_a_blend(host, page):
    done = host.apply("interpolate", page, "a-red,b-blue", {"mode": "blend", "position": 50})
    assert render(done).getpixel((200, 30))[:3] == (0x8C, 0x53, 0xA2)


def test_an_export_stays_in_place_and_overwrites_nothing(host, page):
    movie = page.with_name("movie.gif")
    host.apply("animate", page, "a,b", {"file": movie, "kind": "gif"})
    with Image.open(movie) as opened:
        assert (opened.size, opened.convert("RGB").getpixel((10, 20))) == ((40, 40), (255, 0, 0))
    before = page.read_bytes()
    run = host.bridge(page, ["a", "b"], {"action": "animate", "file": page})
    assert (page.read_bytes(), page.with_name("page-2.svg").exists(), "page-2.svg" in run.stderr) == (
        before,
        True,
        True,
    )


def test_one_group_is_not_enough(host, page):
    run = host.bridge(page, ["a"], {"action": "interpolate"})
    assert (run.stdout, run.stderr.startswith("Select two or more")) == ("", True)
