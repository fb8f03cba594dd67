import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bauform import InterpolateSettings, animate, save
from support.command import complaint_of, succeeds
from support.drawing import error, errors, render, root_of, svg
from support.faces import result
from support.scenes import DISC, PAIRS, SQUARE


def keys_in(folder, *drawings):
    paths = [folder / f"{name}.svg" for name in "abc"[: len(drawings)]]
    for path, drawing in zip(paths, drawings, strict=True):
        path.write_text(drawing)
    return paths


@pytest.fixture
def keys(tmp_path):
    return keys_in(tmp_path, svg(DISC), svg(SQUARE, 256, 128))


def test_a_folder_gets_tagged_frames_whose_view_blends(keys, tmp_path):
    succeeds("interpolate", *keys, "-o", tmp_path / "out", "--steps", 3)
    frames = sorted((tmp_path / "out").iterdir())
    assert [each.name for each in frames] == ["000.svg", "001.svg", "002.svg"]
    assert [root_of(each).get("viewBox") for each in frames] == ["0 0 128 128", "0 0 192 128", "0 0 256 128"]
    assert all(root_of(each).xpath("//*[@data-bauform]/*[@data-slot='0']") for each in frames)


@pytest.mark.parametrize("suffix", [".gif", ".webp"])
def test_a_movie_has_its_frames_times_and_transparency(tmp_path, suffix):
    keys, movie = keys_in(tmp_path, svg(DISC), svg(SQUARE)), tmp_path / f"movie{suffix}"
    succeeds("interpolate", *keys, "-o", movie, "--steps", 5, "--fps", 10, "--size", 64, "--ping-pong", "--hold", 0.3)
    with Image.open(movie) as opened:
        frames = [(each.convert("RGBA"), each.info["duration"]) for each in ImageSequence.Iterator(opened)]
    assert [delay for _, delay in frames] == [400, 100, 100, 100] * 2
    assert frames[0][0].getpixel((26, 26)) == (0xDD, 0x22, 0x22, 255)
    assert error(frames[4][0], keys[1]) < 2e-3


def test_png_frames_and_one_blend(keys, tmp_path):
    succeeds("interpolate", *keys, "-o", tmp_path / "out", "--steps", 3, "--format", "png")
    assert {Image.open(each).size for each in (tmp_path / "out").iterdir()} == {(256, 256)}
    succeeds("interpolate", *keys, "-o", tmp_path / "one.svg", "--at", 0.5)
    assert root_of(tmp_path / "one.svg").xpath("//@data-primitive") == ["rounded-rectangle"]


@pytest.mark.parametrize("names", [list(PAIRS)[:3], list(PAIRS)[3:6], list(PAIRS)[6:]])
def test_a_browser_plays_what_the_frames_show(play, tmp_path, names):
    keys = [tmp_path / "logo.svg"]
    save(result("logo"), keys[0])
    for at, drawing in enumerate(each for name in names for each in PAIRS[name]):
        keys.append(tmp_path / f"{at}.svg")
        keys[-1].write_text(drawing)
    settings = InterpolateSettings(steps=3 * len(keys) - 2, easing="ease-in-out", loop=False)
    frames = animate(keys, tmp_path / "frames", settings)
    (animation,) = animate(keys, tmp_path / "animation.svg", settings)
    assert not re.search("<script|href", animation.read_text())
    for frame, played in zip(frames, play(animation, np.linspace(0, 2, len(frames)), 128), strict=True):
        assert errors(render(frame, (128, 128)), played)[0] < 4e-4, frame.name


@pytest.mark.parametrize(
    ("second", "output", "options", "cause"),
    [
        ("<svg", "out", [], "b.svg: is not well-formed"),
        (svg(""), "out", [], "b.svg: holds no shapes"),
        (svg('<image href="a.png"/>'), "out", [], "b.svg: holds"),
        (svg(DISC), "out", ["--steps", 1], "steps must be"),
        (svg(DISC), "out", ["--steps", 10**9], "steps must be"),
        (svg(DISC), "out.mp4", [], "need a folder"),
        (svg(DISC), "out.gif", ["--size", 8000], "megapixels"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, second, output, options, cause):
    keys = keys_in(tmp_path, svg(DISC), second)
    assert cause in complaint_of("interpolate", *keys, "-o", tmp_path / output, *options)
    assert not (tmp_path / output).exists()


def test_frames_do_not_overwrite_an_input(keys, tmp_path):
    first = keys[0].rename(tmp_path / "001.svg")
    assert "is an input" in complaint_of("interpolate", first, keys[1], "-o", tmp_path)
    assert first.read_text() == svg(DISC)
