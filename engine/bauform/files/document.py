"""An SVG document: its elements by id, its coordinate systems, and its definitions."""

import io
import itertools
import re
from functools import cached_property
from pathlib import Path

import numpy as np
import svgelements
from lxml import etree

from bauform.errors import BauformError
from bauform.files.markup import (
    HREFS,
    NAMESPACES,
    SVG,
    Element,
    detach,
    length,
    lineage,
    name_of,
    new_element,
    number,
    transform_of,
)
from bauform.files.storage import read_file, write_file
from bauform.files.tags import read_tag
from bauform.shapes.curves import box_around
from bauform.shapes.pose import Affine

DEEPEST = 200
_URL = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")


class Document:
    def __init__(self, root: Element, folders: tuple[Path, ...] = ()) -> None:
        self.root = root
        self.folders = folders
        """Where relative links are looked for."""

    @classmethod
    def blank(cls, width: float, height: float) -> "Document":
        return cls.showing(0, complex(width, height), complex(width, height))

    @classmethod
    def showing(cls, corner: complex, size: complex, pixels: complex) -> "Document":
        box = " ".join(map(number, (corner.real, corner.imag, size.real, size.imag)))
        return cls(new_element("svg", {"viewBox": box, "width": number(pixels.real), "height": number(pixels.imag)}))

    @classmethod
    def read(cls, path: Path, *other_folders: Path) -> "Document":
        # An embedded photo is one attribute far beyond the parser's usual limit.
        parser = etree.XMLParser(huge_tree=True, resolve_entities="internal", no_network=True, strip_cdata=False)  # type: ignore[arg-type]
        try:
            root = etree.parse(io.BytesIO(read_file(path)), parser).getroot()
        except etree.XMLSyntaxError as error:
            raise BauformError(f"{path}: is not well-formed SVG ({error.msg}).") from error
        if root.xpath("/*" * (DEEPEST + 1)):
            raise BauformError(f"{path}: nests its groups more than {DEEPEST} deep.")
        if root.tag != f"{SVG}svg":
            raise BauformError(f"{path}: is not an SVG document.")
        return cls(root, (path.parent, *other_folders))

    def to_bytes(self) -> bytes:
        return etree.tostring(self.root.getroottree(), xml_declaration=True, encoding="UTF-8") + b"\n"

    def save(self, path: str | Path) -> None:
        write_file(Path(path), self.to_bytes())

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        found = [(element.get("id"), element) for element in self.root.iter(etree.Element)]
        return {name: element for name, element in reversed(found) if name}

    @cached_property
    def group_keys(self) -> set[str]:
        """Those that are taken. Whoever writes a new one adds it."""
        return {read_tag(each, "group") for each in self.root.iterfind(".//*[@class]")}

    @cached_property
    def has_style_sheet(self) -> bool:
        return any(style.text for style in self.root.iter(f"{SVG}style"))

    def find(self, name: str) -> Element | None:
        element = self._by_id.get(name)
        attached = element is not None and self.root in lineage(element) and element.get("id") == name
        return element if attached else None

    def follow(self, reference: str | None) -> Element | None:
        """The element that a `url(#id)` names."""
        match = _URL.search(reference or "")
        return self.find(match[1]) if match else None

    def name(self, element: Element, name: str) -> None:
        element.set("id", name)
        self._by_id[name] = element

    def name_afresh(self, element: Element, stem: str) -> str:
        names = (stem if count == 1 else f"{stem}-{count}" for count in itertools.count(1))
        self.name(element, name := next(each for each in names if each not in self._by_id))
        return name

    def define(self, element: Element, stem: str) -> str:
        """Adds a gradient or a clip, and returns the `url()` that uses it."""
        if (definitions := self.root.find(f"{SVG}defs")) is None:
            self.root.insert(0, definitions := new_element("defs"))
        definitions.append(element)
        return f"url(#{self.name_afresh(element, stem)})"

    def drop_unused_definitions(self) -> None:
        """Only those that Bauform made."""
        ours = [each for each in self.root.iterfind(f"{SVG}defs/*") if each.get("id", "").startswith("bf-")]
        if ours:
            used = {name for _, _, name in references_in(self.root)}
            for element in ours:
                if element.get("id") not in used:
                    detach(element)

    def is_linked_to(self, element: Element) -> bool:
        """Whether a clone, or text on a path, depends on the element or on something in it."""
        names = {each.get("id") for each in element.iter(etree.Element)}
        return any(
            name in names and attribute != "data-source" and element not in lineage(user)
            for user, attribute, name in references_in(self.root)
        )

    def hand_over_id(self, element: Element, heir: Element) -> str:
        """Gives `heir` the element's id and the element a new one, which links and style rules follow."""
        old = element.get("id", "")
        new = self.name_afresh(element, f"{old}-original")
        self.name(heir, old)
        mention = re.compile(rf"#{re.escape(old)}(?![\w-])")
        for user, attribute, name in references_in(self.root):
            if name == old and attribute:
                user.set(attribute, mention.sub(lambda _: f"#{new}", user.get(attribute, "")))
        for style in self.root.iter(f"{SVG}style"):
            style.text = style.text and re.sub(mention.pattern + r"(?=[^{}]*\{)", lambda _: f"#{new}", style.text)
        return new

    @cached_property
    def viewport(self) -> complex:
        """The size, in user units, that percentages refer to."""
        if box := self.root.get("viewBox"):
            view = svgelements.Viewbox(box)
            return complex(view.width, view.height)
        return complex(length(self.root.get("width"), 100), length(self.root.get("height"), 100))

    @property
    def size(self) -> complex:
        """Of the first page, in px."""
        return self.point(self.root, "width", "height", self.viewport)

    @property
    def view_corner(self) -> complex:
        view = svgelements.Viewbox(self.root.get("viewBox") or "0 0 1 1")
        return complex(view.x, view.y)

    def grow_to(self, low: complex, high: complex) -> None:
        """Widens the page, at its scale, until it holds a box that is given in its px."""
        to_view, viewport = self.to_page(self.root).inverse(), self.viewport
        low, high = box_around(
            np.array([to_view.point(low), to_view.point(high), self.view_corner, self.view_corner + viewport])
        )
        for name, part in (("width", np.real), ("height", np.imag)):
            if (side := svgelements.Length(self.root.get(name, "100%"))).units != "%":
                self.root.set(name, number(side.amount * part(high - low) / part(viewport)) + side.units)
        self.root.set("viewBox", " ".join(map(number, (low.real, low.imag, (high - low).real, (high - low).imag))))

    def to_page(self, element: Element | None) -> Affine:
        """From the coordinates inside an element to the page's, in px."""
        affine = Affine()
        for each in lineage(element) if element is not None else ():
            if name_of(each) == "svg":
                affine = self._view_of(each) @ affine
            if each is not self.root:
                affine = transform_of(each) @ affine
        return affine

    def _view_of(self, svg: Element) -> Affine:
        corner = 0j if svg is self.root else self.point(svg, "x", "y")
        if not svg.get("viewBox"):
            return Affine(origin=corner)
        view = svgelements.Viewbox(svg.get("viewBox"))
        size = self.point(svg, "width", "height", self.viewport)
        fitted = fit_into(complex(view.width, view.height), corner, size, svg.get("preserveAspectRatio"))
        return fitted @ Affine(origin=-complex(view.x, view.y))

    def point(self, element: Element, x: str, y: str, default: complex = 0j) -> complex:
        """Two length attributes, one across and one down."""
        return complex(
            length(element.get(x), default.real, self.viewport.real),
            length(element.get(y), default.imag, self.viewport.imag),
        )

    def declare_namespaces(self) -> None:
        """Moves the declarations that new elements brought along up to the root."""
        prefixes = {prefix for each in self.root.iter(etree.Element) for prefix in each.nsmap if prefix}
        missing = {prefix: uri for prefix, uri in NAMESPACES.items() if prefix and prefix not in self.root.nsmap}
        if missing:
            etree.cleanup_namespaces(self.root, top_nsmap=missing, keep_ns_prefixes=list(prefixes))


def references_in(tree: Element) -> list[tuple[Element, str, str]]:
    """Each element and attribute that points at an id, with that id."""
    found = []
    for element in tree.iter(etree.Element):
        for attribute, value in element.items():
            if attribute in (*HREFS, "data-source"):
                found += [(element, str(attribute), str(value[1:]))] if value[:1] == "#" else []
            elif attribute != "d" and "url(" in value:
                found += [(element, str(attribute), name) for name in _URL.findall(str(value))]
        if element.tag == f"{SVG}style":
            found += [(element, "", name) for name in _URL.findall(element.text or "")]
    return found


def fit_into(content: complex, corner: complex, size: complex, aspect: str | None) -> Affine:
    """Where `preserveAspectRatio` puts something of one size in a box of another."""
    aspect = aspect or "xMidYMid"
    across, down = size.real / content.real, size.imag / content.imag
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    share_x = 0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5
    share_y = 0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5
    spare = complex(share_x * (size.real - across * content.real), share_y * (size.imag - down * content.imag))
    return Affine(across, 1j * down, corner + spare)
