"""Generate: layouts as compositions, as groups and in files."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from lxml import etree

from bauform.actions.briefing import Model, brief_for
from bauform.actions.planning import checked_file, numbered_files
from bauform.files.captions import caption_of, new_text
from bauform.files.document import Document
from bauform.files.markup import Element, matrix_text
from bauform.files.patterns import define_pattern
from bauform.files.results import grid_places, label_result, seal
from bauform.files.sizes import read_size
from bauform.files.writer import new_group, write_composition
from bauform.layouts.composer import Brief, compose
from bauform.settings import GenerateSettings
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition

SHEET_COLUMNS = 6
_LABEL_INK = Color(0.4, 0.4, 0.4)


def generate(
    settings: GenerateSettings = GenerateSettings(), like: "Model | None" = None, motifs: Sequence[Composition] = ()
) -> Composition:
    """One layout, in px. Its frame includes the bleed."""
    return composed(brief_for(settings, like, [each.shapes for each in motifs]))


def composed(brief: Brief) -> Composition:
    composition, lines, ink = compose(brief)
    return replace(composition, captions=tuple(caption_of(new_text(*line[:3], ink, line.bold)) for line in lines))


def name_of_layout(brief: Brief) -> str:
    return f"{brief.family}, seed {brief.settings.seed}" + f", variation {brief.settings.variation}" * bool(
        brief.settings.variation
    )


def fill_layout(group: Element, brief: Brief, document: Document, place: Affine, alone: bool = True) -> Composition:
    """Into an empty group in `document`. `place` maps the trimmed page's px to the parent's coordinates."""
    composition, place = composed(brief), place @ Affine(origin=-brief.bleed * (1 + 1j))
    if place != Affine():
        group.set("transform", matrix_text(place))
    write_composition(composition, group, document)
    label_result(group, name_of_layout(brief), False)
    recorded = asdict(brief.settings) | {
        "layout": brief.family,
        "size": f"{brief.size.real:.4f}x{brief.size.imag:.4f}",
        "palette": ",".join(ink.hex for ink in brief.palette),
        "kinds": ",".join(dict.fromkeys(kind.name for kind in brief.kinds)),
    }
    group.set("data-layout", json.dumps(recorded | {"paper": brief.paper and brief.paper.hex}, separators=(",", ":")))
    if alone:
        seal(group, document)
    if alone and brief.family == "repeat" and not (brief.margin or composition.captions or brief.obstacles):
        define_pattern(group, composition, document, f"Bauform {name_of_layout(brief)}")
    return composition


def label_beneath(parent: Element, brief: Brief, corner: complex) -> None:
    size = 0.035 * max(brief.size.real, brief.size.imag)
    start = corner + 1j * (brief.size.imag + brief.bleed + 1.3 * size)
    parent.append(new_text(name_of_layout(brief), start, size, _LABEL_INK))


def generate_files(briefs: Sequence[Brief], output: Path, inputs: Sequence[Path] = ()) -> list[Path]:
    """Several go on one sheet if `output` ends in .svg, and otherwise into a folder."""
    if checked_file(output).suffix.lower() != ".svg" or output.is_dir():
        paths = numbered_files(output, len(briefs), inputs=inputs)
        return [generate_files([brief], path)[0] for brief, path in zip(briefs, paths, strict=True)]
    size, bleed = briefs[0].size, briefs[0].bleed * (1 + 1j)
    places = grid_places(size + 2 * bleed, len(briefs), SHEET_COLUMNS)
    if briefs[1:]:
        whole = complex(max(at.real for at in places), places[-1].imag + 0.07 * abs(size)) + size + 2 * bleed
        document = Document.showing(-bleed, whole, whole)
    else:
        document = Document.blank(size.real, size.imag)
        document.root.attrib.update(list(zip(("width", "height"), read_size(briefs[0].settings.size)[1], strict=True)))
    for brief, place in zip(briefs, places, strict=True):
        document.root.append(group := new_group())
        fill_layout(group, brief, document, Affine(origin=place), not briefs[1:])
        if briefs[1:]:
            label_beneath(document.root, brief, place)
    etree.indent(document.root)
    document.save(output)
    return [output]
