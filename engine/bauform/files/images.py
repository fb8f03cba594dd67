"""The pictures in a document: their pixels, and where those lie."""

import base64
import binascii
import copy
import urllib.parse
import urllib.request
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from bauform.errors import BauformError
from bauform.files.bitmaps import KEPT_SIDE, read_picture
from bauform.files.document import Document, fit_into, references_in
from bauform.files.markup import (
    HREFS,
    LABEL,
    SVG,
    Element,
    detach,
    href_of,
    length,
    lineage,
    name_of,
    new_element,
    own_style,
    set_style,
    title_of,
    transform_of,
)
from bauform.shapes.picture import Picture
from bauform.shapes.pose import Affine

SHEET = "data-bauform-sheet"
"""Marks a group of pictures that Split made, each of which is abstracted by itself."""
_EFFECTS = ("clip-path", "mask", "filter")
_MOST_CLONE_STEPS = 32


class Placed(NamedTuple):
    picture: Picture
    to_parent: Affine
    """From the picture's pixels to the coordinates of the element's parent."""


def placed_bitmap(element: Element, document: Document, side: int = KEPT_SIDE) -> Placed | None:
    """The pixels of an image or of a clone of one; None if the canvas shows more than those, or less."""
    to_parent, image = Affine(), element
    for _ in range(_MOST_CLONE_STEPS):
        if _has_effects(image) or name_of(image) not in ("image", "use"):
            return None
        to_parent @= transform_of(image)
        if name_of(image) == "image":
            break
        to_parent @= Affine(origin=document.point(image, "x", "y"))
        if (original := document.find(href_of(image)[1:])) is None:
            raise BauformError(f"The clone '{title_of(element)}' has lost its original; select a picture instead.")
        image = original
    link, aspect = href_of(image), image.get("preserveAspectRatio", "")
    if (
        name_of(image) != "image"
        or "slice" in aspect
        or link.startswith("data:image/svg")
        or link.lower().endswith((".svg", ".svgz"))
    ):
        return None
    source = _embedded(image) if link.startswith("data:") else linked_file(image, document)
    picture = read_picture(source, source.name if isinstance(source, Path) else f"The image '{title_of(image)}'", side)
    pixels = complex(picture.width, picture.height)
    size = document.point(image, "width", "height", pixels)
    to_parent @= fit_into(pixels, document.point(image, "x", "y"), size, aspect)
    if min(size.real, size.imag) <= 0 or to_parent.determinant == 0:
        raise BauformError(f"The image '{title_of(image)}' has no size; give it a width and a height.")
    return Placed(picture, to_parent)


def _has_effects(element: Element) -> bool:
    faded = length(own_style(element, "opacity"), 1, 1) < 1
    return bool(faded or any(own_style(element, name) not in (None, "none") for name in _EFFECTS))


def _embedded(image: Element) -> bytes:
    header, _, content = href_of(image).partition(",")
    content_bytes = urllib.parse.unquote_to_bytes(content)
    try:
        return base64.b64decode(content_bytes + b"==") if header.endswith("base64") else content_bytes
    except binascii.Error as error:
        raise BauformError(f"The image '{title_of(image)}' is damaged; import it again.") from error


def linked_file(image: Element, document: Document) -> Path:
    link = href_of(image)
    parts = urllib.parse.urlparse(link)
    # A scheme of one letter is a Windows drive.
    if len(parts.scheme) > 1 and parts.scheme != "file":
        raise BauformError(f"The image '{title_of(image)}' links to {link}, which Bauform does not fetch; embed it.")
    names = [urllib.request.url2pathname(parts.path)] if parts.scheme == "file" else [urllib.parse.unquote(link), link]
    for candidate in (folder / name for name in names for folder in document.folders):
        if candidate.is_file():
            return candidate.resolve()
    raise BauformError(
        f"The linked picture '{Path(names[0]).name}' is missing; relink or embed it in Object Properties."
    )


def put_away(element: Element, document: Document, delete: bool) -> None:
    if document.is_linked_to(element):
        # Its clones would vanish with it, but they do not inherit the hiding of a group around it.
        element.addprevious(wrapper := new_element("g", {LABEL: f"{title_of(element)}, for its clones"}))
        wrapper.append(element)
        set_style(wrapper, "display", "none", inline=True)
    elif delete:
        detach(element)
    else:
        set_style(element, "display", "none", inline=True)


def isolated(elements: list[Element], document: Document) -> tuple[Document, list[str]]:
    """A document of only these elements and what they need, shown and free of their groups' effects, and their ids."""
    needed, waiting = set(), [*elements, *document.root.iter(f"{SVG}style")]
    while waiting:
        if (element := waiting.pop()) not in needed:
            needed.add(element)
            waiting += [found for _, _, name in references_in(element) if (found := document.find(name)) is not None]
    around = {each for element in needed for each in element.iterancestors()}
    twins: dict[Element, Element] = {}

    def copied(element: Element) -> Element:
        if element in needed:
            twin = copy.deepcopy(element)
            twins.update(zip(element.iter(), twin.iter(), strict=True))
            return twin
        twins[element] = twin = etree.Element(element.tag, element.attrib, nsmap=element.nsmap)  # type: ignore[arg-type]
        twin.extend(copied(child) for child in element if child in needed or child in around)
        for name in (*_EFFECTS, "opacity"):
            set_style(twin, name, None)
        return twin

    alone = Document(copied(document.root))
    for element in elements:
        for each in lineage(twins[element]):
            set_style(each, "display", "inline", inline=True)
    for image in alone.root.iter(f"{SVG}image"):
        if not href_of(image).startswith("data:"):
            image.set(HREFS[0], linked_file(image, document).as_uri())
            image.attrib.pop(HREFS[1], "")
    wrappers = []
    for element in elements:
        # An id of our own, since the user's may hold characters that Inkscape's actions split at.
        twins[element].addprevious(wrapper := etree.Element(f"{SVG}g"))
        detach(twins[element])
        wrapper.append(twins[element])
        wrappers.append(alone.name_afresh(wrapper, "bauform-subject"))
    return alone, wrappers
