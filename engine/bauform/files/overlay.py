"""Slots and roles written over the shapes, on a locked layer that is easy to remove."""

from collections.abc import Iterable

from bauform.files.document import Document, detach
from bauform.files.markup import INKSCAPE, LABEL, SODIPODI, Element, matrix_text, new_element, number
from bauform.shapes.curves import bounds
from bauform.shapes.extent import extent_of
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition

_MARK = "data-bauform-overlay"
_STYLE = "font-family:sans-serif;text-anchor:middle;fill:#111;stroke:#fff;paint-order:stroke;stroke-linejoin:round"


def is_overlay(element: Element) -> bool:
    return element.get(_MARK) is not None


def remove_overlay(document: Document) -> bool:
    """Returns whether there was one."""
    layers = document.root.findall(f".//*[@{_MARK}]")
    for layer in layers:
        detach(layer)
    return bool(layers)


def draw_overlay(document: Document, placed: Iterable[tuple[Composition, Affine]]) -> None:
    """Each composition comes with its map to the page."""
    remove_overlay(document)
    layer = new_element("g", {_MARK: "1", LABEL: "Slots and roles", "style": _STYLE})
    layer.attrib.update([(f"{INKSCAPE}groupmode", "layer"), (f"{SODIPODI}insensitive", "true")])
    layer.set("transform", matrix_text(document.to_page(document.root).inverse()))
    for composition, to_page in placed:
        outlines = [shape.transformed(to_page).outline() for shape in composition.shapes]
        if not outlines:
            continue
        low, high = bounds([contour for outline in outlines for contour in outline])
        size, used = abs(high - low) / 34, list[complex]()
        for shape, outline in reversed(list(zip(composition.shapes, outlines, strict=True))):
            place = extent_of(outline).center + 0.35j * size
            while any(abs((place - other).imag) < size and abs((place - other).real) < 4 * size for other in used):
                place += 1j * size
            used.append(place)
            sizes = {"x": place.real, "y": place.imag, "font-size": size, "stroke-width": size / 4}
            layer.append(text := new_element("text", {name: number(value) for name, value in sizes.items()}))
            text.text = f"{shape.tags.slot if shape.tags.slot >= 0 else ''} {shape.tags.role}".strip()
    document.root.append(layer)
