"""Colors, gradients and strokes on elements."""

import svgelements

from bauform.files.document import Document
from bauform.files.markup import (
    SVG,
    Element,
    href_of,
    inherited_style,
    length,
    matrix_text,
    name_of,
    new_element,
    number,
    own_style,
    transform_of,
)
from bauform.shapes.curves import Outline, bounds
from bauform.shapes.paint import CLEAR, Color, Gradient, Stroke
from bauform.shapes.pose import Affine

_MOST_LINKS = 8


def paint_text(paint: Color | Gradient, to_element: Affine, document: Document, stem: str) -> tuple[str, str | None]:
    """The value of `fill` or `stroke`, and of its opacity."""
    if isinstance(paint, Color):
        return paint.hex, number(paint.opacity) if paint.opacity < 1 else None
    places = {key: number(at) for key, at in gradient_places(paint.start, paint.end, paint.radial).items()}
    name = "radialGradient" if paint.radial else "linearGradient"
    gradient = new_element(name, {"gradientUnits": "userSpaceOnUse"} | places)
    if to_element != Affine():
        gradient.set("gradientTransform", matrix_text(to_element))
    for offset, color in paint.stops:
        gradient.append(stop := new_element("stop", {"offset": number(offset), "stop-color": color.hex}))
        if color.opacity < 1:
            stop.set("stop-opacity", number(color.opacity))
    return document.define(gradient, f"{stem}-gradient"), None


def gradient_places(start: complex, end: complex, radial: bool) -> dict[str, float]:
    if radial:
        return {"cx": start.real, "cy": start.imag, "r": abs(end - start)}
    return {"x1": start.real, "y1": start.imag, "x2": end.real, "y2": end.imag}


def stroke_styles(stroke: Stroke) -> dict[str, str]:
    """All but its paint."""
    styles = {"stroke-width": number(stroke.width), "stroke-linecap": stroke.cap, "stroke-linejoin": stroke.join}
    if stroke.dashes:
        styles["stroke-dasharray"] = " ".join(map(number, stroke.dashes))
    return styles | ({"paint-order": "stroke"} if stroke.under_fill else {})


def read_stroke(element: Element, outline: Outline, to_group: Affine, document: Document) -> Stroke | None:
    """In the group's coordinates. `outline` is in the element's."""
    width = length(inherited_style(element, "stroke-width", "1"))
    if inherited_style(element, "stroke", "none") == "none" or width <= 0:
        return None
    dashes = inherited_style(element, "stroke-dasharray", "").replace("none", "").replace(",", " ").split()
    order = [*inherited_style(element, "paint-order", "").split(), "fill", "stroke"]
    stroke = Stroke(
        CLEAR,
        width,
        inherited_style(element, "stroke-linecap", "butt"),
        inherited_style(element, "stroke-linejoin", "miter"),
        tuple(map(length, dashes)),
        order.index("stroke") < order.index("fill"),
    )
    return stroke.transformed(to_group)._replace(paint=read_paint(element, "stroke", outline, to_group, document))


def opacity_of(element: Element) -> float:
    return _share(own_style(element, "opacity"))


def read_paint(
    element: Element, channel: str, outline: Outline, to_group: Affine, document: Document
) -> Color | Gradient:
    """An element's `fill` or `stroke`. `outline` is in the element's coordinates."""
    text = inherited_style(element, channel, "black")
    opacity = _share(inherited_style(element, f"{channel}-opacity", "1")) * opacity_of(element)
    chain: list[Element] = []
    link = document.follow(text)
    while link is not None and len(chain) < _MOST_LINKS:
        chain.append(link)
        link = document.find(href_of(link)[1:])
    stops = next(filter(None, (each.findall(f"{SVG}stop") for each in chain)), [])
    colors = [
        _color(inherited_style(stop, "stop-color", "black"), opacity * _share(own_style(stop, "stop-opacity")))
        for stop in stops
    ]
    if len(colors) < 2:
        return (
            colors[0]
            if colors
            else _color(inherited_style(element, "color", "black") if text == "currentColor" else text, opacity)
        )

    def holder(name: str) -> Element:
        return next((each for each in chain if name in each.attrib), chain[0])

    def at(name: str, default: float) -> float:
        return length(holder(name).get(name), default, 1.0)

    if holder("gradientUnits").get("gradientUnits") != "userSpaceOnUse":
        low, high = bounds(outline)
        to_group @= Affine((high - low).real, 1j * (high - low).imag, low)
    to_group @= transform_of(holder("gradientTransform"), "gradientTransform")
    radial = name_of(chain[0]) == "radialGradient"
    start = complex(at("cx", 0.5), at("cy", 0.5)) if radial else complex(at("x1", 0), at("y1", 0))
    end = start + at("r", 0.5) if radial else complex(at("x2", 1), at("y2", 0))
    offsets = [length(stop.get("offset"), 0.0, 1.0) for stop in stops]
    return Gradient(radial, start, end, tuple(zip(offsets, colors, strict=True))).transformed(to_group)


def _share(text: str | None) -> float:
    return min(max(length(text, 1.0, 1.0), 0.0), 1.0)


def _color(text: str, opacity: float) -> Color:
    color = svgelements.Color(text)
    if color.value is None:
        return Color(0, 0, 0, 0)
    return Color(color.red / 255, color.green / 255, color.blue / 255, opacity * color.alpha / 255)
