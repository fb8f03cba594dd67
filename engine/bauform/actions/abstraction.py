"""Abstract, Variants and Refine on one picture."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from bauform.actions.prediction import predicted, read_model
from bauform.errors import BauformError
from bauform.files.bitmaps import picture_of, read_picture
from bauform.files.palettes import read_palette
from bauform.files.tracing import trace_mask
from bauform.fit.coloring import main_colors
from bauform.fit.fitter import fit_picture
from bauform.fit.job import Job
from bauform.fit.refinement import refine_composition
from bauform.fit.rules import Deadline
from bauform.parts.naming import in_runs
from bauform.parts.roles import with_parts
from bauform.settings import VARIANT_COUNTS, VARIANT_STYLES, Settings, Style
from bauform.shapes.picture import Picture
from bauform.shapes.primitives import kinds_listed
from bauform.shapes.shape import Composition, Shape

Source = str | Path | Image.Image | Picture
_DEFAULTS = Settings()
_MOST_VARIANTS = 24


def abstract(picture: Source, settings: Settings = _DEFAULTS, focus: Sequence[Shape] = ()) -> Composition:
    """A few shapes that draw a picture. `focus` marks, in its pixels, the areas that deserve the detail."""
    deadline = Deadline(settings.time_limit)
    job = replace(job_for(settings), focus=tuple(shape.outline() for shape in focus))
    return abstracted(as_picture(picture), job, deadline.seconds_left)


def abstracted(picture: Picture, job: Job, seconds: float) -> Composition:
    if job.settings.method == "network":
        return predicted(picture, job, seconds)
    return in_runs(with_parts(fit_picture(picture, job, seconds)))


def variants(
    picture: Source,
    settings: Settings = _DEFAULTS,
    counts: Sequence[int] = VARIANT_COUNTS,
    styles: Sequence[Style] = VARIANT_STYLES,
) -> list[tuple[Settings, Composition]]:
    """One result for each count in each style, within one time limit."""
    deadline = Deadline(settings.time_limit)
    if not 0 < len(counts) * len(styles) <= _MOST_VARIANTS:
        raise BauformError(f"Give counts and styles that make from 1 to {_MOST_VARIANTS} variants.")
    jobs = [job_for(replace(settings, shapes=count, style=style)) for style in styles for count in counts]
    loaded = as_picture(picture)
    return [
        (job.settings, abstracted(loaded, job, deadline.seconds_left / (len(jobs) - done)))
        for done, job in enumerate(jobs)
    ]


def refine(
    composition: Composition, picture: Source, recolor: bool = False, time_limit: float = _DEFAULTS.time_limit
) -> Composition:
    """Moves the shapes closer to the picture. Colors that clearly differ from it stay, unless `recolor`."""
    job = Job(Settings(time_limit=time_limit))
    return refine_composition(composition, as_picture(picture), job, time_limit, recolor)


def variant_name(name: str, settings: Settings) -> str:
    return f"{name}, {settings.shapes} shapes, {settings.style}"


def as_picture(source: Source) -> Picture:
    if isinstance(source, Picture):
        return source
    return picture_of(source) if isinstance(source, Image.Image) else read_picture(Path(source), str(source))


def job_for(settings: Settings) -> Job:
    """Looks up what the settings name, so that a wrong name stops the work before it starts."""
    if settings.method == "network":
        read_model(settings.model)
    palette = read_palette(settings.palette) if settings.palette.strip() else ()
    return Job(settings, kinds_listed(settings.kinds), palette, tracer=trace_mask if settings.trace else None)


def job_for_set(job: Job, pictures: Iterable[Picture]) -> Job:
    """A number of inks is for the whole set, so they are chosen from all of its pictures."""
    return replace(job, palette=main_colors(pictures, job.palette)) if isinstance(job.palette, int) else job
