"""From what is selected in a document to pictures and their places."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from bauform.errors import BauformError
from bauform.files.bitmaps import picture_of, read_picture
from bauform.files.document import Document
from bauform.files.images import SHEET, Placed, isolated, placed_bitmap
from bauform.files.markup import Element, is_hidden, name_of, title_of
from bauform.files.tags import result_around
from bauform.shapes.pose import Affine

RENDER_SIDE = 768
_TEXT = ("text", "flowRoot", "tspan")


class Rendering(NamedTuple):
    png: bytes
    """The object's visible box, stretched to a square of `RENDER_SIDE`."""
    corner: complex
    size: complex
    """Of that box, in the page's px."""


Renderer = Callable[[Document, list[str]], list[Rendering | None]]
"""The host's help: renders objects of a document by id, giving None for one that shows nothing."""


@dataclass
class Subject:
    element: Element
    """What was selected: a picture, any other object, or a result."""
    source: Element
    placed: Placed

    @property
    def is_result(self) -> bool:
        return self.source is not self.element


def selected(document: Document, ids: list[str]) -> list[Element]:
    """A shape of a result stands for that result, a split sheet for its items, and nothing counts twice."""
    found = [element for name in ids if (element := document.find(name)) is not None and element is not document.root]
    found = [each for element in found for each in _items_in(element)]
    elements = list(dict.fromkeys(each if (result := result_around(each)) is None else result for each in found))
    return [element for element in elements if not any(each in elements for each in element.iterancestors())]


def _items_in(element: Element) -> list[Element]:
    shown = [each for each in element.iterchildren("{*}image", "{*}g") if not is_hidden(each)]
    return shown if element.get(SHEET) else [element]


def subjects_of(elements: list[Element], document: Document, render: Renderer) -> list[Subject]:
    if all(name_of(element) in _TEXT for element in elements):
        raise BauformError("Select a bitmap or a drawing first; to use text, convert it with Path > Object to Path.")
    sources = [_source_of(element, document) for element in elements]
    placed = [placed_bitmap(source, document) for source in sources]
    if missing := list(dict.fromkeys(source for source, each in zip(sources, placed, strict=True) if each is None)):
        rendered = dict(zip(missing, render(*isolated(missing, document)), strict=True))
        placed = [
            each or _placed(source, rendered[source], document) for source, each in zip(sources, placed, strict=True)
        ]
    return [
        Subject(element, source, each) for element, source, each in zip(elements, sources, placed, strict=True) if each
    ]


def _source_of(element: Element, document: Document) -> Element:
    if result_around(element) is None:
        return element
    name = element.get("data-source", "")
    if name.startswith("#") and (source := document.find(name[1:])) is not None:
        return source
    raise BauformError(
        f"The picture that '{title_of(element)}' was made from is not in this document; import it and select that."
    )


def _placed(source: Element, rendering: Rendering | None, document: Document) -> Placed:
    pixels = read_picture(rendering.png, title_of(source)).pixels if rendering else None
    if rendering is None or pixels is None or not pixels[..., 3].any():
        raise BauformError(f"'{title_of(source)}' shows nothing; select a bitmap or a visible drawing.")
    size = rendering.size
    width, height = (max(round(RENDER_SIDE * side / max(size.real, size.imag)), 1) for side in (size.real, size.imag))
    picture = picture_of(Image.fromarray(pixels).resize((width, height), Image.Resampling.HAMMING))
    to_page = Affine(size.real / width, 1j * size.imag / height, rendering.corner)
    return Placed(picture, document.to_page(source.getparent()).inverse() @ to_page)
