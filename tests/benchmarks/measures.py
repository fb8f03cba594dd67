"""How results are scored, timed and shown."""

import subprocess
import sys
from typing import NamedTuple

import numpy as np
from PIL import Image

from bauform import Color, Composition, Shape
from bauform.files.paths import contours_of
from bauform.files.reader import SHAPE_ELEMENTS, data_of
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import CIRCLE, RECTANGLE, SEMICIRCLE, TRIANGLE
from bauform.shapes.shape import Tags
from support.drawing import errors, outlines, render, root_of, sheet

BAUFORM = (sys.executable, "-m", "bauform")
_METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost_of(*command, **options):
    """Of a process and the children that it waits for; memory is that of the largest."""
    # A child's peak memory starts at its parent's, so a small process stands between.
    meter = [sys.executable, "-S", "-c", _METER, *map(str, command)]
    return Cost(*map(float, subprocess.run(meter, stdout=subprocess.PIPE, check=True, **options).stdout.split()))


def pictures_in(folder):
    return sorted(folder.glob("*.png"))


def scattered(count, seed):
    """Shapes of the four elementary kinds, strewn over a square of 256."""
    random, size = np.random.default_rng(seed), 130 / np.sqrt(count)
    shapes = [
        Shape(
            (TRIANGLE, RECTANGLE, CIRCLE, SEMICIRCLE)[at % 4],
            Pose(
                *random.uniform(20, 236, 2).tolist(),
                random.uniform(0, 6.3),
                *(size * random.uniform(0.4, 1, 2)).tolist(),
            ),
            paint=Color(*random.random(3).tolist()),
            tags=Tags(at),
        )
        for at in range(count)
    ]
    return Composition(256, 256, tuple(shapes), Color(1, 1, 1))


def mean_errors(pictures, results):
    """Over white and over black."""
    return np.mean([errors(Image.open(each), results / f"{each.stem}.svg") for each in pictures], axis=0)


def painted(root):
    found = root.xpath("//*[not(ancestor::*[local-name()='defs'])][not(@data-role='background')]")
    return [each for each in found if each.tag.rpartition("}")[2] in SHAPE_ELEMENTS]


def node_count(path):
    return sum(len(contour) for each in painted(root_of(path)) for contour in contours_of(data_of(each)))


def _silhouettes(path):
    """Each shape's kind and whole coverage, hidden parts included."""
    for index in range(len(painted(root_of(path)))):
        root = root_of(path)
        kept = painted(root)[index]
        for other in (*painted(root), *root.xpath("//*[@data-role='background']")):
            if other is not kept:
                other.getparent().remove(other)
        yield kept.get("data-primitive") or kept.get("class"), np.asarray(render(root, samples=1))[..., 3] / 255


def share_recovered(truth, result):
    """Of the true shapes, those found with the right kind and an intersection over union of 0.95."""
    found = list(_silhouettes(result))
    return np.mean(
        [
            any(kind == ours and np.minimum(a, b).sum() >= 0.95 * np.maximum(a, b).sum() for ours, b in found)
            for kind, a in _silhouettes(truth)
            if "background" not in (kind or "background")
        ]
    )


def contact_sheet(pictures, results, path, side=160, columns=4):
    """Each input, its result, and the result's construction."""
    cells = []
    for each in pictures:
        image, result = Image.open(each).convert("RGBA"), results / f"{each.stem}.svg"
        size = tuple(round(length * side / max(image.size)) for length in image.size)
        cells += [image.resize(size), render(result, size), outlines(result, size)]
    sheet([cells[at : at + 3 * columns] for at in range(0, len(cells), 3 * columns)], gap=4).save(path)


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*cells):
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
