"""Each action in Inkscape, as a command and in a warm process: at the usual size, at ten times it, and in a crowd."""

import contextlib
import io
import time

from PIL import Image

from bauform import Settings, abstract, save
from bauform.cli.command import app
from benchmarks.clicks import document_of, groups_in, seconds_for
from benchmarks.measures import BAUFORM, cost_of, pictures_in, print_head, print_row, scattered
from support.doodles import group_of
from support.drawing import art, photograph, sheet, svg
from support.hand import smiley
from support.inkscape import Host, embedded


def _cases(data, out, count):
    """Each is the action, the document, the selection, the dialog's controls and the command's arguments."""
    (out := out / str(count)).mkdir(exist_ok=True)
    ids, result = ",".join(f"p{at}" for at in range(count)), out / "result.svg"
    paths = pictures_in(data / "faces")[1::2][:count]
    pictures = document_of(list(map(Image.open, paths)), out / "pictures.svg")
    for effort in ("preview", "normal"):
        arguments = [*paths, "-o", out / "results" if count > 1 else result, "--effort", effort]
        yield f"Abstract a face, {effort}", "abstract", pictures, ids, {"effort": effort}, arguments
    faces = groups_in(out / "faces.svg", *[abstract(art("owl"), Settings.of("face"))] * count)
    faces.write_text(
        faces.read_text()
        .replace('data-bauform="1"', 'data-bauform="1" data-source="#old"')
        .replace("</svg>", f'<image id="old" style="display:none" href="{embedded(art("owl"))}"/></svg>')
    )
    for action in ("replace", "recolor", "tag", "outline", "flatten", "clean"):
        yield f"{action.title()}, a face", action, faces, ids, {}, [faces, "-o", result]
    keys = {out / f"{seed}.svg": scattered(20 * count, seed) for seed in (1, 2)}
    for path, key in keys.items():
        save(key, path)
    pair = groups_in(out / "keys.svg", *keys.values())
    yield (
        "Interpolate, 30 frames of 20 shapes",
        "interpolate",
        pair,
        "p0,p1",
        {"between": 30},
        [*keys, "-o", out / "frames", "--steps", 30],
    )
    (empty := out / "empty.svg").write_text(svg("", 794, 1123))
    yield "Generate a layout", "generate", empty, "", {"count": count}, ["-o", result, "--count", count]
    (drawn := out / "drawn.svg").write_text(svg("".join(group_of(smiley(), f"p{at}", 150 * at) for at in range(count))))
    yield "Tidy a sketch", "tidy", drawn, ids, {}, [drawn, "-o", result]
    yield "Recognize a sketch", "recognize", drawn, ids, {}, [drawn]
    (stickers := sheet([[art("fox")] * 4] * count, "white", 30)).save(out / "sheet.png")
    yield (
        "Split 4 stickers",
        "split",
        document_of([stickers], out / "sheet.svg"),
        "p0",
        {},
        [out / "sheet.png", "-o", out / "items"],
    )


def _warm_seconds(arguments):
    with contextlib.redirect_stdout(io.StringIO()):
        for _ in range(2):
            started = time.perf_counter()
            app(list(map(str, arguments)), standalone_mode=False)
    return time.perf_counter() - started


def run(data, out, wanted):
    host = Host(out / "profile")
    assert host.install().returncode == 0
    photo = embedded(photograph(4000, 3000), "JPEG", quality=90)
    crowd = "".join(f'<path d="M{at % 100 * 9} {at // 100 * 9}h5v5z" fill="#888"/>' for at in range(10_000))
    crowd = (
        f'<g transform="translate(0 1200)">{crowd}'
        + f'<image width="400" height="300" href="{photo}"/>' * 2
        + "</g></svg>"
    )
    print_head("seconds", "Inkscape", "10 times", "in a crowd", "command", "10 times", "library", "10 times")
    for usual, large in zip(_cases(data, out, 1), _cases(data, out, 10), strict=True):
        if wanted(usual[0]):
            (crowded := out / "crowded.svg").write_text(usual[2].read_text().replace("</svg>", crowd))
            clicks = [seconds_for(host, *each[1:5]) for each in (usual, large, (*usual[:2], crowded, *usual[3:]))]
            commands = [cost_of(*BAUFORM, each[1], *each[5]).wall for each in (usual, large)]
            calls = [_warm_seconds([each[1], *each[5]]) for each in (usual, large)]
            print_row(usual[0], *(f"{each:.2f}" for each in (*clicks, *commands, *calls)))
