"""The actions on files and folders."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bauform.actions.abstraction import as_picture, job_for, refine, variant_name, variants
from bauform.errors import BauformError
from bauform.files.bitmaps import EXTENSIONS
from bauform.files.document import Document
from bauform.files.images import placed_bitmap
from bauform.files.markup import LABEL, Element
from bauform.files.reader import read_composition
from bauform.files.results import label_result, require_results, sheet_of
from bauform.files.writer import write_composition
from bauform.fit.fitter import fit_picture
from bauform.fit.job import Job
from bauform.fit.rules import Deadline
from bauform.settings import Settings, Style
from bauform.shapes.picture import Picture


class Outcome(NamedTuple):
    source: Path
    result: Path
    error: str = ""
    """Why there is no result; empty if there is one."""
    shapes: int = 0
    seconds: float = 0.0
    cut_short: bool = False


def abstract_files(
    inputs: Sequence[str | Path], output: str | Path, settings: Settings = Settings(), jobs: int | None = None
) -> Iterator[Outcome]:
    """Works through files and folders on `jobs` cores, by default all, as it is iterated."""
    return abstract_planned(plan_files(inputs, output), settings, jobs)


def plan_files(inputs: Sequence[str | Path], output: str | Path) -> list[Outcome]:
    """Each picture with the file for its result."""
    paths, output = [Path(each) for each in inputs], Path(output)
    if len(paths) == 1 and not any(map(os.path.isdir, (paths[0], output))):
        return [Outcome(paths[0], _checked_file(output))]
    if os.path.isfile(output):
        raise BauformError(f"{output}: is a file, but several results need a folder.")
    sources: dict[str, Path] = {}
    plan = []
    for path in paths:
        found = _pictures_in(path) if os.path.isdir(path) else [path]
        if not found:
            plan.append(
                Outcome(path, output, f"{path}: holds no pictures that can be read ({' '.join(sorted(EXTENSIONS))}).")
            )
        for each in found:
            sources.setdefault(os.path.abspath(each), each)
    # Names are compared as a disk that ignores case would.
    stems = Counter(source.stem.casefold() for source in sources.values())
    taken = {stem for stem, count in stems.items() if count == 1}
    for source in sources.values():
        name = source.stem
        if stems[name.casefold()] > 1:
            names = (source.name if count == 1 else f"{source.name}-{count}" for count in range(1, len(sources) + 2))
            taken.add((name := next(each for each in names if each.casefold() not in taken)).casefold())
        result = output / f"{name}.svg"
        clash = os.path.abspath(result) in sources
        plan.append(
            Outcome(source, result, f"{source}: its result would overwrite the input {result}." if clash else "")
        )
    return plan


def _pictures_in(folder: Path) -> list[Path]:
    # Hidden files are the side notes of file managers, such as ._cat.png.
    return sorted(each for each in folder.glob("[!.]*") if each.suffix.lower() in EXTENSIONS and not each.is_dir())


def _checked_file(output: Path) -> Path:
    if output.suffix.lower() in EXTENSIONS:
        raise BauformError(f"{output}: the result is SVG; give it a name that ends in .svg.")
    return output


def abstract_planned(plan: list[Outcome], settings: Settings, jobs: int | None) -> Iterator[Outcome]:
    job_for(settings)
    if jobs is not None and jobs < 1:
        raise BauformError(f"jobs must be 1 or more, not {jobs}.")
    if jobs == 1 or len(plan) == 1:
        return (_abstract_file(each, settings, jobs) for each in plan)
    import joblib

    parallel = joblib.Parallel(min(jobs or joblib.cpu_count(), len(plan)), return_as="generator")
    return iter(parallel(joblib.delayed(_abstract_file)(each, settings, 1) for each in plan))


def _abstract_file(planned: Outcome, settings: Settings, threads: int | None) -> Outcome:
    if planned.error:
        return planned
    started, deadline = time.perf_counter(), Deadline(settings.time_limit)
    try:
        job: Job = replace(job_for(settings), threads=threads)
        composition = fit_picture(as_picture(planned.source), job, deadline.seconds_left)
        sheet_of([(composition, planned.source.stem, settings)], planned.source.name).save(planned.result)
    except BauformError as error:
        return planned._replace(error=str(error))
    except MemoryError:
        return planned._replace(error=f"{planned.source}: needs more memory than there is; scale it down first.")
    return planned._replace(
        shapes=len(composition.shapes), seconds=time.perf_counter() - started, cut_short=composition.cut_short
    )


def variants_file(
    source: Path, output: Path, settings: Settings, counts: Sequence[int], styles: Sequence[Style]
) -> list[Path]:
    """Writes one sheet if `output` ends in .svg, and otherwise a folder of numbered files."""
    _checked_file(output)
    results = [
        (each, variant_name(source.stem, used), used) for used, each in variants(source, settings, counts, styles)
    ]
    if output.suffix.lower() == ".svg":
        sheet_of(results, source.name, len(counts)).save(output)
        return [output]
    paths = [output / f"{index:03}.svg" for index in range(len(results))]
    for result, path in zip(results, paths, strict=True):
        sheet_of([result], source.name).save(path)
    return paths


def refine_file(path: Path, output: Path, source: Path | None, recolor: bool, time_limit: float) -> None:
    """Refines every result in a document, against `source` or else the picture that each one names."""
    _checked_file(output)
    document, deadline = Document.read(path), Deadline(time_limit)
    groups = require_results(document, path)
    for done, group in enumerate(groups):
        picture = as_picture(source) if source else _recorded_picture(group, document, path)
        refine_group(group, document, picture, recolor, deadline.seconds_left / (len(groups) - done))
    document.save(output)


def refine_group(group: Element, document: Document, picture: Picture, recolor: bool, seconds: float) -> None:
    composition = refine(read_composition(group, document), picture, recolor, max(seconds, 1e-3))
    write_composition(composition, group, document)
    if group.get(LABEL) or composition.cut_short:
        label_result(group, group.get(LABEL, ""), composition.cut_short)


def _recorded_picture(group: Element, document: Document, path: Path) -> Picture:
    name = group.get("data-source", "")
    element = document.find(name[1:]) if name.startswith("#") else None
    if element is not None and (placed := placed_bitmap(element, document)):
        return placed.picture
    if (beside := path.parent / Path(name).name).is_file():
        return as_picture(beside)
    raise BauformError(f"{path}: its picture {name!r} is not beside it; name it with --source.")
