"""Bauform beside `primitive`, which must be on PATH, and vtracer. Each runs on one core, start-up included."""

import shutil
import sys

import numpy as np
import vtracer
from PIL import Image

from benchmarks.measures import BAUFORM, cost_of, mean_errors, node_count, pictures_in, print_head, print_row
from support.drawing import errors, over, root_of

RACES = {
    "preview": (("icons", "faces", "bauhaus"), 10, "preview"),
    "photos": (("photos",), 100, "normal"),
}


def _abstract(pictures, results, *options):
    results.mkdir(exist_ok=True)
    return cost_of(*BAUFORM, "abstract", *pictures, "-o", results, "--jobs", 1, *options)


def _primitive(picture, results, shapes, is_photo):
    """It knows no transparency, so it gets the picture over white; art gets its ground and opaque shapes."""
    results.mkdir(exist_ok=True)
    pixels = (over(Image.open(picture), 1) * 255).round().astype(np.uint8)
    Image.fromarray(pixels).save(flat := results / picture.name)
    ground = bytes(np.median(np.vstack((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])), axis=0).astype(np.uint8))
    paint = ("-a", 0) if is_photo else ("-a", 255, "-bg", ground.hex())
    result = results / f"{picture.stem}.svg"
    options = ("-n", shapes, "-m", 0, "-r", 256, "-s", max(pixels.shape), "-j", 1, *paint)
    return cost_of("primitive", "-i", flat, "-o", result, *options), _error_over_white(picture, result)


def _error_over_white(picture, result):
    """For peers, which write no viewBox."""
    root = root_of(result)
    root.set("viewBox", f"0 0 {root.get('width')} {root.get('height')}")
    return errors(Image.open(picture), root)[0]


def run(data, out, wanted):
    if not shutil.which("primitive"):
        sys.exit("Put fogleman/primitive on PATH.")
    cost_of(*BAUFORM, "doctor")
    print_head("race", "pictures", "CPU s", "primitive", "ratio", "MSE", "primitive", "ratio", "MB", "primitive")
    for row, (sets, shapes, effort) in RACES.items():
        if not wanted(row):
            continue
        pictures = [each for name in sets for each in pictures_in(data / name)]
        ours = _abstract(pictures, out / row, "--shapes", shapes, "--style", "affine", "--effort", effort)
        costs, misses = zip(
            *(_primitive(each, out / "peer", shapes, row == "photos") for each in pictures), strict=True
        )
        cpu, miss, our_miss = sum(each.cpu for each in costs), np.mean(misses), mean_errors(pictures, out / row)[0]
        print_row(
            *(row, len(pictures), f"{ours.cpu:.1f}", f"{cpu:.1f}", f"{cpu / ours.cpu:.1f}"),
            *(f"{our_miss:.5f}", f"{miss:.5f}", f"{miss / our_miss:.1f}"),
            *(f"{ours.megabytes:.0f}", f"{max(each.megabytes for each in costs):.0f}"),
        )
    print_head("set", "MSE", "vtracer", "nodes", "vtracer")
    for name in ("icons", "colour-icons", "faces", "bauhaus") if wanted("vtracer") else ():
        pictures, ours, traced = pictures_in(data / name), out / name, out / f"{name}-traced"
        _abstract(pictures, ours)
        traced.mkdir(exist_ok=True)
        for each in pictures:
            vtracer.convert_image_to_svg_py(str(each), str(traced / f"{each.stem}.svg"))
        miss = np.mean([_error_over_white(each, traced / f"{each.stem}.svg") for each in pictures])
        nodes = (np.mean([node_count(folder / f"{each.stem}.svg") for each in pictures]) for folder in (ours, traced))
        print_row(name, f"{mean_errors(pictures, ours)[0]:.5f}", f"{miss:.5f}", *(f"{each:.0f}" for each in nodes))
