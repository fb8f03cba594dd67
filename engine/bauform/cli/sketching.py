"""The commands tidy, recognize, train-recognizer and evaluate-recognizer."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bauform.cli.options import Drawings, Output, fields_among, progress, report
from bauform.settings import Hog, Join, RecognizerMethod, RecognizerSettings

_DEFAULTS = RecognizerSettings()
Data = Annotated[
    Path, typer.Argument(metavar="DATA", help="A folder of NAME/*.svg, or Quick, Draw! ndjson.", readable=False)
]
Model = Annotated[str, typer.Option(help="A file that train-recognizer wrote.", show_default=False)]
HogOption = Annotated[Hog, typer.Option(help="words: what the histograms are summed from.")]
Spatial = Annotated[bool, typer.Option(help="words: share ink between neighbouring cells.")]
JoinOption = Annotated[Join, typer.Option(help="words: how the global features come in.")]
Rerank = Annotated[bool, typer.Option(help="words: re-rank the ten best by ICP.")]
Keep = Annotated[int, typer.Option(help="words: the most typical examples to keep of each class.")]
Cost = Annotated[float, typer.Option(help="words: the SVMs' C.")]
Gamma = Annotated[float, typer.Option(help="words: of the SVMs' kernel.")]
Steps = Annotated[int, typer.Option(help="network: each learns from one batch.")]
Batch = Annotated[int, typer.Option(help="network: the sketches in a step.")]
Seed = Annotated[int, typer.Option(help="Another seed starts elsewhere.")]


def recognize(
    source: Annotated[Path, typer.Argument(metavar="IN.svg|IN.ndjson", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each sketch.")] = False,
    model: Model = "",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Also save the SVG with labels.")] = None,
    captions: Annotated[bool, typer.Option(help="There, write the guesses under each sketch.")] = True,
) -> None:
    """Say what each sketch shows."""
    from bauform.actions.recognizing import read_recognizer, recognize_file

    for guess in recognize_file(source, read_recognizer(model), output, captions):
        print(json.dumps(guess._asdict()) if as_json else guess)


def train_recognizer(
    data: Data,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    method: Annotated[RecognizerMethod, typer.Option(help="symbols needs only a few drawings.")] = _DEFAULTS.method,
    hog: HogOption = _DEFAULTS.hog,
    spatial: Spatial = _DEFAULTS.spatial,
    join: JoinOption = _DEFAULTS.join,
    rerank: Rerank = _DEFAULTS.rerank,
    keep: Keep = _DEFAULTS.keep,
    cost: Cost = _DEFAULTS.cost,
    gamma: Gamma = _DEFAULTS.gamma,
    steps: Steps = _DEFAULTS.steps,
    batch: Batch = _DEFAULTS.batch,
    seed: Seed = _DEFAULTS.seed,
    credit: Annotated[str, typer.Option(help="Whose drawings these are.", show_default=False)] = "",
) -> None:
    """Teach Recognize your own symbols."""
    settings = RecognizerSettings(**fields_among(locals(), RecognizerSettings))

    from bauform.actions import teaching

    with progress(steps if method == "network" else None) as show:
        labels = teaching.train_recognizer(data, output, settings, credit, show)
    print(f"{data} -> {output}, which knows {len(labels)} things")


def evaluate_recognizer(
    data: Data,
    model: Model = "",
    method: Annotated[
        RecognizerMethod | None, typer.Option(help="Instead, train by this method in three folds.", show_default=False)
    ] = None,
    hog: HogOption = _DEFAULTS.hog,
    spatial: Spatial = _DEFAULTS.spatial,
    join: JoinOption = _DEFAULTS.join,
    rerank: Rerank = _DEFAULTS.rerank,
    keep: Keep = _DEFAULTS.keep,
    cost: Cost = _DEFAULTS.cost,
    gamma: Gamma = _DEFAULTS.gamma,
    steps: Steps = _DEFAULTS.steps,
    batch: Batch = _DEFAULTS.batch,
    seed: Seed = _DEFAULTS.seed,
) -> None:
    """Score a recogniser on labelled sketches, as a line of JSON."""
    if model and method:
        raise typer.BadParameter("give --model or --method, not both")
    chosen = RecognizerSettings(**fields_among(locals(), RecognizerSettings)) if method else model

    from bauform.actions import teaching

    print(json.dumps(teaching.evaluate_recognizer(data, chosen)._asdict()))


def tidy(inputs: Drawings, output: Output) -> None:
    """Turn pencil strokes into clean shapes. It also reads Quick, Draw! ndjson."""
    from bauform.actions.tidying import tidy_files

    report(tidy_files(inputs, output))
