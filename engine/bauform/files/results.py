"""Results as files of their own, and what a result's group records about itself."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from lxml import etree

from bauform.errors import BauformError
from bauform.files.document import Document
from bauform.files.markup import (
    LABEL,
    SODIPODI,
    SVG,
    Element,
    length,
    matrix_text,
    name_of,
    own_style,
    transform_of,
    xml_text,
)
from bauform.files.native import GEOMETRY_ATTRIBUTES
from bauform.files.paths import contours_of
from bauform.files.reader import read_composition, results_in
from bauform.files.writer import new_group, write_composition
from bauform.settings import Settings
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition

CUT_SHORT = " (cut short by the time limit)"
_GAP = 0.08
_STOP_LOOKS = ("stop-color", "stop-opacity")
_TYPE_LOOKS = ("font-family", "font-size", "font-weight", "font-style", "letter-spacing")
_LOOKS = (
    *("fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-dasharray", "stroke-linecap"),
    *("opacity", "filter", "mask", "clip-path", "display", "visibility", "mix-blend-mode"),
)


def fill_result(
    group: Element, composition: Composition, document: Document, name: str, source: str, settings: Settings | None
) -> None:
    """Writes a fresh result into an empty group that lies in `document`."""
    write_composition(composition, group, document)
    label_result(group, name, composition.cut_short)
    if source:
        group.set("data-source", xml_text(source))
    if settings:
        # A file is recorded by its name alone: a path would tell of the user's folders.
        recorded = asdict(settings) | {"palette": Path(settings.palette).name, "model": Path(settings.model).name}
        del recorded["time_limit"]
        group.set("data-settings", json.dumps(recorded, separators=(",", ":")))
    seal(group, document)


def seal(group: Element, document: Document) -> None:
    """Records its present state as the unedited one."""
    group.set("data-digest", _digest(group, document))


def label_result(group: Element, name: str, cut_short: bool) -> None:
    group.set(LABEL, xml_text(name.removesuffix(CUT_SHORT)) + CUT_SHORT * cut_short)


def was_edited(group: Element, document: Document) -> bool:
    """Whether anything in a result has changed. Moving or scaling it whole does not count."""
    return group.get("data-digest") != _digest(group, document)


def _digest(group: Element, document: Document) -> str:
    """Of values, not text, since Inkscape respells numbers and paths that it has not changed."""
    facts: list[object] = []
    for element in group.iterdescendants(etree.Element):
        looks = {name: own_style(element, name) for name in _LOOKS}
        servers = [each for each in map(document.follow, looks.values()) if each is not None]
        stops = [
            [own_style(stop, name) for name in _STOP_LOOKS] for each in servers for stop in each.iter(f"{SVG}stop")
        ]
        numeric = {name: str(value) for name, value in element.items() if name in GEOMETRY_ATTRIBUTES}
        data = numeric.pop("d", "")
        if f"{SODIPODI}type" not in numeric:
            facts += [(np.round(contour.view(float), 3) + 0).tolist() for contour in contours_of(data)]
        facts += sorted((name, _value(text)) for name, text in numeric.items())
        if looks["stroke"] not in (None, "none"):
            facts.append(round(length(own_style(element, "stroke-width"), 1), 3))
        probes = transform_of(element).points(np.array([0, 300, 300j])).view(float)
        facts += [
            element.tag,
            element.get("class"),
            element.get(LABEL),
            *(
                [element.text, *(own_style(element, name) for name in _TYPE_LOOKS)]
                if name_of(element) == "text"
                else []
            ),
            looks,
            stops,
            (np.round(probes, 1) + 0).tolist(),
        ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _value(text: str) -> str:
    try:
        # Inkscape keeps lengths in single precision.
        return f"{np.float32(text) + 0:.6g}"
    except ValueError:
        return text


def grid_places(frame: complex, count: int, columns: int) -> list[complex]:
    """The corners of frames that are laid side by side, row by row."""
    gap = _GAP * max(frame.real, frame.imag)
    return [complex(at % columns * (frame.real + gap), at // columns * (frame.imag + gap)) for at in range(count)]


def sheet_of(
    results: Sequence[tuple[Composition, str, Settings | None]], source: str = "", columns: int = 1
) -> Document:
    """A document of compositions of one size, each with its name and settings."""
    frame = complex(results[0][0].width, results[0][0].height)
    places = grid_places(frame, len(results), columns)
    document = Document.blank(max(at.real for at in places) + frame.real, places[-1].imag + frame.imag)
    for (composition, name, settings), place in zip(results, places, strict=True):
        document.root.append(group := new_group())
        if place:
            group.set("transform", matrix_text(Affine(origin=place)))
        fill_result(group, composition, document, name, source, settings)
    etree.indent(document.root)
    return document


def to_svg(composition: Composition, name: str = "Bauform") -> str:
    """A standalone SVG document."""
    return sheet_of([(composition, name, None)]).to_bytes().decode()


def save(composition: Composition, path: str | Path) -> None:
    sheet_of([(composition, Path(path).stem, None)]).save(path)


def load(path: str | Path) -> Composition:
    """The first result in an SVG file, as it is now."""
    document = Document.read(Path(path))
    return read_composition(require_results(document, Path(path))[0], document)


def require_results(document: Document, path: Path) -> list[Element]:
    if not (groups := results_in(document)):
        raise BauformError(f"{path}: holds no group that Bauform made.")
    return groups
