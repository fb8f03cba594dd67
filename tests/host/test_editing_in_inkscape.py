import pytest

from bauform import save
from bauform.files.tags import read_tag
from support.drawing import art, render, root_of, svg
from support.faces import result
from support.inkscape import embedded

EYES = "select-clear;select-by-selector:.bf-role-eye"
LEFT_EYE = "select-clear;select-by-selector:.bf-part-left-eye"


@pytest.fixture
def smiley(tmp_path):
    save(result("smiley"), path := tmp_path / "smiley.svg")
    path.write_text(path.read_text().replace("<g ", '<g id="face" ', 1).replace("<circle ", '<circle id="skin" '))
    return path


def eyes_in(path):
    return [each for each in root_of(path).iterfind(".//*[@class]") if read_tag(each, "role") == "eye"]


def kinds_of_eyes(path):
    return [read_tag(each, "primitive") for each in eyes_in(path)]


def test_a_sticker_set_gets_star_eyes_with_the_defaults(host, tmp_path):
    images = (
        f'<image id="{name}" x="{256 * at}" xlink:href="{embedded(art(name))}"/>'
        for at, name in enumerate(("owl", "fox"))
    )
    (document := tmp_path / "set.svg").write_text(svg("".join(images), 512, 256))
    done = host.apply("abstract", document, "owl,fox", {"time-limit": 100}, ["org.bauform.replace.noprefs"])
    assert kinds_of_eyes(done) == ["star"] * 4
    assert len({each.get("data-slot") for each in eyes_in(done)}) == 2
    assert len(set(root_of(done).xpath("//@data-set"))) == 1


@pytest.mark.parametrize(
    ("edit", "stars"),
    [
        (f"{EYES};object-to-path;export-plain-svg", [(90, 100), (166, 100)]),
        ("select-by-id:face;transform-translate:10,5;selection-ungroup", [(100, 105), (176, 105)]),
        (f"{LEFT_EYE};duplicate;transform-translate:38,-50", [(90, 100), (128, 50), (166, 100)]),
    ],
)
def test_hand_edits_are_respected(host, smiley, edit, stars):
    edited = host.edit(smiley, EYES, "object-set-property:fill,#0000ff", "select-clear", edit)
    done = host.apply("replace", edited, "skin")
    assert kinds_of_eyes(done) == ["star"] * len(stars)
    drawn = render(done)
    for x, y in stars:
        assert [drawn.getpixel((x, y + down))[:3] for down in (0, 17)] == [(0, 0, 255), (0xF7, 0xC5, 0x31)]


def test_the_designers_own_shape_and_swatches(host, smiley):
    own = '<path id="own" d="M0 0H20L10 30Z" fill="#ff0000"/><rect id="ink" width="9" height="9" fill="#ffffff"/>'
    smiley.write_text(smiley.read_text().replace("<g ", f"{own}<g ", 1))
    for order in ("own,face", "face,own"):
        assert kinds_of_eyes(host.apply("replace", smiley, order, {"shape": "selection"})) == ["custom"] * 2
    done = render(host.apply("recolor", smiley, "face,own,ink", {"palette": "swatches"}))
    assert [done.getpixel(at)[:3] for at in ((128, 60), (90, 100))] == [(255, 255, 255), (255, 0, 0)]


def test_tag_gives_a_role_and_shows_it(host, smiley):
    done = host.apply("tag", smiley, "skin", {"role": "nose", "overlay": "show"})
    assert "0 nose" in [each.text for each in root_of(done).iter("{*}text")]


def test_in_a_set_the_rest_is_named_in_one_message(host, smiley):
    smiley.write_text(smiley.read_text().replace("</svg>", '<g id="box"><rect width="9" height="9"/></g></svg>'))
    run = host.bridge(smiley, ["face", "box"], {"action": "replace"})
    assert (run.stderr.strip(), kinds_of_eyes(run.stdout)) == ("No eye in 'box'.", ["star", "star"])
    run = host.bridge(smiley, ["face"], {"action": "replace", "target": "ear"})
    assert ("mouth" in run.stderr, run.stdout) == (True, "")
