import pytest
from lxml import etree

from bauform import load, save
from support.command import bauform, complaint_of, succeeds
from support.drawing import art, render, root_of, svg
from support.faces import face, result, with_role


def eyes_in(path):
    return root_of(path).findall(".//*[@data-role='eye']")


def kinds_of_eyes(path):
    return [each.get("data-primitive") for each in eyes_in(path)]


@pytest.fixture
def smiley(tmp_path):
    save(result("smiley"), path := tmp_path / "smiley.svg")
    return path


def test_a_set_is_abstracted_and_gets_star_eyes_while_the_rest_is_named(tmp_path):
    (pictures := tmp_path / "in").mkdir()
    for name in ("smiley", "owl", "boat"):
        art(name).save(pictures / f"{name}.png")
    succeeds("abstract", pictures, "-o", tmp_path / "set", "--as-set", "--palette", 4, "--time-limit", 600)
    smiley, owl, boat = (load(tmp_path / "set" / f"{name}.svg") for name in ("smiley", "owl", "boat"))
    assert smiley.set_name == owl.set_name != ""
    assert {each.tags.slot for each in with_role(smiley, "eye")} <= {each.tags.slot for each in with_role(owl, "eye")}
    assert len({shape.paint for each in (smiley, owl, boat) for shape in each.shapes}) <= 4
    line = complaint_of("replace", tmp_path / "set", "-o", tmp_path / "stars", "--role", "eye", "--with", "star")
    assert ("boat.svg" in line, "owl" in line) == (True, False)
    assert [kinds_of_eyes(each) for each in sorted((tmp_path / "stars").iterdir())] == [["star", "star"]] * 2


def test_everything_else_survives_unchanged(smiley, tmp_path):
    extra = (
        '<!-- note --><text x="4" y="9" style="font:3px serif">a &amp; b</text><rect id="frame" width="9" height="9"/>'
    )
    smiley.write_text(smiley.read_text().replace("</svg>", f"{extra}</svg>"))
    succeeds("replace", smiley, "-o", out := tmp_path / "out.svg")

    def rest(path):
        root = root_of(path)
        for eye in root.findall(".//*[@data-role='eye']"):
            eye.getparent().remove(eye)
        return etree.tostring(root)

    assert (kinds_of_eyes(out), rest(out)) == (["star", "star"], rest(smiley))


def test_no_match_changes_nothing(smiley, tmp_path):
    line = complaint_of("replace", smiley, "-o", tmp_path / "out.svg", "--role", "ear")
    assert all(word in line for word in ("smiley.svg", "eye", "mouth"))
    assert not (tmp_path / "out.svg").exists()
    for options, cause in (
        (("--with", "strar"), "did you mean star"),
        (("--id", "gone"), "gone"),
        (("--size", 0), "size"),
    ):
        assert cause in complaint_of("replace", smiley, "-o", tmp_path / "out.svg", *options)
    assert "overwrite" in complaint_of("replace", tmp_path, "-o", tmp_path)


def test_plain_art_with_a_style_sheet(tmp_path):
    body = face().replace('fill="#f7c531"', 'class="st0"').replace('fill="#432"', 'class="st1"')
    (plain := tmp_path / "plain.svg").write_text(svg(f"<style>.st0{{fill:#f7c531}} .st1{{fill:#00f}}</style>{body}"))
    succeeds("replace", plain, "-o", out := tmp_path / "out.svg", "--with", "heart")
    assert kinds_of_eyes(out) == ["heart", "heart"]
    assert render(out).getpixel((84, 52)) == (0, 0, 255, 255)
    succeeds("recolor", plain, "-o", out, "--palette", "black,white")
    assert [render(out).getpixel(at)[:3] for at in ((64, 30), (84, 52))] == [(255, 255, 255), (0, 0, 0)]


def test_a_correction_and_its_overlay(tmp_path):
    (plain := tmp_path / "plain.svg").write_text(
        svg('<rect width="99" height="99" fill="tan"/><circle id="a" cx="20" cy="30" r="8"/>')
    )
    assert bauform("replace", plain, "-o", tmp_path / "no.svg").returncode == 1
    succeeds("tag", plain, "-o", plain, "--id", "a", "--role", "eye", "--overlay", "show")
    assert [each.text for each in root_of(plain).iter("{*}text")] == ["1 eye", "0"]
    succeeds("replace", plain, "-o", plain)
    succeeds("tag", plain, "-o", plain, "--role", "keep", "--overlay", "remove")
    assert [(each.get("id"), each.get("data-part")) for each in eyes_in(plain)] == [("a", "left-eye")]
    assert (kinds_of_eyes(plain), root_of(plain).find(".//{*}text")) == (["star"], None)
