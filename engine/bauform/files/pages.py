"""Inkscape's pages and layers. Boxes are two corners, in the page's px."""

from lxml import etree

from bauform.files.document import Document
from bauform.files.markup import INKSCAPE, LABEL, SODIPODI, Element, is_hidden, is_layer, name_of, new_element, number
from bauform.files.reader import SHAPE_ELEMENTS

Corners = tuple[complex, complex]
_DRAWN = (*SHAPE_ELEMENTS, "g", "a", "text", "flowRoot", "image", "use", "svg", "switch")


def pages_of(document: Document) -> list[Corners]:
    to_page = document.to_page(document.root)
    found = [
        (corner := document.point(page, "x", "y"), corner + document.point(page, "width", "height"))
        for page in document.root.iter(f"{INKSCAPE}page")
    ]
    # Pages are measured in the document's units, from the first one's corner.
    scale = abs(to_page.across)
    return [(low * scale, high * scale) for low, high in found] or [(0j, document.size)]


def add_page(document: Document, box: Corners, name: str) -> None:
    if (view := document.root.find(f"{SODIPODI}namedview")) is None:
        document.root.insert(0, view := etree.Element(f"{SODIPODI}namedview"))
    # A document of one page does not list it.
    unlisted = [] if view.find(f"{INKSCAPE}page") is not None else [((0j, document.size), "")]
    scale = abs(document.to_page(document.root).across)
    for (low, high), label in (*unlisted, (box, name)):
        sizes = {"x": low.real, "y": low.imag, "width": (high - low).real, "height": (high - low).imag}
        page = etree.SubElement(
            view, f"{INKSCAPE}page", {key: number(value / scale, 5) for key, value in sizes.items()}
        )
        if label:
            page.set(LABEL, label)


def add_layer(document: Document, name: str) -> Element:
    document.root.append(layer := new_element("g", {LABEL: name, f"{INKSCAPE}groupmode": "layer"}))
    document.name_afresh(layer, "layer")
    return layer


def put_beneath_all(element: Element, parent: Element) -> None:
    """In the lowest layer, unless that is locked."""
    lowest = next((each for each in parent if name_of(each) in _DRAWN and not is_hidden(each)), None)
    if lowest is None:
        parent.append(element)
    elif is_layer(lowest) and not lowest.get(f"{SODIPODI}insensitive"):
        put_beneath_all(element, lowest)
    else:
        lowest.addprevious(element)
