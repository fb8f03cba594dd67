"""Flatten: one path for each color, for cutters and screens."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from bauform.actions.editing import edit_files
from bauform.actions.planning import Outcome
from bauform.edit.cutting import Area, separated
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, shapes_in
from bauform.files.document import Document, references_in
from bauform.files.markup import (
    LABEL,
    Element,
    is_layer,
    lineage,
    matrix_text,
    remove_with_empty_groups,
)
from bauform.files.stills import areas_of
from bauform.files.writer import new_group, write_composition
from bauform.settings import MOST_SHAPES
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Composition, Shape, Tags, bounds_of

MOST_FLATTENED = 2 * MOST_SHAPES


def areas_in(document: Document, shapes: set[Element], name: str) -> list[Area]:
    """In the page's px."""
    if len(shapes) > MOST_FLATTENED:
        raise BauformError(f"{name}: has {len(shapes):,} shapes; take up to {MOST_FLATTENED:,} at a time.")
    if not (areas := areas_of(Artwork(document, document.root, shapes), name)):
        raise BauformError(f"{name}: holds no shapes; a bitmap needs Abstract first.")
    return areas


def flatten_elements(document: Document, selected: Sequence[Element], name: str) -> None:
    """Puts one group, with a path for each color, in the place of all their shapes."""
    chosen = {shape for each in selected for shape in shapes_in(each)}
    areas = areas_in(document, chosen, name)
    if any(
        color.opacity < 1
        for _, paint in areas
        for color in ([paint] if isinstance(paint, Color) else dict(paint.stops).values())
    ):
        raise BauformError(f"{name}: has see-through shapes, whose overlaps are no one color; make them opaque first.")
    drawn = [each for each in document.root.iter() if each in chosen]
    # The topmost object that was chosen, or that lies on a chosen layer.
    path = list(takewhile(lambda each: each is not document.root and not is_layer(each), lineage(drawn[-1])))
    home = next((each for each in reversed(path) if each in selected), path[-1])
    heir, label = home.get("id"), home.get(LABEL, "flat")
    around = {each for shape in drawn for each in lineage(shape)}
    if any(
        document.find(linked) in around and attribute != "data-source"
        for _, attribute, linked in references_in(document.root)
    ):
        raise BauformError(f"{name}: a clone or a text depends on it; flatten a copy, or include the clones.")
    # Text and pictures in it stay, above the paths.
    home.addprevious(group := new_group())
    shapes = [
        replace(as_drawn(outline), paint=paint, tags=Tags(at)) for at, (outline, paint) in enumerate(separated(areas))
    ]
    _write(shapes, group, document)
    group.set(LABEL, label)
    for element, shape in zip(group, shapes, strict=True):
        element.set(LABEL, shape.paint.hex if isinstance(shape.paint, Color) else "gradient")
    for element in drawn:
        remove_with_empty_groups(element)
    if heir and document.find(heir) is None:
        # Inkscape selects the same ids again.
        document.name(group, heir)
    document.drop_unused_definitions()


def _write(shapes: Sequence[Shape], group: Element, document: Document) -> None:
    """Shapes in the page's px, into a fresh group that frames them."""
    low, high = bounds_of(shapes)
    group.set("transform", matrix_text(document.to_page(group).inverse() @ Affine(origin=low)))
    composition = Composition((high - low).real, (high - low).imag, tuple(shapes))
    write_composition(composition.transformed(Affine(origin=-low)), group, document, clipped=False)


def flatten_files(inputs: Sequence[str | Path], output: str | Path) -> Iterator[Outcome]:
    return edit_files(
        inputs, output, lambda document, path: flatten_elements(document, [document.root], str(path)), all_clones=True
    )
