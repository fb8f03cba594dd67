"""The small words of SVG: names, numbers, transforms, lengths and styles."""

import re
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

import svgelements
from lxml import etree

from bauform.files.stylesheets import sheet_styles
from bauform.shapes.pose import Affine

Element = etree._Element

NAMESPACES = {
    None: "http://www.w3.org/2000/svg",
    "inkscape": "http://www.inkscape.org/namespaces/inkscape",
    "sodipodi": "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd",
}
SVG, INKSCAPE, SODIPODI = (f"{{{uri}}}" for uri in NAMESPACES.values())
LABEL = f"{INKSCAPE}label"
HREFS = ("{http://www.w3.org/1999/xlink}href", "href")

_DECLARATION = re.compile(r"""([\w-]+)\s*:\s*((?:\([^)]*\)|"[^"]*"|'[^']*'|[^;])*)""")
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def new_element(name: str, attributes: dict[str, str] | None = None) -> Element:
    return etree.Element(SVG + name, attributes or {}, nsmap=NAMESPACES)  # type: ignore[arg-type]


def xml_text(text: str) -> str:
    """File names may hold characters that XML cannot."""
    return _NOT_XML.sub("\ufffd", text)


def number(value: float, digits: int = 3) -> str:
    return f"{value:z.{digits}f}".rstrip("0").rstrip(".")


def matrix_text(affine: Affine) -> str:
    parts = (part for column in affine for part in (column.real, column.imag))
    return f"matrix({' '.join(f'{round(part, 12) + 0.0:.8g}' for part in parts)})"


def transform_of(element: Element, attribute: str = "transform") -> Affine:
    if not (text := element.get(attribute)):
        return Affine()
    matrix = svgelements.Matrix(text)
    return Affine(complex(matrix.a, matrix.b), complex(matrix.c, matrix.d), complex(matrix.e, matrix.f))


def length(text: str | None, default: float = 0.0, whole: float = 100.0) -> float:
    """In user units. A percentage is a share of `whole`."""
    if text is None or text.strip() in ("", "auto"):
        return default
    return float(svgelements.Length(text.strip()).value(ppi=96, relative_length=whole, font_size=16, font_height=8))


def lineage(element: Element) -> Iterator[Element]:
    yield element
    yield from element.iterancestors()


def is_layer(element: Element) -> bool:
    return element.get(f"{INKSCAPE}groupmode") == "layer"


def href_of(element: Element) -> str:
    return next(filter(None, map(element.get, HREFS)), "").strip()


def title_of(element: Element) -> str:
    """What the designer knows an object by."""
    link = href_of(element) if name_of(element) == "image" else ""
    file = "" if link.startswith("data:") else Path(urllib.parse.unquote(link)).stem
    return element.get(LABEL) or file or element.get("id") or name_of(element)


def declarations(element: Element) -> dict[str, str]:
    return {name: value.strip() for name, value in _DECLARATION.findall(element.get("style", ""))}


def own_style(element: Element, name: str) -> str | None:
    if name in element.get("style", "") and (value := declarations(element).get(name)) is not None:
        return value
    return sheet_styles(element.getroottree().getroot()).get(element, {}).get(name, element.get(name))


def inherited_style(element: Element, name: str, default: str) -> str:
    values = (own_style(each, name) for each in lineage(element))
    return next((value for value in values if value not in (None, "inherit")), None) or default


def set_style(element: Element, name: str, value: str | None, inline: bool = False) -> None:
    """Sets or removes a property where the element keeps it; `inline` outranks style sheets."""
    style = declarations(element) if "style" in element.attrib else {}
    if value is not None and not inline and name not in style:
        element.set(name, value)
        return
    element.attrib.pop(name, "")
    if value is None and name not in style:
        return
    text = ";".join(f"{key}:{each}" for key, each in {**style, name: value}.items() if each is not None)
    if text:
        element.set("style", text)
    else:
        del element.attrib["style"]


def is_hidden(element: Element) -> bool:
    return own_style(element, "display") == "none"


def remove_with_empty_groups(element: Element) -> None:
    """With the groups that held nothing else."""
    for each in list(lineage(element))[:-1]:
        if is_layer(each) or (
            each is not element and any(name_of(child) not in ("", "title", "desc") for child in each)
        ):
            break
        detach(each)


def detach(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
