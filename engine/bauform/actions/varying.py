"""Variants: one picture in several counts and styles."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bauform.actions.abstraction import Source, abstracted, as_picture, job_for
from bauform.actions.planning import checked_file, numbered_files
from bauform.errors import BauformError
from bauform.files.results import sheet_of
from bauform.fit.deadline import Deadline
from bauform.settings import VARIANT_COUNTS, VARIANT_STYLES, Settings, Style
from bauform.shapes.shape import Composition

_MOST_VARIANTS = 24


def variants(
    picture: Source,
    settings: Settings = Settings(),
    counts: Sequence[int] = VARIANT_COUNTS,
    styles: Sequence[Style] = VARIANT_STYLES,
) -> list[tuple[Settings, Composition]]:
    """One result for each count in each style, within one time limit."""
    deadline = Deadline(settings.time_limit)
    if not 0 < len(counts) * len(styles) <= _MOST_VARIANTS:
        raise BauformError(f"Give counts and styles that make from 1 to {_MOST_VARIANTS} variants.")
    jobs = [job_for(replace(settings, shapes=count, style=style)) for style in styles for count in counts]
    loaded = as_picture(picture)
    return [(job.settings, abstracted(loaded, job, seconds)) for job, seconds in deadline.shared_by(jobs)]


def variant_name(name: str, settings: Settings) -> str:
    return f"{name}, {settings.shapes} shapes, {settings.style}"


def variants_file(
    source: Path, output: Path, settings: Settings, counts: Sequence[int], styles: Sequence[Style]
) -> list[Path]:
    """Writes one sheet if `output` ends in .svg, and otherwise a folder of numbered files."""
    checked_file(output)
    results = [
        (each, variant_name(source.stem, used), used) for used, each in variants(source, settings, counts, styles)
    ]
    if output.suffix.lower() == ".svg":
        sheet_of(results, source.name, len(counts)).save(output)
        return [output]
    paths = numbered_files(output, len(results))
    for result, path in zip(results, paths, strict=True):
        sheet_of([result], source.name).save(path)
    return paths
