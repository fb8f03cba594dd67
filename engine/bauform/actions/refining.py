"""Refine: on a composition, on a group in a document, and on a file."""

from dataclasses import replace
from pathlib import Path

from bauform.actions.abstraction import Source, as_picture
from bauform.actions.planning import checked_file
from bauform.errors import BauformError
from bauform.files.document import Document
from bauform.files.images import placed_bitmap
from bauform.files.markup import LABEL, Element
from bauform.files.reader import read_composition
from bauform.files.results import label_result, require_results
from bauform.files.tags import OUTLINE
from bauform.files.writer import patch_composition
from bauform.fit.deadline import Deadline
from bauform.fit.job import Job
from bauform.fit.refinement import refine_composition
from bauform.settings import Settings
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition


def refine(
    composition: Composition, picture: Source, recolor: bool = False, time_limit: float = Settings.time_limit
) -> Composition:
    """Moves the shapes closer to the picture. Colors that clearly differ from it stay, unless `recolor`."""
    job = Job(Settings(time_limit=time_limit))
    # A sticker's border is not in the picture.
    drawn = tuple(each for each in composition.shapes if each.tags.role != OUTLINE)
    refined = refine_composition(replace(composition, shapes=drawn), as_picture(picture), job, time_limit, recolor)
    moved = dict(zip(drawn, refined.shapes, strict=True))
    return replace(refined, shapes=tuple(moved.get(each, each) for each in composition.shapes))


def refine_group(group: Element, document: Document, picture: Picture, recolor: bool, seconds: float) -> None:
    before = read_composition(group, document)
    composition = refine(before, picture, recolor, seconds)
    patch_composition(composition, before, group, document)
    if group.get(LABEL) or composition.cut_short:
        label_result(group, group.get(LABEL, ""), composition.cut_short)


def refine_file(path: Path, output: Path, source: Path | None, recolor: bool, time_limit: float) -> None:
    """Refines every result in a document, against `source` or else the picture that each one names."""
    checked_file(output)
    document, deadline = Document.read(path), Deadline(time_limit)
    for group, seconds in deadline.shared_by(require_results(document, path)):
        picture = as_picture(source) if source else _recorded_picture(group, document, path)
        refine_group(group, document, picture, recolor, seconds)
    document.save(output)


def _recorded_picture(group: Element, document: Document, path: Path) -> Picture:
    name = group.get("data-source", "")
    element = document.find(name[1:]) if name.startswith("#") else None
    if element is not None and (placed := placed_bitmap(element, document)):
        return placed.picture
    if (beside := path.parent / Path(name).name).is_file():
        return as_picture(beside)
    raise BauformError(f"{path}: its picture {name!r} is not beside it; name it with --source.")
