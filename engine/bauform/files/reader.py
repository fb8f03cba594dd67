"""Reads a tagged group. Geometry is the truth: poses come from the elements as they now are."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

import svgelements
from lxml import etree

from bauform.errors import BauformError
from bauform.files.captions import captions_in
from bauform.files.document import Document
from bauform.files.markup import (
    INKSCAPE,
    SODIPODI,
    Element,
    inherited_style,
    is_hidden,
    length,
    name_of,
    own_style,
    transform_of,
)
from bauform.files.paints import read_paint, read_stroke
from bauform.files.paths import contours_of, even_odd_outline, lines_of, stroke_outline
from bauform.files.tags import BACKGROUND, is_result, read_tag
from bauform.shapes.curves import Outline, wound_clockwise
from bauform.shapes.kind import Kind
from bauform.shapes.paint import CLEAR, Hole
from bauform.shapes.pose import Affine
from bauform.shapes.primitives import CUSTOM, LINE, kinds_named, polygon, star
from bauform.shapes.recovery import as_drawn, recover
from bauform.shapes.shape import Composition, Shape, Tags

_BASIC_SHAPES = {
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
    "polygon": svgelements.Polygon,
    "polyline": svgelements.Polyline,
    "line": svgelements.SimpleLine,
}
SHAPE_ELEMENTS = (*_BASIC_SHAPES, "path")
_MOST_SIDES = 64
_UNTAGGED_KINDS = {"rect": "rectangle", "circle": "circle", "ellipse": "circle", "star": "star", "flat star": "polygon"}


@dataclass(eq=False)
class Origin:
    """Where a shape was read, and what it was then, so that only changes are written back."""

    element: Element
    to_group: Affine
    """From the coordinates of the element's parent."""
    as_read: Shape
    stroked: bool = False
    holes: list["Origin"] = field(default_factory=list)


def results_in(document: Document) -> list[Element]:
    return [element for element in document.root.iter(etree.Element) if is_result(element)]


def frame_of(group: Element, document: Document) -> tuple[float, float]:
    """The page's size stands in for a frame that is not recorded."""
    if not (text := group.get("data-frame")):
        return document.viewport.real, document.viewport.imag
    try:
        width, height = map(float, text.split())
    except ValueError as error:
        raise BauformError(
            f"The data-frame {text!r} is not a width and a height; abstract the picture again."
        ) from error
    return width, height


def backdrop_in(group: Element) -> Element | None:
    return next((child for child in group.iterchildren(etree.Element) if read_tag(child, "role") == BACKGROUND), None)


def read_composition(
    group: Element,
    document: Document,
    only: Collection[Element] | None = None,
    posed: bool = True,
    strokes: bool = False,
) -> Composition:
    """What Bauform does not model, such as pictures or hidden shapes, is left out and later left alone.

    `only` picks some of the group's shapes. Unless `posed`, shapes keep their points as drawn, which is quicker.
    With `strokes`, those are kept as lines; otherwise a shape is its fill, or else the area that its stroke inks.
    """
    shapes: list[Shape] = []
    holes: dict[tuple[int, int, int], tuple[Shape, int]] = {}
    backdrop, backdrop_element = None, backdrop_in(group) if only is None else None
    for element, to_group in drawn_in(group):
        if only is not None and element not in only:
            continue
        shape = _read_stroked(element, to_group, document) if strokes else None
        if not (shape := shape or read_shape(element, to_group, document, posed)):
            continue
        if element is backdrop_element:
            backdrop = None if isinstance(shape.paint, Hole) else shape.paint
            continue
        shapes.append(shape)
        for hole in _read_holes(element, to_group @ transform_of(element), document, posed):
            # One hole is written on every shape that it pierces, and lies just above the topmost.
            key = hole.tags.slot, round(hole.pose.x), round(hole.pose.y)
            holes[key] = holes.get(key, (hole, 0))[0], len(shapes)
            origin_of(shape).holes.append(origin_of(holes[key][0]))
    for hole, depth in sorted(holes.values(), key=lambda each: (each[1], each[0].tags.slot), reverse=True):
        shapes.insert(depth, hole)
    captions = tuple(captions_in(group)) if only is None else ()
    frame, set_name = frame_of(group, document), group.get("data-set", "")
    return Composition(*frame, tuple(shapes), backdrop, set_name=set_name, captions=captions)


def origin_of(shape: Shape) -> Origin:
    assert isinstance(shape.origin, Origin)
    return shape.origin


def drawn_in(parent: Element, to_group: Affine = Affine()) -> Iterator[tuple[Element, Affine]]:
    """Each visible shape element, with the map from its parent's coordinates to the group's."""
    for child in parent.iterchildren(etree.Element):
        if is_hidden(child):
            continue
        if name_of(child) in ("g", "a"):
            yield from drawn_in(child, to_group @ transform_of(child))
        elif name_of(child) in SHAPE_ELEMENTS:
            yield child, to_group


def data_of(element: Element) -> str:
    """Any shape element's geometry as path data."""
    if name_of(element) == "path":
        return element.get("d", "")
    sizes = {
        key: value
        for key, value in element.items()
        if key in ("x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2")
    }
    shape = _BASIC_SHAPES[name_of(element)](
        {key: length(str(value)) for key, value in sizes.items()} | {"points": element.get("points", "")}
    )
    return str(shape.d())


def read_shape(
    element: Element, to_group: Affine, document: Document, posed: bool, stroked: bool = False
) -> Shape | None:
    """Its fill; or its stroke, if that is asked for or is all that it has."""
    placed, data = to_group @ transform_of(element), data_of(element)
    stroked = stroked or not is_filled(element)
    if (
        not data.strip()
        or abs(placed.determinant) < 1e-12
        or (stroked and inherited_style(element, "stroke", "none") == "none")
    ):
        return None
    if stroked:
        width = length(inherited_style(element, "stroke-width", "1"))
        cap, join = (inherited_style(element, f"stroke-line{name}", "") for name in ("cap", "join"))
        outline = stroke_outline(data, width, cap, join) if width > 0 else []
    else:
        outline = contours_of(data)
        if len(outline) > 1 and inherited_style(element, "fill-rule", "nonzero") == "evenodd":
            outline = list(even_odd_outline(data))
    if not outline:
        return None
    paint = read_paint(element, "stroke" if stroked else "fill", outline, placed, document)
    shape = replace(_recognized(element, outline, placed, posed), paint=paint)
    return replace(shape, origin=Origin(element, to_group, shape, stroked))


def is_filled(element: Element) -> bool:
    return inherited_style(element, "fill", "black") != "none" and name_of(element) != "line"


def _read_stroked(element: Element, to_group: Affine, document: Document) -> Shape | None:
    """None if it has no stroke, or is told better by the area that it inks."""
    if inherited_style(element, "stroke", "none") == "none":
        return None
    placed, (contours, is_open) = to_group @ transform_of(element), lines_of(data_of(element))
    is_even = (
        abs(abs(placed.down / placed.across) - 1) + abs((placed.down / placed.across).real) < 0.02
        if placed.determinant
        else False
    )
    is_area = not is_filled(element) and (read_tag(element, "primitive") in ("ring", "arc") or not is_even)
    if (
        is_area
        or not contours
        or not placed.determinant
        or not (stroke := read_stroke(element, contours, placed, document))
    ):
        return None
    filled = read_shape(element, to_group, document, not is_open) if is_filled(element) else None
    if is_open:
        kind = LINE if read_tag(element, "primitive") == LINE.name and len(contours[0]) == 2 else CUSTOM
        shape = as_drawn(placed.contours(contours), kind).tagged(_tags_of(element))
    else:
        shape = filled or _recognized(element, contours, placed, True)
    shape = replace(shape, paint=filled.paint if filled else CLEAR, stroke=stroke._replace(open=is_open))
    return replace(shape, origin=Origin(element, to_group, shape))


def holes_clip(element: Element, document: Document) -> list[Element]:
    """The tagged paths in an element's clip."""
    clip = document.follow(own_style(element, "clip-path"))
    return (
        [path for path in clip.iterchildren(etree.Element) if read_tag(path, "primitive")] if clip is not None else []
    )


def _read_holes(element: Element, to_group: Affine, document: Document, posed: bool) -> Iterator[Shape]:
    for path in holes_clip(element, document):
        if outline := contours_of(data_of(path))[-1:]:
            hole = replace(_recognized(path, outline, to_group @ transform_of(path), posed), paint=Hole())
            yield replace(hole, origin=Origin(path, to_group, hole))


def _recognized(element: Element, outline: Outline, to_group: Affine, posed: bool) -> Shape:
    placed = wound_clockwise(to_group.contours(outline))
    kinds = _kinds_for(element, len(placed[0]))
    return (recover(placed, kinds) if posed else as_drawn(placed, (*kinds, CUSTOM)[0])).tagged(_tags_of(element))


def _tags_of(element: Element) -> Tags:
    slot = read_tag(element, "slot")
    return Tags(int(slot) if slot.isdecimal() else -1, read_tag(element, "part"), read_tag(element, "role"))


def _kinds_for(element: Element, nodes: int) -> tuple[Kind, ...]:
    native = element.get(f"{SODIPODI}type") or name_of(element)
    if native == "star" and element.get(f"{INKSCAPE}flatsided") == "true":
        native = "flat star"
    name = read_tag(element, "primitive") or _UNTAGGED_KINDS.get(native, "")
    if name in ("polygon", "star"):
        sides = int(length(element.get(f"{SODIPODI}sides"), nodes if name == "polygon" else nodes // 2))
        if 3 <= sides <= _MOST_SIDES:
            return ((polygon if name == "polygon" else star)(sides),)
    if name == "rectangle" and (length(element.get("rx")) or length(element.get("ry"))):
        name = "rounded-rectangle"
    return kinds_named(name)
