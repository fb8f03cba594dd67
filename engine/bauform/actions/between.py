"""Interpolate on the selection in a document."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bauform.actions.interpolation import film_of
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of, shapes_in
from bauform.files.document import Document
from bauform.files.markup import LABEL, Element, is_layer, lineage, name_of, new_element, title_of
from bauform.files.paths import lines_of
from bauform.files.reader import SHAPE_ELEMENTS, Origin, data_of
from bauform.files.stills import fill_group, still_of
from bauform.files.tags import is_result, read_tag
from bauform.files.writer import new_group
from bauform.morph.film import Film, eased, spread
from bauform.settings import InterpolateSettings
from bauform.shapes.still import Still
from bauform.shapes.trail import Trail

_MOST_ON_CANVAS = 20_000


class Keys:
    """The selected drawings in order. Shapes that were picked inside them are pinned to each other."""

    def __init__(self, document: Document, selected: Sequence[Element], by_click: bool) -> None:
        self.document = document
        artworks = _drawings_among(selected, document)
        if len(artworks) < 2:
            raise BauformError("Select two or more groups or shapes first; a bitmap needs Abstract.")
        found = [
            (still_of(each, f"'{name}'", whole=each.group in selected or each.only is None), name)
            for each, name in artworks
        ]
        if not by_click:
            centers = np.array([still.center for still, _ in found])
            # A column reads from the top.
            is_column = np.ptp(centers.real) < 0.25 * np.ptp(centers.imag)
            found = [found[at] for at in (centers.imag if is_column else centers.real).argsort(kind="stable")]
        self.stills, self.names = [still for still, _ in found], [name for _, name in found]
        self._topmost = max(
            (each.group if each.only is None else max(each.only, key=_order) for each, _ in artworks), key=_order
        )
        picked = [[at for each in selected if (at := _index_of(each, still)) is not None] for still in self.stills]
        self._pins = list(zip(*picked, strict=False))

    def film(self, settings: InterpolateSettings) -> Film:
        return film_of(self.stills, settings, self._pins)

    def add_row(self, settings: InterpolateSettings, between: int) -> None:
        """Evenly spaced, also where the blend is eased."""
        keys = len(self.stills)
        positions = spread(keys, (keys - 1) * (between + 1) + 1)
        positions = positions[positions % 1 > 0]
        centers = np.interp(positions, np.arange(keys), [still.center for still in self.stills])
        self._add(settings, positions, centers)

    def add_along(self, settings: InterpolateSettings, between: int, path: Element) -> None:
        """With copies of the keys, the first and the last at the path's ends."""
        contours, is_open = lines_of(data_of(path))
        if not contours:
            raise BauformError(f"'{title_of(path)}' is an empty path; select one to follow.")
        trail = Trail(self.document.to_page(path).points(contours[0]), is_open)
        positions = spread(len(self.stills), (len(self.stills) - 1) * (between + 1) + 1)
        self._add(settings, positions, trail.at(np.linspace(0, 1, len(positions), endpoint=is_open)))

    def add_blend(self, settings: InterpolateSettings, share: float) -> None:
        position, keys = np.array([share * (len(self.stills) - 1)]), np.arange(len(self.stills))
        self._add(settings, position, np.interp(position, keys, [still.center for still in self.stills]))

    def _add(self, settings: InterpolateSettings, positions: np.ndarray, centers: np.ndarray) -> None:
        if len(positions) * max(len(still.composition.shapes) for still in self.stills) > _MOST_ON_CANVAS:
            raise BauformError(f"That would add over {_MOST_ON_CANVAS} shapes; take fewer steps, or export them.")
        stills = self.film(replace(settings, at=0.0)).stills(eased(positions, settings.easing), fading=False)
        # Outside any plain group or result, whose opacity and clip the new shapes must not take on.
        anchor = next(each for each in lineage(self._topmost) if _is_in_layer(each))
        name = " to ".join(self.names)
        anchor.addnext(holder := new_element("g", {LABEL: name}))
        self.document.name_afresh(holder, "in-betweens")
        from_page = self.document.to_page(holder).inverse()
        for number, (still, center) in enumerate(zip(stills, centers.tolist(), strict=True), 1):
            holder.append(group := new_group())
            fill_group(group, still.moved_to(center), self.document, f"{name} {number}", from_page)


def guide_among(selected: Sequence[Element]) -> Element:
    """The selected plain shape; among several, the topmost."""
    plain = [each for each in selected if name_of(each) in SHAPE_ELEMENTS and not read_tag(each, "primitive")]
    if not plain or len(selected) < 3:
        raise BauformError("Select a path together with two or more groups.")
    return max(plain, key=_order)


def _drawings_among(selected: Sequence[Element], document: Document) -> list[tuple[Artwork, str]]:
    """A selected object is one drawing, unless it is a piece of a result or holds nothing but results."""
    drawings: dict[Element, tuple[Artwork, str]] = {}
    for element in selected:
        inside = artworks_of([element], document)
        if inside and all(each.only is None for each in inside):
            drawings |= {each.group: (each, each.name) for each in inside if each.group not in drawings}
        elif shapes := shapes_in(element):
            parent = element.getparent()
            group = parent if shapes == [element] and parent is not None else element
            drawings[element] = Artwork(document, group, set(shapes)), title_of(element)
    return list(drawings.values())


def _index_of(element: Element, still: Still) -> int | None:
    """Of the lowest shape that is, or lies in, an element inside a result."""
    if not any(map(is_result, element.iterancestors())):
        return None
    origins = enumerate(shape.origin for shape in still.composition.shapes)
    return next((at for at, each in origins if isinstance(each, Origin) and element in lineage(each.element)), None)


def _order(element: Element) -> list[int]:
    return [parent.index(each) for each in lineage(element) if (parent := each.getparent()) is not None][::-1]


def _is_in_layer(element: Element) -> bool:
    parent = element.getparent()
    return parent is not None and (parent.getparent() is None or is_layer(parent))
