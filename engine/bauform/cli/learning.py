"""The commands train, label and evaluate."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bauform.cli.options import fields_among, progress
from bauform.settings import Assignment, Renderer, TrainSettings

_DEFAULTS = TrainSettings()


def train(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Pictures of one sort.", readable=False)],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    steps: Annotated[int, typer.Option(help="Each learns from one batch.")] = _DEFAULTS.steps,
    batch: Annotated[int, typer.Option(help="The pictures in a step.")] = _DEFAULTS.batch,
    shapes: Annotated[int, typer.Option(help="How many slots.")] = _DEFAULTS.shapes,
    offsets: Annotated[bool, typer.Option(help="Let the primitives' points move.")] = _DEFAULTS.offsets,
    augment: Annotated[float, typer.Option(help="The strength of random perspective; 0 for none.")] = _DEFAULTS.augment,
    clip: Annotated[bool, typer.Option(help="Also compare CLIP's activations.")] = _DEFAULTS.clip,
    revive: Annotated[bool, typer.Option(help="Draw idle slots to what is still wrong.")] = _DEFAULTS.revive,
    assignment: Annotated[Assignment, typer.Option(help="How a slot chooses its kind.")] = _DEFAULTS.assignment,
    sigma: Annotated[float, typer.Option(help="Of the Gaussian filter, in pixels of 128.")] = _DEFAULTS.sigma,
    kernel: Annotated[float, typer.Option(help="The filter's size, as a share of the picture.")] = _DEFAULTS.kernel,
    annealing: Annotated[
        int, typer.Option(help="The steps in which sigma falls by e; 0 keeps it.")
    ] = _DEFAULTS.annealing,
    renderer: Annotated[Renderer, typer.Option(help="diffvg needs pydiffvg.")] = _DEFAULTS.renderer,
    seed: Annotated[int, typer.Option(help="Another seed starts elsewhere.")] = _DEFAULTS.seed,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from MODEL.checkpoint.")] = False,
) -> None:
    """Train a model whose slots keep their meaning over a collection."""
    settings = TrainSettings(**fields_among(locals(), TrainSettings))

    from bauform.actions import learning

    with progress(steps) as show:
        report = learning.train(
            folder, output, settings, resume, on_step=lambda done, error: show(done, f": error {error:.5f}")
        )
    print(f"{folder} -> {output}, with a report in {report}")


def label(
    model: Annotated[Path, typer.Argument(metavar="MODEL", readable=False)],
    slot: Annotated[int, typer.Option(help="The report shows where each one lies.")],
    role: Annotated[str, typer.Option(help="Such as eye; none takes it away.")],
    part: Annotated[str, typer.Option(help="Such as left-eye.  [default: the role]", show_default=False)] = "",
) -> None:
    """Give a slot of a model a role, once for all its results."""
    from bauform.actions import learning

    learning.label(model, slot, role, part)


def evaluate(
    pictures: Annotated[Path, typer.Argument(metavar="PICTURES", help="A folder.", readable=False)],
    results: Annotated[Path, typer.Argument(metavar="RESULTS", help="A folder of NAME.svg.", readable=False)],
    clip: Annotated[bool, typer.Option(help="Also the CLIP distance and retrieval.")] = True,
) -> None:
    """Score results against their pictures, as a line of JSON."""
    from bauform.actions import evaluation

    print(json.dumps(evaluation.evaluate(pictures, results, clip)._asdict()))
