"""Generate in a document: which frame a layout fills, and where it lies among the other objects."""

from collections.abc import Sequence
from dataclasses import replace

from bauform.actions.generation import SHEET_COLUMNS, fill_layout, label_beneath, name_of_layout
from bauform.files.document import Document
from bauform.files.markup import (
    Element,
    detach,
    inherited_style,
    is_hidden,
    lineage,
    matrix_text,
    name_of,
    new_element,
    transform_of,
)
from bauform.files.pages import add_layer, add_page, pages_of, put_beneath_all
from bauform.files.paths import contours_of, path_data
from bauform.files.patterns import drop_pattern
from bauform.files.reader import SHAPE_ELEMENTS, Origin, data_of, frame_of
from bauform.files.results import grid_places, was_edited
from bauform.files.sizes import checked_size
from bauform.files.tags import read_tag
from bauform.files.writer import new_group
from bauform.layouts.board import Box
from bauform.layouts.composer import Brief
from bauform.shapes.curves import bounds
from bauform.shapes.pose import Affine

_NOT_DRAWN = ("defs", "clipPath", "mask", "pattern")


def layout_around(element: Element) -> Element | None:
    return next((each for each in lineage(element) if each.get("data-layout")), None)


def page_under(boxes: Sequence[Box], document: Document) -> Box:
    """The one that most of them lie on; without any, the first."""
    pages = [Box(*each) for each in pages_of(document)]
    return max(
        pages,
        key=lambda page: (
            sum(page.shared_with(each).area for each in boxes),
            -sum(abs(page.center - each.center) for each in boxes),
        ),
    )


def page_box(element: Element, document: Document) -> Box | None:
    """Of a plain shape, or of a layout's frame."""
    if element.get("data-layout"):
        return Box(0, complex(*frame_of(element, document))).mapped(document.to_page(element))
    contours = contours_of(data_of(element)) if name_of(element) in SHAPE_ELEMENTS else []
    return Box(*bounds(document.to_page(element).contours(contours))) if contours else None


def in_frame(brief: Brief, frame: Box, obstacles: Sequence[Box] = ()) -> Brief:
    shift = Affine(origin=brief.bleed * (1 + 1j) - frame.low)
    near = [each.mapped(shift) for each in obstacles if each.shared_with(frame).area]
    return replace(brief, size=checked_size(frame.size), obstacles=near)


def add_layout(document: Document, brief: Brief, frame: Box, outline: Element | None = None) -> None:
    """Beneath the art in the frame, but above what would hide it. An untouched layout there gives way."""
    slack = 0.002 * frame.shorter
    candidates = (each for each in document.root.iter("{*}g", "{*}rect") if _may_cover(each))
    boxes = [(each, page_box(each, document)) for each in candidates]
    covers = [(each, box) for each, box in boxes if box and box.shared_with(frame).area >= frame.grown(-slack).area]
    group = new_group()
    if below := [each for each, _ in covers] + [outline] * (outline is not None):
        next(each for each in reversed(list(document.root.iter())) if each in below).addnext(group)
    else:
        put_beneath_all(group, document.root)
    place = document.to_page(group).inverse() @ Affine(origin=frame.low)
    fill_layout(group, brief, document, place)
    if outline is not None and not (
        name_of(outline) == "rect" and not transform_of(outline).across.imag and not outline.get("ry")
    ):
        _clip(group, outline, document)
    previous = [each for each, box in covers if each.get("data-layout") and box.area < 1.3 * frame.area]
    _succeed(group, previous, document)


def _may_cover(element: Element) -> bool:
    """Whether it is a layout, or a filled rectangle outside any, and shows."""
    if name_of(element) == "g":
        is_solid = element.get("data-layout") is not None
    else:
        is_solid = not read_tag(element, "primitive") and inherited_style(element, "fill", "black") != "none"
    return (
        is_solid
        and not any(is_hidden(each) or name_of(each) in _NOT_DRAWN for each in lineage(element))
        and layout_around(element) in (None, element)
    )


def _clip(group: Element, outline: Element, document: Document) -> None:
    to_group = document.to_page(group).inverse() @ document.to_page(outline)
    clip = new_element("clipPath", {"clipPathUnits": "userSpaceOnUse"})
    clip.append(new_element("path", {"d": path_data(to_group.contours(contours_of(data_of(outline))))}))
    group.set("clip-path", document.define(clip, "bf-frame"))


def _succeed(group: Element, previous: Sequence[Element], document: Document) -> None:
    """The heir takes the id, so that it is what is selected afterwards."""
    document.name_afresh(group, "layout")
    for old in previous:
        if not was_edited(old, document) and not document.is_linked_to(old):
            detach(old)
            drop_pattern(old, document)
            document.name(group, old.get("id") or group.get("id", ""))
    document.drop_unused_definitions()


def vary_in_place(old: Element, brief: Brief, document: Document) -> None:
    """The shapes that are kept keep their ids too, and so stay selected for the next variation."""
    old.addnext(group := new_group())
    composition = fill_layout(group, brief, document, transform_of(old) @ Affine(origin=brief.bleed * (1 + 1j)))
    _succeed(group, [old], document)
    if old.getparent() is None:
        for heir, shape in zip(group.iterfind(".//*[@data-slot]"), composition.shapes, strict=False):
            if isinstance(shape.origin, Origin) and any(shape.origin is each.origin for each in brief.kept):
                document.name(heir, shape.origin.element.get("id", ""))


def add_series(document: Document, briefs: Sequence[Brief], as_pages: bool) -> None:
    """On a layer of its own, to the right of all pages and layouts."""
    size, bleed = briefs[0].size, briefs[0].bleed * (1 + 1j)
    layouts = (page_box(each, document) for each in document.root.iterfind(".//*[@data-layout]"))
    rightmost = max(high.real for _, high in (*pages_of(document), *filter(None, layouts)))
    layer = add_layer(document, "Layouts")
    layer.set("transform", matrix_text(document.to_page(document.root).inverse()))
    corner = rightmost + 0.12 * abs(size)
    for brief, place in zip(briefs, grid_places(size + 2 * bleed, len(briefs), SHEET_COLUMNS), strict=True):
        layer.append(group := new_group())
        fill_layout(group, brief, document, Affine(origin=corner + place), alone=False)
        if as_pages:
            add_page(document, (corner + place, corner + place + size), name_of_layout(brief))
        else:
            label_beneath(layer, brief, corner + place)
