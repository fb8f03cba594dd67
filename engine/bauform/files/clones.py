"""Clones (`<use>`) stand as copies while an action works, so that it sees all that the page shows."""

import copy
from collections.abc import Iterable
from pathlib import Path

import svgelements
from lxml import etree

from bauform.errors import BauformError
from bauform.files.document import Document, fit_into
from bauform.files.markup import (
    HREFS,
    SVG,
    Element,
    declarations,
    detach,
    href_of,
    is_hidden,
    lineage,
    matrix_text,
    name_of,
    set_style,
    transform_of,
)
from bauform.files.stylesheets import sheet_styles
from bauform.files.tags import read_tag
from bauform.shapes.pose import Affine

MOST_COPIED, _DEEPEST = 100_000, 20
_SHOWN_IN = ("svg", "g", "a")


class Copies:
    """Unlinks the clones of vector art in some elements. Unless `of_results`, clones of Bauform's shapes stay."""

    def __init__(
        self, document: Document, elements: Iterable[Element], of_results: bool = True, name: object = "The selection"
    ) -> None:
        self._name = name
        self._document, self._of_results, self._copied = document, of_results, 0
        self._swaps: list[tuple[Element, Element, bytes]] = []
        for clone in dict.fromkeys(each for element in elements for each in element.iter(f"{SVG}use")):
            is_shown = all(name_of(each) in _SHOWN_IN for each in clone.iterancestors())
            if is_shown and not any(map(is_hidden, lineage(clone))) and (group := self._copy_of(clone, 0)) is not None:
                self._swaps.append((clone, group, b""))
        # Swapped only now, since a clone may be another's original.
        for at, (clone, group, _) in enumerate(self._swaps):
            self._swaps[at] = clone, group, _essence(group)
            self._swap(clone, group)

    def save(self, path: Path) -> None:
        """The document, once the action is done."""
        self._relink()
        self._document.declare_namespaces()
        self._document.save(path)

    def _relink(self) -> None:
        """Each copy that was left alone, or was changed just like its original, is a clone again."""
        self._copied = 0
        for clone, group, before in self._swaps:
            if (
                self._document.root in lineage(group)
                and (fresh := self._copy_of(clone, 0)) is not None
                and _essence(group) in (before, _essence(fresh))
            ):
                self._swap(group, clone)

    def _swap(self, old: Element, new: Element) -> None:
        parent, new.tail = old.getparent(), old.tail
        assert parent is not None
        parent.replace(old, new)
        if name := old.get("id"):
            self._document.name(new, name)

    def _copy_of(self, clone: Element, depth: int) -> Element | None:
        original = self._document.find(href_of(clone)[1:]) if href_of(clone).startswith("#") else None
        if original is None or next(original.iter("{*}text", "{*}flowRoot", "{*}image"), None) is not None:
            return None
        members = list(original.iter(etree.Element))
        if not self._of_results and any(read_tag(each, "primitive") for each in members):
            return None
        self._copied += len(members)
        if depth > _DEEPEST or self._copied > MOST_COPIED:
            raise BauformError(
                f"{self._name}: its clones contain themselves, or stand for more than {MOST_COPIED:,} objects."
            )
        group, twin = (
            etree.Element(f"{SVG}g", {str(name): str(value) for name, value in clone.items()}),
            copy.deepcopy(original),
        )
        group.append(twin)
        twin.tail = None
        pairs = list(zip((clone, *members), group.iter(etree.Element), strict=True))
        for source, each in pairs:
            for name, value in sheet_styles(self._document.root).get(source, {}).items():
                set_style(each, name, declarations(each).get(name, value), inline=True)
            each.attrib.pop("id", "")
        group.set("transform", matrix_text(transform_of(clone) @ self._place_of(original, clone)))
        for name in (*HREFS, "x", "y", "width", "height"):
            group.attrib.pop(name, "")
        if name_of(twin) in ("symbol", "svg"):
            twin.tag = f"{SVG}g"
        for source, each in pairs[1:]:
            if name_of(source) == "use" and (inner := self._copy_of(source, depth + 1)) is not None:
                each.addnext(inner)
                detach(each)
        return group

    def _place_of(self, original: Element, clone: Element) -> Affine:
        document = self._document
        corner = document.point(clone, "x", "y")
        if name_of(original) not in ("symbol", "svg") or not original.get("viewBox"):
            return Affine(origin=corner)
        view = svgelements.Viewbox(original.get("viewBox"))
        size = document.point(clone, "width", "height", document.point(original, "width", "height", document.viewport))
        fitted = fit_into(complex(view.width or 1, view.height or 1), corner, size, original.get("preserveAspectRatio"))
        return fitted @ Affine(origin=-complex(view.x, view.y))


def _essence(group: Element) -> bytes:
    facts = [(each.tag, sorted(item for item in each.items() if item[0] != "id")) for each in group.iter(etree.Element)]
    return repr(facts).encode()


def read_unlinked(path: Path) -> Document:
    """A drawing that is only looked at."""
    Copies(document := Document.read(path), [document.root], name=path)
    return document
