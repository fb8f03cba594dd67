"""Pen strokes from SVG and from Quick, Draw! ndjson."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bauform.errors import BauformError
from bauform.files.artworks import shapes_in
from bauform.files.document import Document
from bauform.files.markup import INKSCAPE, SODIPODI, Element, name_of
from bauform.files.paints import read_paint, read_stroke
from bauform.files.paths import lines_of, start_points
from bauform.files.reader import data_of, is_filled
from bauform.files.storage import read_file
from bauform.files.tags import read_tag
from bauform.shapes.curves import Points, area, flatten
from bauform.shapes.paint import CLEAR, Color, Stroke
from bauform.sketch.pen import PenStroke, length_of, spine_of

_STEPS = 6
PENCIL = Stroke(Color(0, 0, 0), 3.0, "round", "round")


class Sketch(NamedTuple):
    name: str
    strokes: list[PenStroke]


def is_freehand(element: Element) -> bool:
    is_native = element.get(f"{SODIPODI}type") or read_tag(element, "primitive")
    return name_of(element) in ("path", "polyline", "line") and not is_native


def pens_from(strokes: Sequence[ArrayLike]) -> list[PenStroke]:
    """Each stroke is a list of (x, y)."""
    arrays = [np.array(each, float).reshape(-1, 2) for each in strokes if np.size(each)]
    if not all(np.isfinite(each).all() for each in arrays):
        raise BauformError("The sketch has a point that is no finite number.")
    return [PenStroke(each @ [1, 1j], PENCIL) for each in arrays]


def pen_strokes_in(element: Element, document: Document) -> list[PenStroke]:
    return [stroke for shape in shapes_in(element) for stroke in pen_strokes_of(shape, document)]


def pen_strokes_of(element: Element, document: Document) -> list[PenStroke]:
    """In the page's px. There are none in an empty path, or in filled art that no pen left."""
    to_page, data = document.to_page(element), data_of(element)
    contours, is_open = lines_of(data)
    lines = [
        flatten(each, _STEPS)[: (len(each) - 1) * _STEPS + 1] if is_open else _looped(flatten(each, _STEPS))
        for each in contours
    ]
    box = contours or [np.zeros((1, 3), complex)]
    fill = read_paint(element, "fill", box, to_page, document) if is_filled(element) else CLEAR
    if not to_page.determinant:
        return []
    if style := read_stroke(element, box, to_page, document):
        lines = lines or [np.array([each]) for each in start_points(data)]
        return [PenStroke(to_page.points(each), style, fill, element) for each in lines]
    # The pressure pencil and the calligraphy pen write the outline of their stroke.
    spines = [spine_of(to_page.points(each)) for each in lines if fill != CLEAR]
    if skeleton := element.get(f"{INKSCAPE}original-d"):
        widths = [each[1] for each in spines if each] or [_width_of(lines) * abs(to_page.across)]
        spines = [(to_page.points(flatten(each, _STEPS)[: 1 - _STEPS]), widths[0]) for each in lines_of(skeleton)[0]]
    if not all(spines):
        return []
    return [PenStroke(each[0], PENCIL._replace(paint=fill, width=each[1]), CLEAR, element) for each in spines if each]


def _looped(points: Points) -> Points:
    return np.append(points, points[0])


def _width_of(outlines: list[Points]) -> float:
    return 2 * abs(sum(map(area, outlines))) / max(sum(length_of(_looped(each)) for each in outlines), 1e-9)


def is_ndjson(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".ndjson"


def read_ndjson(path: Path) -> Iterator[Sketch]:
    if not (content := read_file(path)).strip():
        raise BauformError(f"{path}: holds no drawings.")
    for number, line in enumerate(content.splitlines(), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            lines = [np.array(xs, float) + 1j * np.array(ys, float) for xs, ys, *_ in entry["drawing"]]
            if not all(each.ndim == 1 and np.isfinite(each).all() for each in lines):
                raise ValueError("not numbers")
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise BauformError(
                f"{path}: line {number} is not JSON with a drawing of strokes, each [[x...], [y...]]."
            ) from error
        yield Sketch(str(entry.get("word", path.stem)), [PenStroke(each, PENCIL) for each in lines if len(each)])
