"""Flatten, Outline and Clean: what makes a drawing ready to hand over."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import numpy as np

from bauform.actions.editing import edit_files
from bauform.actions.planning import Outcome
from bauform.edit.cutting import Area, border_around, separated
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of, shapes_in
from bauform.files.document import Document, detach, is_hidden, references_in, remove_with_empty_groups
from bauform.files.markup import (
    LABEL,
    Element,
    is_layer,
    lineage,
    matrix_text,
    new_element,
    own_style,
    set_style,
)
from bauform.files.palettes import read_color
from bauform.files.reader import backdrop_in
from bauform.files.sizes import PX
from bauform.files.stills import areas_of
from bauform.files.tags import OUTLINE, is_result, read_tag, write_tags
from bauform.files.writer import new_group, write_composition
from bauform.settings import MOST_SHAPES, OUTLINE_COLOR, OUTLINE_WIDTH
from bauform.shapes.curves import bounds, box_around
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Composition, Shape, Tags

MOST_FLATTENED, _WIDEST = 2 * MOST_SHAPES, 100


def _areas_in(document: Document, shapes: set[Element], name: str) -> list[Area]:
    """In the page's px."""
    if len(shapes) > MOST_FLATTENED:
        raise BauformError(f"{name}: has {len(shapes):,} shapes; take up to {MOST_FLATTENED:,} at a time.")
    if not (areas := areas_of(Artwork(document, document.root, shapes), name)):
        raise BauformError(f"{name}: holds no shapes; a bitmap needs Abstract first.")
    return areas


def flatten_elements(document: Document, selected: Sequence[Element], name: str) -> None:
    """Puts one group, with a path for each color, in the place of all their shapes."""
    chosen = {shape for each in selected for shape in shapes_in(each)}
    areas = _areas_in(document, chosen, name)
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
    low, high = bounds([contour for shape in shapes for contour in shape.outline()])
    group.set("transform", matrix_text(document.to_page(group).inverse() @ Affine(origin=low)))
    composition = Composition((high - low).real, (high - low).imag, tuple(shapes))
    write_composition(composition.transformed(Affine(origin=-low)), group, document, clipped=False)


def outline_elements(
    document: Document, selected: Sequence[Element], width: float, color: str
) -> list[tuple[complex, complex]]:
    """Gives each drawing a border, in the place of the one it had. Returns their boxes on the page."""
    if not 0 <= width <= _WIDEST:
        raise BauformError(f"width must be from 0 to {_WIDEST} mm, not {width}.")
    reach, paint, boxes = width * PX["mm"], read_color(color), []
    if not (artworks := artworks_of(selected, document)):
        raise BauformError("There are no shapes to outline; a bitmap needs Abstract first.")
    for artwork in artworks:
        group, name = artwork.group, f"'{artwork.name}'"
        if artwork.only is None and backdrop_in(group) is not None:
            raise BauformError(f"{name}: has a background; delete it, or abstract with the background removed.")
        own = [each for each in shapes_in(group) if artwork.only is None or each in artwork.only]
        old = [each for each in own if read_tag(each, "role") == OUTLINE]
        drawn = [each for each in own if each not in old]
        for each in old:
            detach(each)
        if not (reach and drawn):
            continue
        border = border_around([outline for outline, _ in _areas_in(document, set(drawn), name)], reach)
        boxes.append(bounds(border))
        slots = [int(slot) for each in drawn if (slot := read_tag(each, "slot")).isdecimal()]
        shape = replace(as_drawn(border), paint=paint, tags=Tags(max(slots, default=-1) + 1, OUTLINE, OUTLINE))
        _put_beneath(shape, drawn[0], artwork)
    return boxes


def _put_beneath(shape: Shape, lowest: Element, artwork: Artwork) -> None:
    group, document = artwork.group, artwork.document
    if artwork.only is None and (clip := own_style(group, "clip-path")):
        # The frame would cut the border off, so it moves inward.
        (inner := new_element("g", {"clip-path": clip})).extend(list(group))
        group.append(inner)
        set_style(group, "clip-path", None)
    next(each for each in lineage(lowest) if each.getparent() is group).addprevious(scratch := new_group())
    write_composition(
        Composition(0, 0, (shape.transformed(artwork.to_page.inverse()),)), scratch, document, clipped=False
    )
    path = scratch[0]
    set_style(path, "stroke", "none", document.has_style_sheet)
    write_tags(
        path, read_tag(lowest, "group"), slot=str(shape.tags.slot), primitive="custom", part=OUTLINE, role=OUTLINE
    )
    scratch.addnext(path)
    detach(scratch)


def clean_elements(document: Document, selected: Sequence[Element]) -> int:
    """Deletes the hidden pictures that these results were made from, and says how many."""
    users = [
        each for element in selected for each in element.iter("{*}g") if each.get("data-source", "").startswith("#")
    ]
    users += [each for element in selected for each in element.iterancestors() if is_result(each)]
    names = {each.get("data-source", "")[1:] for each in users}
    needed = {name for user, _, name in references_in(document.root) if user not in users}
    sources = [each for each in map(document.find, sorted(names - needed)) if each is not None and is_hidden(each)]
    gone = [each for each in sources if not document.is_linked_to(each)]
    for user in users:
        if document.follow(f"url({user.get('data-source')})") in gone:
            del user.attrib["data-source"]
    for each in gone:
        detach(each)
    return len(gone)


def flatten_files(inputs: Sequence[str | Path], output: str | Path) -> Iterator[Outcome]:
    return _each(inputs, output, lambda document, path: flatten_elements(document, [document.root], str(path)), True)


def outline_files(
    inputs: Sequence[str | Path], output: str | Path, width: float = OUTLINE_WIDTH, color: str = OUTLINE_COLOR
) -> Iterator[Outcome]:
    """The page grows to hold the borders."""

    def outline(document: Document, path: Path) -> None:
        if boxes := outline_elements(document, [document.root], width, color):
            document.grow_to(*box_around(np.ravel(boxes)))

    return _each(inputs, output, outline, True)


def clean_files(inputs: Sequence[str | Path], output: str | Path) -> Iterator[Outcome]:
    return _each(inputs, output, lambda document, path: clean_elements(document, [document.root]), False)


def _each(
    inputs: Sequence[str | Path], output: str | Path, change: Callable[[Document, Path], object], of_results: bool
) -> Iterator[Outcome]:
    def edit(document: Document, path: Path) -> bool:
        change(document, path)
        return True

    return edit_files(inputs, output, edit, all_clones=of_results)
