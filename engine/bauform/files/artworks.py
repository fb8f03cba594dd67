"""What a selection or a file holds to edit: results, the loose shapes of ungrouped ones, and plain vector art."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from bauform.errors import BauformError
from bauform.files.document import Document
from bauform.files.markup import Element, is_hidden, lineage, name_of, title_of, transform_of
from bauform.files.overlay import is_overlay
from bauform.files.reader import SHAPE_ELEMENTS, Origin, drawn_in, read_composition, read_shape
from bauform.files.tags import is_result, read_tag
from bauform.files.writer import patch_composition
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition, Shape


@dataclass(eq=False)
class Artwork:
    document: Document
    group: Element
    """A result, or else the innermost element around all of its shapes."""
    only: set[Element] | None = None
    """The shapes, unless it is a result."""
    posed: bool = False

    @property
    def name(self) -> str:
        return title_of(self.group)

    @cached_property
    def composition(self) -> Composition:
        """In the group's coordinates. Loose shapes have no frame, which a size of 0 stands for."""
        composition = read_composition(self.group, self.document, self.only, self.posed)
        return composition if self.only is None else replace(composition, width=0, height=0)

    @property
    def to_page(self) -> Affine:
        return self.document.to_page(self.group)

    def indices_in(self, elements: Iterable[Element]) -> list[int]:
        """Of the shapes that are, or lie in, these elements."""
        chosen = set(elements)
        return [
            at
            for at, shape in enumerate(self.composition.shapes)
            if isinstance(shape.origin, Origin) and not chosen.isdisjoint(lineage(shape.origin.element))
        ]

    def show(self, changed: Composition) -> None:
        patch_composition(changed, self.composition, self.group, self.document)


def artworks_of(elements: Iterable[Element], document: Document, posed: bool = False) -> list[Artwork]:
    """In the elements' order. A shape stands for its result; a plain group is one artwork, as are loose shapes."""
    found: dict[object, Artwork] = {}
    for element in elements:
        for shape in [element] if any(map(is_result, lineage(element))) else shapes_in(element):
            if (result := next(filter(is_result, lineage(shape)), None)) is not None:
                found.setdefault(result, Artwork(document, result, None, posed))
            elif key := read_tag(shape, "group"):
                home = _home_of(shape, key)
                if (key, home) not in found:
                    kin = {each for each, _ in drawn_in(home) if read_tag(each, "group") == key}
                    found[key, home] = Artwork(document, home, {e for e in kin if _home_of(e, key) is home}, posed)
            else:
                home = element if element is not shape else _parent_of(shape)
                plain = found.setdefault(home, Artwork(document, home, set(), posed))
                assert plain.only is not None
                plain.only.add(shape)
    return list(found.values())


def shapes_in(element: Element) -> list[Element]:
    shapes = [element] if name_of(element) in SHAPE_ELEMENTS else [each for each, _ in drawn_in(element)]
    return [each for each in shapes if not any(map(is_overlay, lineage(each)))]


def _home_of(shape: Element, key: str) -> Element:
    """The innermost group that holds more of an ungrouped result than this shape's part: copies stay apart."""
    part = read_tag(shape, "part")
    for group in shape.iterancestors():
        kin = (each for each in group.iterfind(".//*[@class]") if read_tag(each, "group") == key and each is not shape)
        if any(not part or read_tag(each, "part") != part for each in kin):
            return group
    return _parent_of(shape)


def _parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def read_motif(element: Element, document: Document, name: str) -> list[Shape]:
    """The user's own drawing as the page shows it, strokes included."""
    if others_in(element):
        raise BauformError(f"{name}: holds text or a picture; turn those into paths first.")
    shapes: list[Shape] = []
    for each in shapes_in(element):
        to_page = document.to_page(each) @ transform_of(each).inverse() if transform_of(each).determinant else Affine()
        fill, stroke = (read_shape(each, to_page, document, True, stroked) for stroked in (False, True))
        is_stroke = fill is not None and isinstance(fill.origin, Origin) and fill.origin.stroked
        if read_tag(each, "role") != "background":
            shapes += filter(None, (fill, None if is_stroke else stroke))
    if not shapes:
        raise BauformError(f"{name}: holds no shape to use.")
    return shapes


def others_in(element: Element) -> list[Element]:
    """What shows in it, and is no shape."""
    return [each for each in element.iter("{*}text", "{*}flowRoot", "{*}image", "{*}use") if _is_drawn(each, element)]


def _is_drawn(element: Element, within: Element) -> bool:
    path = list(lineage(element))
    return not any(
        is_hidden(each) or name_of(each) in ("defs", "metadata") or is_overlay(each)
        for each in path[: path.index(within)]
    )
