"""Outline: a sticker's border."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bauform.actions.editing import edit_files
from bauform.actions.flattening import areas_in
from bauform.actions.planning import Outcome
from bauform.edit.cutting import border_around
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of, shapes_in
from bauform.files.document import Document
from bauform.files.markup import (
    Element,
    detach,
    lineage,
    new_element,
    own_style,
    set_style,
)
from bauform.files.palettes import read_color
from bauform.files.reader import backdrop_in
from bauform.files.sizes import PX
from bauform.files.tags import OUTLINE, read_tag, write_tags
from bauform.files.writer import new_group, write_composition
from bauform.settings import OUTLINE_COLOR, OUTLINE_WIDTH
from bauform.shapes.curves import bounds, box_around
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Composition, Shape, Tags

_WIDEST = 100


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
        border = border_around([outline for outline, _ in areas_in(document, set(drawn), name)], reach)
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


def outline_files(
    inputs: Sequence[str | Path], output: str | Path, width: float = OUTLINE_WIDTH, color: str = OUTLINE_COLOR
) -> Iterator[Outcome]:
    """The page grows to hold the borders."""

    def outline(document: Document, path: Path) -> None:
        if boxes := outline_elements(document, [document.root], width, color):
            document.grow_to(*box_around(np.ravel(boxes)))

    return edit_files(inputs, output, outline, all_clones=True)
