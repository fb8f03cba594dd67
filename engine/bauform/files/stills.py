"""Stills from drawings, with their strokes and clips, and back into groups and documents."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from lxml import etree

from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of, others_in, shapes_in
from bauform.files.captions import captions_in, is_self_contained
from bauform.files.clones import read_unlinked
from bauform.files.document import Document
from bauform.files.markup import Element, lineage, matrix_text, number, own_style, transform_of
from bauform.files.paints import opacity_of
from bauform.files.paths import contours_of
from bauform.files.reader import data_of, drawn_in, holes_clip, origin_of, read_composition
from bauform.files.results import label_result
from bauform.files.tags import BACKGROUND
from bauform.files.writer import new_group, write_composition
from bauform.shapes.booleans import intersection, union, without
from bauform.shapes.curves import Outline, area, bounds, flatten, wound_clockwise
from bauform.shapes.paint import CLEAR, Color, Gradient, Hole
from bauform.shapes.pose import Affine
from bauform.shapes.primitives import QUARTER_TURN
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Composition, Shape, bounds_of
from bauform.shapes.still import Still
from bauform.shapes.strokes import inked

_EFFECTS = ("filter", "mask", "marker-start", "marker-mid", "marker-end")


def still_of(artwork: Artwork, name: str, box: tuple[complex, complex] | None = None, whole: bool = True) -> Still:
    """As it lies on the page. Loose shapes are framed by `box`, or else by the box around them.

    Unless `whole`, the artwork is one shape, and the rest of its group is none of its business.
    """
    group, document = artwork.group, artwork.document
    composition = read_composition(group, document, artwork.only, strokes=True)
    if whole:
        if not all(map(is_self_contained, others_in(group))):
            raise BauformError(f"{name}: holds a picture or text with effects; turn those into paths first.")
        composition = replace(composition, captions=tuple(captions_in(group)))
    frame = complex(composition.width, composition.height)
    own_clip = _clip_of(group, Affine(), document) if artwork.only is None else None
    clipped = own_clip is not None and _fills(own_clip, frame)
    shapes = [each for shape in composition.shapes if (each := _as_seen(shape, artwork, clipped, name))]
    if not shapes and not composition.backdrop:
        raise BauformError(f"{name}: holds no shapes.")
    composition, place = replace(composition, shapes=tuple(shapes)), artwork.to_page
    if artwork.only is not None:
        low, high = box or _box_around(shapes)
        composition = replace(composition, width=(high - low).real, height=(high - low).imag)
        composition = _with_backdrop(composition.transformed(Affine(origin=-low)))
        place @= Affine(origin=low)
    if abs(place.determinant) < 1e-12:
        raise BauformError(f"{name}: has no size.")
    if place.determinant < 0:
        flip = Affine.reflection(QUARTER_TURN, composition.width / 2)
        composition, place = _with_sides_swapped(composition.transformed(flip)), place @ flip
    return replace(Still.of(composition, place), clipped=clipped, opacity=opacity_of(group))


def read_still(path: Path) -> Still:
    """All that a file shows, in its own view."""
    document = read_unlinked(path)
    artworks = artworks_of([document.root], document)
    if len(artworks) != 1 or artworks[0].only is not None or others_in(artworks[0].group) != others_in(document.root):
        artworks = [Artwork(document, document.root, set(shapes_in(document.root)))]
    corner, size = document.view_corner, document.viewport
    still, to_page = still_of(artworks[0], str(path), (corner, corner + size)), document.to_page(document.root)
    return replace(still, place=to_page.inverse() @ still.place, corner=corner, size=size, pixels=abs(to_page.across))


def areas_of(artwork: Artwork, name: str) -> list[tuple[Outline, Color | Gradient]]:
    """Each fill and each stroke of loose shapes, clipped and pierced, in paint order and in the page's px."""
    areas = []
    for shape in read_composition(artwork.group, artwork.document, artwork.only, posed=False, strokes=True).shapes:
        if isinstance(shape.paint, Hole):
            continue
        if shape.stroke and shape.stroke.dashes:
            raise BauformError(f"{name}: has a dashed stroke; use Path > Stroke to Path on it first.")
        holes = [each.as_read.outline() for each in origin_of(shape).holes]
        layers = [replace(shape, stroke=None), *[inked(replace(shape, paint=CLEAR))] * bool(shape.stroke)]
        for layer in layers[:: -1 if shape.stroke and shape.stroke.under_fill else 1]:
            if (seen := _as_seen(layer, artwork, False, name)) and not isinstance(seen.paint, Hole):
                is_clear = isinstance(seen.paint, Color) and not seen.paint.opacity
                if not is_clear and (outline := without(seen.outline(), holes)):
                    outline = wound_clockwise(artwork.to_page.contours(outline))
                    areas.append((outline, seen.paint.transformed(artwork.to_page)))
    return areas


def _as_seen(shape: Shape, artwork: Artwork, clipped: bool, name: str) -> Shape | None:
    """With the opacity and the clips of the groups around it."""
    if isinstance(shape.paint, Hole):
        return shape
    document, own = artwork.document, origin_of(shape).element
    for element in lineage(own):
        is_last = element is artwork.group
        if effect := next((each for each in _EFFECTS if "url(" in (own_style(element, each) or "")), ""):
            raise BauformError(
                f"{name}: has a {effect.partition('-')[0]}, which Bauform cannot follow; remove it first."
            )
        if element is not own and not is_last:
            shape = shape.faded(opacity_of(element))
        if own_style(element, "clip-path") and not (is_last and clipped) and not holes_clip(element, document):
            clip = _clip_of(element, artwork.to_page.inverse() @ document.to_page(element), document)
            if clip and _area(without((seen := inked(shape)).outline(), [clip])) > 1e-4 * _area(seen.outline()):
                if not (rest := intersection(seen.outline(), clip)):
                    return None
                drawn = as_drawn(rest)
                shape = replace(seen, kind=drawn.kind, pose=drawn.pose, values=(), points=drawn.points)
        if is_last:
            break
    return shape


def _area(outline: Outline) -> float:
    return abs(sum(area(flatten(contour, 4)) for contour in outline))


def _clip_of(element: Element, to_group: Affine, document: Document) -> Outline | None:
    if (clip := document.follow(own_style(element, "clip-path"))) is None:
        return None
    outlines = [
        wound_clockwise((to_clip @ transform_of(each)).contours(contours_of(data_of(each))))
        for each, to_clip in drawn_in(clip, to_group @ transform_of(clip))
    ]
    return union(outlines) if any(outlines) else None


def _fills(outline: Outline, frame: complex) -> bool:
    """Whether it is the frame itself."""
    low, high = bounds(outline)
    return abs(low) + abs(high - frame) < 1e-3 * abs(frame) and _area(outline) > 0.999 * frame.real * frame.imag


def _box_around(shapes: list[Shape]) -> tuple[complex, complex]:
    low, high = bounds_of(shapes)
    margin = max(1e-3, *(shape.stroke.width / 2 if shape.stroke else 0 for shape in shapes)) * (1 + 1j)
    return low - margin, high + margin


def _with_backdrop(composition: Composition) -> Composition:
    """In plain art, that is a lowest shape that fills the frame and has others on it."""
    ground, *others = composition.shapes
    fills = _fills(ground.outline(), complex(composition.width, composition.height))
    if others and fills and not ground.stroke and not isinstance(ground.paint, Hole):
        return replace(composition, shapes=tuple(others), backdrop=ground.paint)
    shapes = (
        each.tagged(each.tags._replace(role="")) if each.tags.role == BACKGROUND else each
        for each in composition.shapes
    )
    return replace(composition, shapes=tuple(shapes))


def _with_sides_swapped(composition: Composition) -> Composition:
    """In a mirror the left eye is on the right, and a slot no longer means what it does in the set."""

    def swapped(part: str) -> str:
        side, dash, rest = part.partition("-")
        return {"left": "right", "right": "left"}.get(side, side) + dash + rest

    shapes = (each.tagged(each.tags._replace(part=swapped(each.tags.part))) for each in composition.shapes)
    return replace(composition, shapes=tuple(shapes), set_name="")


def fill_group(group: Element, still: Still, document: Document, name: str, from_view: Affine = Affine()) -> None:
    """Writes a still into an empty group that lies in `document`."""
    place = from_view @ still.place
    if np.abs(np.subtract(place, Affine())).max() > 1e-9:
        group.set("transform", matrix_text(place))
    if still.opacity < 1:
        group.set("opacity", number(still.opacity))
    write_composition(still.composition, group, document, still.clipped)
    label_result(group, name, False)


def document_of(still: Still, name: str, pixels: complex = 0) -> Document:
    """`pixels` is the size of the picture, if not the still's own."""
    document = Document.showing(still.corner, still.size, pixels or still.size * still.pixels)
    document.root.append(group := new_group())
    fill_group(group, still, document, name)
    etree.indent(document.root)
    return document
