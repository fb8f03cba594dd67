"""Tidy: on strokes, in a document, and on files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from bauform.actions.editing import edit_files
from bauform.actions.planning import Outcome, numbered_files
from bauform.errors import BauformError
from bauform.files.artworks import shapes_in
from bauform.files.document import Document, references_in
from bauform.files.markup import Element, matrix_text, own_style, remove_with_empty_groups, set_style, title_of
from bauform.files.results import label_result, sheet_of
from bauform.files.sketches import is_freehand, is_ndjson, pen_strokes_of, pens_from, read_ndjson
from bauform.files.writer import new_group, write_composition
from bauform.shapes.curves import box_around
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition
from bauform.sketch.figures import Figure
from bauform.sketch.pen import PenStroke
from bauform.sketch.tidying import tidied

MOST_STROKES = 1000
_EFFECTS = ("marker-start", "marker-end", "filter", "mix-blend-mode")


def tidy(strokes: Sequence[ArrayLike]) -> Composition:
    """Each stroke is a list of (x, y). The shapes lie where the strokes did."""
    pens = pens_from(strokes)
    return _framed(_figures_of(pens, "The sketch"), pens, 0)


def _figures_of(strokes: Sequence[PenStroke], name: str) -> list[Figure]:
    if len(strokes) > MOST_STROKES:
        raise BauformError(f"{name} has {len(strokes)} strokes; Tidy takes up to {MOST_STROKES} at a time.")
    if not (figures := tidied(strokes) if strokes else []):
        raise BauformError(f"{name} holds no strokes to tidy; draw some with the pencil.")
    return figures


def _box_of(strokes: Sequence[PenStroke]) -> tuple[complex, complex]:
    low, high = box_around(np.concatenate([each.points for each in strokes]))
    margin = (0.06 * abs(high - low) + max(each.style.width for each in strokes)) * (1 + 1j)
    return low - margin, high + margin


def _framed(figures: Sequence[Figure], strokes: Sequence[PenStroke], corner: complex) -> Composition:
    size = _box_of(strokes)[1] - corner
    return Composition(size.real, size.imag, tuple(each.shape for each in figures)).transformed(Affine(origin=-corner))


def tidy_elements(document: Document, selected: Sequence[Element], name: str) -> list[str]:
    """Puts one group in the place of the strokes. Returns the names of the paths that it left alone."""
    chosen = {shape for each in selected for shape in shapes_in(each) if is_freehand(shape)}
    # A path that a clone or a text depends on must stay.
    linked = {reference for _, _, reference in references_in(document.root)}
    paths = {
        each: [] if each.get("id") in linked else pen_strokes_of(each, document)
        for each in document.root.iter()
        if each in chosen
    }
    strokes = [stroke for each in paths.values() for stroke in each]
    figures, corner = _figures_of(strokes, name), _box_of(strokes)[0]
    replaced = [element for element, own in paths.items() if own]
    replaced[-1].addnext(group := new_group())
    group.set("transform", matrix_text(document.to_page(group).inverse() @ Affine(origin=corner)))
    write_composition(_framed(figures, strokes, corner), group, document, clipped=False)
    label_result(group, "sketch", False)
    for element, figure in zip(group.iterfind(".//*[@data-slot]"), figures, strict=True):
        drawn = figure.strokes[0].origin
        assert isinstance(drawn, Element)
        for effect in _EFFECTS:
            set_style(element, effect, own_style(drawn, effect), inline=True)
    for element in replaced:
        remove_with_empty_groups(element)
    # Inkscape selects the same ids again.
    if heir := replaced[-1].get("id"):
        document.name(group, heir)
    return [title_of(element) for element, own in paths.items() if not own]


def tidy_files(inputs: Sequence[str | Path], output: str | Path) -> Iterator[Outcome]:
    """An .ndjson file gives a folder with a numbered result for each of its drawings."""
    if not any(map(is_ndjson, inputs)):
        yield from edit_files(
            inputs, output, lambda document, path: tidy_elements(document, [document.root], f"{path}:")
        )
        return
    source, *others = map(Path, inputs)
    if others:
        raise BauformError("Give an .ndjson file by itself.")
    sketches = list(read_ndjson(source))
    is_one = len(sketches) == 1 and Path(output).suffix.lower() == ".svg"
    paths = [Path(output)] if is_one else numbered_files(Path(output), len(sketches))
    for number, ((name, strokes), path) in enumerate(zip(sketches, paths, strict=True), 1):
        try:
            figures = _figures_of(strokes, f"{source}: drawing {number}")
            sheet_of([(_framed(figures, strokes, _box_of(strokes)[0]), name, None)]).save(path)
            yield Outcome(source, path)
        except BauformError as error:
            yield Outcome(source, path, str(error))
