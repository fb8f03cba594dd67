"""SVG as other programs write it, and input past the limits."""

import gzip
import resource
import signal
import subprocess
import sys

import pytest
from PIL import Image

from bauform import InterpolateSettings, ReplaceSettings, interpolate
from bauform.actions.recoloring import recolor_files
from bauform.actions.replacing import replace_files
from support.command import bauform
from support.drawing import art, error, render, root_of, svg
from support.faces import DOT, HEAD, SMILE, face

EYE = '<symbol id="eye" viewBox="-7 -10 14 20"><ellipse class="st1" rx="7" ry="10"/></symbol>'
UNPAINTED = face().replace(' fill="#432"', "")
FACES = {
    "cloned eye": svg(HEAD + DOT.replace("<ellipse", '<ellipse id="eye"') + '<use xlink:href="#eye" x="40"/>' + SMILE),
    "symbols and classes": svg(
        f"<style>.st1{{fill:#432}}</style>{EYE}{HEAD}{SMILE}"
        + "".join(f'<use href="#eye" width="14" height="20" transform="translate({x} 42)"/>' for x in (37, 77))
    ),
    "inherited paint in a clipped frame": svg(
        f'<g clip-path="url(#frame)" fill="#432">{UNPAINTED}</g>'
        '<defs><clipPath id="frame"><rect width="128" height="128" fill="white"/></clipPath></defs>'
    ).replace("<svg ", '<svg fill="none" '),
    "nested transforms in inches": svg(
        f'<g transform="scale(2)"><g transform="matrix(.5 0 0 .5 0 0)">{face()}</g></g>'
    ).replace('width="128" height="128"', 'width="2in" height="2in"'),
}


def starry(markup, path):
    path.write_bytes(gzip.compress(markup.encode()) if path.suffix == ".svgz" else markup.encode())
    (outcome,) = replace_files([path], path.with_stem("out"), ReplaceSettings())
    return gzip.decompress(outcome.result.read_bytes()) if path.suffix == ".svgz" else outcome.result.read_bytes()


@pytest.mark.parametrize("name", FACES)
def test_every_spelling_of_a_face_edits_and_morphs_alike(tmp_path, name):
    expected = render(starry(svg(face()), plain := tmp_path / "plain.svg"))
    assert error(expected, starry(FACES[name], other := tmp_path / "other.svgz")) < 1e-5
    assert error(render(plain), interpolate([other, plain], InterpolateSettings(at=0.5))[0]) < 1e-4


def test_a_clone_stays_one_if_it_changes_with_its_original(tmp_path):
    (path := tmp_path / "face.svg").write_text(FACES["cloned eye"])
    list(recolor_files([path], path, "riso", 0))
    assert len(root_of(path).findall("{*}use")) == 1
    assert "#432" not in path.read_text()


def capped(limit, size):
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(limit, (size, size))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return apply


def doubling(line, count):
    return "".join(line.format(at + 1, at) for at in range(count))


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        (svg("<g>" * 900 + HEAD + "</g>" * 900), "200 deep"),
        (svg('<g id="g"><use href="#g"/><circle r="3"/></g>'), "contain themselves"),
        (
            svg('<circle id="0" r="1"/>' + doubling('<g id="{0}"><use href="#{1}"/><use href="#{1}"/></g>', 19)),
            "clones",
        ),
        (
            '<!DOCTYPE svg [<!ENTITY e0 "ha">'
            + doubling('<!ENTITY e{0} "&e{1};&e{1};">', 40)
            + "]>"
            + svg("<desc>&e40;</desc>"),
            "well-formed",
        ),
        (None, "500 MB"),
    ],
    ids=["nesting", "cycle", "clones", "entities", "size"],
)
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, markup, cause):
    with (path := tmp_path / "big.svg").open("w") as file:
        file.write(markup) if markup else file.truncate(3 * 10**9)
    run = bauform("recolor", path, "-o", tmp_path / "out.svg", preexec_fn=capped(resource.RLIMIT_DATA, 10**9))
    (line,) = run.stderr.splitlines()
    assert (cause in line, "big.svg" in line) == (True, True)


def test_fifty_megapixels_and_one_pixel_are_abstracted(tmp_path):
    art("logo").resize((7072, 7072), Image.Resampling.NEAREST).save(tmp_path / "huge.png", compress_level=1)
    Image.new("RGB", (1, 1), "red").save(tmp_path / "小さい.PNG")
    assert bauform("abstract", tmp_path, "-o", tmp_path / "out", "--effort", "preview").returncode == 0
    assert root_of(tmp_path / "out" / "huge.svg").get("viewBox") == "0 0 7072 7072"
    assert render(tmp_path / "out" / "小さい.svg").getpixel((0, 0)) == (255, 0, 0, 255)


def test_a_full_disk_leaves_the_old_file(tmp_path):
    (path := tmp_path / "face.svg").write_text(svg(face()))
    run = bauform("replace", path, "-o", path, preexec_fn=capped(resource.RLIMIT_FSIZE, 300))
    assert "cannot be written" in run.stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == [svg(face())]


def test_ctrl_c_keeps_finished_results_whole_and_the_rest_can_follow(tmp_path):
    for at in range(12):
        art("fox", 64 + at).save(tmp_path / f"{at:02}.png")
    arguments = ["abstract", tmp_path, "-o", out := tmp_path / "out", "--effort", "preview", "--jobs", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-m", "bauform", *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    finished = [root_of(each) for each in out.iterdir()]
    assert 0 < len(finished) < 12
    assert len(bauform(*arguments, "--skip-done").stdout.splitlines()) == 12 - len(finished)
