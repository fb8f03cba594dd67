"""Split: one sheet of stickers or icons into a picture for each."""

import base64
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from bauform.actions.planning import numbered_files
from bauform.errors import BauformError
from bauform.files.bitmaps import png_bytes, read_picture
from bauform.files.document import Document
from bauform.files.images import SHEET, placed_bitmap, put_away
from bauform.files.markup import HREFS, LABEL, Element, matrix_text, new_element, title_of, xml_text
from bauform.files.storage import write_file
from bauform.parts.sheets import Item, items_on
from bauform.shapes.picture import Picture
from bauform.shapes.pose import Affine

MOST_ITEMS, _KEPT_SIDE = 400, 4096


def _items_of(sheet: Picture, name: str) -> list[Item]:
    if not 2 <= len(items := items_on(sheet)) <= MOST_ITEMS:
        raise BauformError(f"{name}: is no sheet of 2 to {MOST_ITEMS} items that lie apart on a plain or clear ground.")
    return items


def _png(item: Item) -> bytes:
    return png_bytes(Image.fromarray(item.pixels))


def split(sheet: str | Path, output: str | Path) -> list[Path]:
    """Writes a numbered PNG file for each item, row by row."""
    items = _items_of(read_picture(Path(sheet), str(sheet), _KEPT_SIDE), str(sheet))
    paths = numbered_files(Path(output), len(items), ".png", [sheet])
    for item, path in zip(items, paths, strict=True):
        write_file(path, _png(item))
    return paths


def split_elements(document: Document, selected: Sequence[Element]) -> None:
    """A group of the items lies over each sheet, which is hidden."""
    for sheet in selected:
        if not (placed := placed_bitmap(sheet, document, _KEPT_SIDE)):
            raise BauformError("Select a bitmap without a clip or a filter; Edit > Make a Bitmap Copy makes one.")
        name, scale = title_of(sheet), placed.picture.reduction
        to_parent = placed.to_parent @ Affine.similarity(scale, 0)
        sheet.addnext(
            group := new_element("g", {SHEET: "1", LABEL: xml_text(name), "transform": matrix_text(to_parent)})
        )
        # Inkscape selects the same ids again after a run, so the group takes the id over.
        group.set("data-source", f"#{document.hand_over_id(sheet, group)}")
        for number, item in enumerate(_items_of(placed.picture, f"'{name}'"), 1):
            box = {
                "x": item.corner.real,
                "y": item.corner.imag,
                "width": item.pixels.shape[1],
                "height": item.pixels.shape[0],
            }
            group.append(image := new_element("image", {key: f"{value:g}" for key, value in box.items()}))
            image.set(LABEL, xml_text(f"{name} {number}"))
            image.set(HREFS[0], f"data:image/png;base64,{base64.b64encode(_png(item)).decode()}")
            document.name_afresh(image, "item")
        put_away(sheet, document, delete=False)
