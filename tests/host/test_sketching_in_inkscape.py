import numpy as np

from support.doodles import group_of, house, sun
from support.drawing import root_of, svg
from support.hand import path, smiley, through
from support.inkscape import by_id


def test_a_drawn_smiley_gets_a_drawn_star_for_eyes(host, tmp_path):
    star = through(*(180 + 64j - 40j * np.exp(4j * np.pi * np.arange(6) / 5)))
    body = f'<g id="face">{"".join(map(path, smiley()))}</g>' + path(star).replace("<path", '<path id="own"')
    (document := tmp_path / "sketch.svg").write_text(svg(body, 256, 128))
    done = host.apply("tidy", host.apply("tidy", document, "own"), "face")
    face = root_of(done).xpath("//*[@data-role='face']/..")[0].get("id")
    done = host.apply("replace", done, f"own,{face}", {"shape": "selection"})
    assert len({each.get("data-part") for each in root_of(done).xpath("//*[@data-role='eye'][not(@r)]")}) == 2


def test_without_strokes_it_says_what_to_draw(host, tmp_path):
    (document := tmp_path / "box.svg").write_text(svg('<rect id="box" width="9" height="9"/>'))
    run = host.bridge(document, ["box"], {"action": "tidy"})
    assert (run.stdout, "pencil" in run.stderr) == ("", True)


def test_each_selected_sketch_is_named(host, tmp_path):
    (document := tmp_path / "two.svg").write_text(svg(group_of(house(), "a") + group_of(sun(), "b", 140), 280, 160))
    done = host.apply("recognize", document, "a,b")
    assert [by_id(done, name).findtext("{*}title").split()[0] for name in "ab"] == ["house", "sun"]
    assert len(root_of(done).findall(".//{*}text")) == 4
