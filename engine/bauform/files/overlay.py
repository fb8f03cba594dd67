"""Slots, roles and captions written over a drawing, on locked layers that are easy to remove."""

from collections.abc import Iterable, Sequence

from bauform.files.document import Document
from bauform.files.markup import INKSCAPE, LABEL, SODIPODI, Element, detach, matrix_text, new_element, number, xml_text
from bauform.shapes.curves import bounds
from bauform.shapes.extent import extent_of
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition

_MARK, _SUBJECT = "data-bauform-overlay", "data-subject"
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
    layer = _new_layer(document, "1", "Slots and roles")
    for composition, to_page in placed:
        outlines = [shape.transformed(to_page).outline() for shape in composition.shapes]
        if not outlines:
            continue
        low, high = bounds(*outlines)
        size, used = abs(high - low) / 34, list[complex]()
        for shape, outline in reversed(list(zip(composition.shapes, outlines, strict=True))):
            place = extent_of(outline).center + 0.35j * size
            while any(abs((place - other).imag) < size and abs((place - other).real) < 4 * size for other in used):
                place += 1j * size
            used.append(place)
            _write(layer, f"{shape.tags.slot if shape.tags.slot >= 0 else ''} {shape.tags.role}".strip(), place, size)


def show_caption(document: Document, key: str, lines: Sequence[str], low: complex, high: complex) -> None:
    """Under a box on the page, in the place of the caption that had this key. Without lines, that one only goes."""
    layer = document.root.find(f"*[@{_MARK}='captions']")
    if layer is None:
        layer = _new_layer(document, "captions", "Guesses")
    for old in [each for each in layer if each.get(_SUBJECT) == key]:
        detach(old)
    size = max((high - low).real, (high - low).imag) / 11
    for at, line in enumerate(lines):
        place = complex((low + high).real / 2, high.imag + size * (1.6 + at))
        _write(layer, line, place, size * (0.6 if at else 1)).set(_SUBJECT, key)
    if not len(layer):
        detach(layer)


def _new_layer(document: Document, mark: str, name: str) -> Element:
    layer = new_element("g", {_MARK: mark, LABEL: name, "style": _STYLE})
    layer.attrib.update([(f"{INKSCAPE}groupmode", "layer"), (f"{SODIPODI}insensitive", "true")])
    layer.set("transform", matrix_text(document.to_page(document.root).inverse()))
    document.root.append(layer)
    return layer


def _write(layer: Element, words: str, place: complex, size: float) -> Element:
    sizes = {"x": place.real, "y": place.imag, "font-size": size, "stroke-width": size / 4}
    layer.append(text := new_element("text", {name: number(value) for name, value in sizes.items()}))
    text.text = xml_text(words)
    return text
