"""Writes a composition into a group. Shapes that were read from it are patched: only changes are written."""

import hashlib
import itertools
from dataclasses import replace

from bauform.files.captions import element_of
from bauform.files.document import Document
from bauform.files.markup import LABEL, SVG, Element, detach, new_element, number, own_style, set_style, transform_of
from bauform.files.native import GEOMETRY_ATTRIBUTES, Geometry, geometry_of, transform_text
from bauform.files.paints import paint_text, stroke_styles
from bauform.files.paths import path_data
from bauform.files.reader import Origin, backdrop_in, holes_clip, origin_of
from bauform.files.tags import BACKGROUND, VERSION, read_tag, write_tags
from bauform.shapes.booleans import intersect, without
from bauform.shapes.curves import bounds, box_outline, reverse
from bauform.shapes.paint import Color, Gradient, Hole, Stroke
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition, Shape

_UNSEEN_OVERHANG = 0.02


def new_group() -> Element:
    return new_element("g", {"data-bauform": str(VERSION)})


def write_composition(composition: Composition, group: Element, document: Document, clipped: bool = True) -> None:
    """Fills an empty group, which lies in `document`."""
    set_style(group, "stroke", "none", document.has_style_sheet)
    group.set("data-frame", f"{number(composition.width)} {number(composition.height)}")
    group.attrib.pop("data-set", "")
    patch_composition(composition, Composition(0, 0), group, document)
    _gather_parts(group)
    group.extend(map(element_of, composition.captions))
    if clipped:
        _clip_to_frame(composition, group, document)


def patch_composition(composition: Composition, before: Composition, group: Element, document: Document) -> None:
    """Writes only how a composition differs from `before`, which was read from the group."""
    writer = _Writer(group, document, _key_for(composition, before, document))
    if composition.set_name != before.set_name:
        group.set("data-set", composition.set_name)
    if composition.backdrop != before.backdrop:
        writer.write_backdrop(composition)
    writer.write_shapes(composition, before)
    if before.shapes:
        document.drop_unused_definitions()


def _gather_parts(group: Element) -> None:
    """Puts each run of a feature's shapes into a group, so that it moves as one and has one line in the panel."""
    for (part, role), run in itertools.groupby(
        list(group), lambda each: (read_tag(each, "part"), read_tag(each, "role"))
    ):
        if role not in ("", "face") and len(shapes := list(run)) > 1:
            shapes[0].addprevious(inner := new_element("g", {LABEL: part.replace("-", " ")}))
            inner.extend(shapes)


def _clip_to_frame(composition: Composition, group: Element, document: Document) -> None:
    """Only if something sticks out."""

    def sticks_out(shape: Shape) -> bool:
        low, high = bounds(shape.outline())
        overhang = max(-low.real, -low.imag, high.real - composition.width, high.imag - composition.height)
        return shape.paint != Hole() and overhang + (shape.stroke.width / 2 if shape.stroke else 0) > _UNSEEN_OVERHANG

    if own_style(group, "clip-path") in (None, "none") and any(map(sticks_out, composition.shapes)):
        clip = new_element("clipPath", {"clipPathUnits": "userSpaceOnUse"})
        clip.append(new_element("rect", {"width": number(composition.width), "height": number(composition.height)}))
        group.set("clip-path", document.define(clip, "bf-frame"))


def _key_for(composition: Composition, before: Composition, document: Document) -> str:
    """What tells this group's shapes from all others' once they are ungrouped. The same input repeats it."""
    if key := next(filter(None, (read_tag(origin_of(each).element, "group") for each in before.shapes)), ""):
        return key
    key = repr((composition.backdrop, [[round(value, 2) for value in shape.pose] for shape in composition.shapes]))
    while (key := hashlib.sha256(key.encode()).hexdigest()[:6]) in document.group_keys:
        pass
    document.group_keys.add(key)
    return key


def _is_unmoved(shape: Shape) -> bool:
    """Whether it was read from a document, and has the geometry that it had there."""
    if not isinstance(shape.origin, Origin):
        return False
    old = shape.origin.as_read
    return (
        shape.kind is old.kind and (shape.pose, shape.values) == (old.pose, old.values) and shape.points is old.points
    )


class _Writer:
    def __init__(self, group: Element, document: Document, key: str) -> None:
        self.group, self.document, self.key = group, document, key

    def write_backdrop(self, composition: Composition) -> None:
        element = backdrop_in(self.group)
        if composition.backdrop is None:
            assert element is not None
            detach(element)
            return
        if element is None:
            size = {"width": number(composition.width), "height": number(composition.height)}
            self.group.insert(0, element := new_element("rect", {"x": "0", "y": "0", **size, LABEL: BACKGROUND}))
            write_tags(element, self.key, role=BACKGROUND)
        self._paint(element, "fill", composition.backdrop, Affine())

    def write_shapes(self, composition: Composition, before: Composition) -> None:
        # Lists hold lxml's proxies alive, which is what makes them comparable.
        old = [
            shape.origin.element
            for shape in before.shapes
            if isinstance(shape.origin, Origin) and shape.paint != Hole()
        ]
        unused, elements = set(old), []
        holes = [(depth, shape) for depth, shape in enumerate(composition.shapes) if shape.paint == Hole()]
        for depth, shape in enumerate(composition.shapes):
            if shape.paint == Hole():
                continue
            origin = shape.origin if isinstance(shape.origin, Origin) and shape.origin.element in unused else None
            element = origin.element if origin else new_element("path")
            unused.discard(element)
            self._write_shape(shape, element, origin)
            if holes or origin:
                self._pierce(shape, element, origin, [hole for at, hole in holes if at > depth])
            elements.append(element)
        self._arrange(elements, old)
        for element in unused:
            parent = element.getparent()
            detach(element)
            if parent is not None and parent is not self.group and not len(parent):
                detach(parent)

    def _arrange(self, elements: list[Element], old: list[Element]) -> None:
        """Moves only what is new or out of order, so that everything between the shapes stays put."""
        places, reached = {element: place for place, element in enumerate(old)}, -1
        previous = None
        for element in elements:
            if places.get(element, -1) > reached:
                reached = places[element]
            else:
                self._put_after(previous, element, old)
            previous = element

    def _put_after(self, previous: Element | None, element: Element, old: list[Element]) -> None:
        def to_group(parent: Element | None) -> Affine:
            within = parent is not None and parent is not self.group
            return to_group(parent.getparent()) @ transform_of(parent) if within and parent is not None else Affine()

        was = to_group(element.getparent())
        if previous is not None:
            previous.addnext(element)
        elif old:
            old[0].addprevious(element)
        else:
            self.group.append(element)
        if (now := to_group(element.getparent())) != was:
            element.set("transform", transform_text(now.inverse() @ was @ transform_of(element)))

    def _write_shape(self, shape: Shape, element: Element, origin: Origin | None) -> None:
        assert not isinstance(shape.paint, Hole)
        to_group, stroked = (origin.to_group, origin.stroked) if origin else (Affine(), False)
        moved = origin is None or not _is_unmoved(shape)
        repainted = origin is None or shape.paint != origin.as_read.paint
        if moved:
            geometry = (
                self._redrawn(element, shape.transformed(to_group.inverse()), stroked) if origin else geometry_of(shape)
            )
            was_stroked, stroked = stroked, geometry.stroke is not None
            self._place(element, geometry)
            if stroked != was_stroked and not repainted:
                self._swap_channels(element, stroked)
        if repainted:
            self._paint(element, "stroke" if stroked else "fill", shape.paint, to_group)
            if stroked != (origin is not None and origin.stroked):
                self._style(element, "fill" if stroked else "stroke", "none")
        if origin is None and shape.stroke:
            self._stroke(element, shape.stroke, shape.is_line)
        if origin is None or (shape.kind.name, shape.tags) != (origin.as_read.kind.name, origin.as_read.tags):
            self._tag(element, shape)
            if origin is None or element.get(LABEL) in (None, _label(origin.as_read)):
                element.set(LABEL, _label(shape))

    def _stroke(self, element: Element, stroke: Stroke, alone: bool) -> None:
        self._paint(element, "stroke", stroke.paint, Affine())
        for name, value in (stroke_styles(stroke) | ({"fill": "none", "fill-opacity": None} if alone else {})).items():
            self._style(element, name, value)

    def _redrawn(self, element: Element, shape: Shape, was_stroked: bool) -> Geometry:
        """Clears an element's geometry, and gives the one that suits its style."""
        # Gradients, clips and filters live in the element's coordinates, which must then stay.
        pinned = any("url(" in (own_style(element, name) or "") for name in ("fill", "stroke", "mask", "filter")) or (
            "url(" in (own_style(element, "clip-path") or "") and not holes_clip(element, self.document)
        )
        geometry = geometry_of(shape.transformed(transform_of(element).inverse()) if pinned else shape, not pinned)
        if geometry.stroke and not was_stroked and own_style(element, "stroke") not in (None, "none"):
            # The designer has given it an outline, so the stroke is taken.
            local = shape.transformed(transform_of(element).inverse()) if pinned else shape
            geometry = geometry_of(replace(local, points=local.unit_outline()))
        for name in GEOMETRY_ATTRIBUTES.intersection(element.keys()) | (set() if pinned else {"transform"}):
            element.attrib.pop(name, "")
        return geometry

    def _place(self, element: Element, geometry: Geometry) -> None:
        element.tag = SVG + geometry.name
        element.attrib.update(list(geometry.attributes.items()))
        if geometry.transform:
            element.set("transform", transform_text(geometry.transform))
        for name, value in (geometry.stroke or {}).items():
            self._style(element, name, value)

    def _swap_channels(self, element: Element, stroked: bool) -> None:
        old, new = ("fill", "stroke") if stroked else ("stroke", "fill")
        for suffix in ("", "-opacity"):
            self._style(element, new + suffix, own_style(element, old + suffix))
        self._style(element, old, "none")

    def _paint(self, element: Element, channel: str, paint: Color | Gradient, to_group: Affine) -> None:
        # Reading a transform is slow, and only a gradient needs it.
        to_element = (to_group @ transform_of(element)).inverse() if isinstance(paint, Gradient) else Affine()
        value, opacity = paint_text(paint, to_element, self.document, f"bf-{self.key}")
        self._style(element, channel, value)
        self._style(element, f"{channel}-opacity", opacity)
        self._style(element, "opacity", None)

    def _style(self, element: Element, name: str, value: str | None) -> None:
        set_style(element, name, value, self.document.has_style_sheet)

    def _tag(self, element: Element, shape: Shape) -> None:
        slot, part, role = shape.tags
        write_tags(
            element, self.key, slot=str(slot) if slot >= 0 else "", primitive=shape.kind.name, part=part, role=role
        )

    def _pierce(self, shape: Shape, element: Element, origin: Origin | None, above: list[Shape]) -> None:
        """Clips an element by the holes above it."""
        had, stayed = origin.holes if origin else [], origin is not None and _is_unmoved(shape)
        holes = [
            hole
            for hole in above
            if (hole.origin in had if stayed and _is_unmoved(hole) else intersect(shape.outline(), hole.outline()))
        ]
        unchanged = all(_is_unmoved(hole) and hole.tags == origin_of(hole).as_read.tags for hole in holes)
        if len(holes) == len(had) and unchanged and (stayed or not holes):
            return
        if not holes:
            set_style(element, "clip-path", None)
            return
        to_element = ((origin.to_group if origin else Affine()) @ transform_of(element)).inverse()
        outlines = [hole.transformed(to_element).outline()[:1] for hole in holes]
        low, high = bounds([*shape.transformed(to_element).outline(), *(outline[0] for outline in outlines)])
        surround = box_outline(low - (high - low) / 4, high + (high - low) / 4)
        clip = new_element("clipPath", {"clipPathUnits": "userSpaceOnUse"})
        # A clip is the union of its paths, so several holes must be cut by one path. The tagged ones
        # then run forward and back, and enclose nothing. Inkscape's PDF export ignores clip-rule.
        if len(holes) > 1:
            clip.append(new_element("path", {"d": path_data(without(surround, outlines))}))
        for hole, outline in zip(holes, outlines, strict=True):
            data = path_data([*(outline if len(holes) > 1 else surround), reverse(outline[0])])
            clip.append(path := new_element("path", {"d": data}))
            self._tag(path, hole)
        set_style(element, "clip-path", self.document.define(clip, f"bf-{self.key}-hole"))


def _label(shape: Shape) -> str:
    return (shape.tags.part if shape.tags.role and shape.tags.part else shape.kind.name).replace("-", " ")
