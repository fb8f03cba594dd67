"""Abstract on pictures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from bauform.actions.prediction import predicted, read_model
from bauform.files.bitmaps import picture_of, read_picture
from bauform.files.palettes import read_palette
from bauform.files.tracing import trace_mask
from bauform.fit.coloring import main_colors
from bauform.fit.deadline import Deadline
from bauform.fit.fitter import fit_picture
from bauform.fit.job import Job
from bauform.parts.naming import in_runs
from bauform.parts.roles import with_parts
from bauform.settings import Settings
from bauform.shapes.picture import Picture
from bauform.shapes.primitives import kinds_listed
from bauform.shapes.shape import Composition, Shape

Source = str | Path | Image.Image | Picture


def abstract(picture: Source, settings: Settings = Settings(), focus: Sequence[Shape] = ()) -> Composition:
    """A few shapes that draw a picture. `focus` marks, in its pixels, the areas that deserve the detail."""
    deadline = Deadline(settings.time_limit)
    job = replace(job_for(settings), focus=tuple(shape.outline() for shape in focus))
    return abstracted(as_picture(picture), job, deadline.seconds_left)


def abstracted(picture: Picture, job: Job, seconds: float) -> Composition:
    if job.settings.method == "network":
        return predicted(picture, job, seconds)
    return in_runs(with_parts(fit_picture(picture, job, seconds)))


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
