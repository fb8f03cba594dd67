"""Live text in a group, which is carried along as it is written."""

from collections.abc import Iterator

from lxml import etree

from bauform.files.markup import (
    Element,
    inherited_style,
    is_hidden,
    matrix_text,
    name_of,
    new_element,
    number,
    own_style,
    set_style,
    transform_of,
    xml_text,
)
from bauform.files.overlay import is_overlay
from bauform.files.paints import opacity_of
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Caption

_INHERITED = (
    *("fill", "fill-opacity", "stroke", "stroke-width", "letter-spacing", "text-anchor"),
    *("font-family", "font-size", "font-style", "font-weight"),
)


def new_text(text: str, start: complex, size: float, ink: Color, bold: bool = False) -> Element:
    place = {"x": number(start.real), "y": number(start.imag), "font-size": number(size)}
    font = {"font-family": "sans-serif", "font-weight": "bold" if bold else "normal", "fill": ink.hex}
    element = new_element("text", place | font)
    element.text = xml_text(text)
    return element


def caption_of(text: Element, place: Affine = Affine()) -> Caption:
    """It takes along what it inherits."""
    copy = etree.fromstring(etree.tostring(text, with_tail=False))
    for name in _INHERITED:
        if value := inherited_style(text, name, ""):
            set_style(copy, name, value)
    set_style(copy, "opacity", None)
    for each in copy.iter(etree.Element):
        etree.strip_attributes(each, "id", "transform")
    return Caption(etree.tostring(copy, encoding="unicode"), place @ transform_of(text), opacity_of(text))


def is_self_contained(text: Element) -> bool:
    painted = (own_style(each, name) or "" for each in text.iter(etree.Element) for name in ("fill", "stroke"))
    return name_of(text) == "text" and text.find("{*}textPath") is None and not any("url(" in each for each in painted)


def captions_in(parent: Element, to_group: Affine = Affine()) -> Iterator[Caption]:
    for child in parent.iterchildren("{*}g", "{*}a", "{*}text"):
        if is_hidden(child) or is_overlay(child):
            continue
        if name_of(child) == "text":
            yield caption_of(child, to_group)
        else:
            yield from captions_in(child, to_group @ transform_of(child))


def element_of(caption: Caption) -> Element:
    element = etree.fromstring(caption.markup)
    if caption.place != Affine():
        element.set("transform", matrix_text(caption.place))
    if caption.opacity < 1:
        element.set("opacity", number(caption.opacity))
    return element
