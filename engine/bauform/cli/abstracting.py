"""The commands abstract, variants and refine."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from bauform.cli.options import Output, fields_among, report
from bauform.errors import BauformError
from bauform.settings import (
    VARIANT_COUNTS,
    VARIANT_STYLES,
    Background,
    Content,
    Effort,
    Method,
    Mirror,
    Preset,
    Regularity,
    Settings,
    Style,
    counts_from,
    shapes_from,
    styles_from,
)

_DEFAULTS = Settings()


def _setting(name: str, text: str, **more: Any) -> Any:
    """An option that is None unless given, so that a preset can supply it."""
    return typer.Option(help=f"{text}  [default: {getattr(_DEFAULTS, name) or 'none'}]", show_default=False, **more)


def _switch(text: str) -> Any:
    return typer.Option(help=text, show_default=False)


PresetOption = Annotated[Preset, typer.Option(help="Defaults for a sort of picture; other options override them.")]
Kinds = Annotated[str | None, _setting("kinds", "The kinds to use, such as circle,triangle.")]
Palette = Annotated[str | None, _setting("palette", "A number of inks, a list of colors, a .gpl file or a name.")]
BackgroundOption = Annotated[Background | None, _setting("background", "Whether a plain ground stays.")]
EffortOption = Annotated[Effort | None, _setting("effort", "How long to search.")]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="For each input; the best result so far is written.")]
Seed = Annotated[int, typer.Option(help="Another seed searches another way.")]


def abstract(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="IN...", help="Pictures, or folders of them.", readable=False)
    ],
    output: Output,
    preset: PresetOption = "auto",
    shapes: Annotated[
        str | None, _setting("shapes", "At most this many, the backdrop aside.", metavar="N|auto")
    ] = None,
    detail: Annotated[int | None, _setting("detail", "With --shapes auto: 0 keeps the gist, 100 every speck.")] = None,
    style: Annotated[Style | None, _setting("style", "The most freedom that a shape may take.")] = None,
    kinds: Kinds = None,
    palette: Palette = None,
    background: BackgroundOption = None,
    content: Annotated[
        Content | None, _setting("content", "Art is rebuilt from its parts; a photo is painted.")
    ] = None,
    regularity: Annotated[Regularity | None, _setting("regularity", "Strict straightens a wobbly scan.")] = None,
    mirror: Annotated[Mirror | None, _setting("mirror", "Forces a mirror axis; the left or top half decides.")] = None,
    gradients: Annotated[bool | None, _switch("Paint soft shading with gradients.")] = None,
    translucent: Annotated[bool | None, _switch("Let shapes be see-through.")] = None,
    trace: Annotated[bool | None, _switch("Trace what is no primitive, such as lettering.")] = None,
    effort: EffortOption = None,
    time_limit: TimeLimit = _DEFAULTS.time_limit,
    seed: Seed = _DEFAULTS.seed,
    jobs: Annotated[int | None, typer.Option(help="How many cores to use.  [default: all]", show_default=False)] = None,
    as_set: Annotated[
        bool, typer.Option("--as-set", help="The same part gets one slot, and one ink one color, in all.")
    ] = False,
    skip_done: Annotated[bool, typer.Option("--skip-done", help="Leave pictures whose result is newer.")] = False,
    cluster: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="A Dask scheduler whose workers see the same files.", show_default=False),
    ] = "",
    method: Annotated[Method | None, _setting("method", "A network's slots mean the same in all its results.")] = None,
    model: Annotated[
        str | None, typer.Option(metavar="FILE", help="For the network.  [default: faces]", show_default=False)
    ] = None,
) -> None:
    """Rebuild pictures from a few primitives."""
    if model and method == "fit":
        raise BauformError("A model is for --method network.")
    method = "network" if model else method
    options = fields_among(locals(), Settings)
    settings = Settings.of(preset, **options | {"shapes": shapes and shapes_from(shapes)})

    from rich.console import Console
    from rich.progress import Progress

    from bauform.actions.batch import abstract_planned, on_cluster, pending
    from bauform.actions.planning import plan_files

    plan = pending(plan_files(inputs, output), skip_done, as_set)
    shown = len(plan) > 1 and sys.stderr.isatty()
    with (
        on_cluster(cluster),
        Progress(
            console=Console(stderr=True), transient=True, disable=not shown, redirect_stdout=sys.stdout.isatty()
        ) as progress,
    ):
        report(progress.track(abstract_planned(plan, settings, jobs, as_set), len(plan), description="Abstracting"))


def variants(
    picture: Annotated[Path, typer.Argument(metavar="IN", readable=False)],
    output: Output,
    counts: Annotated[str, typer.Option(help="The shape counts, one for each column.")] = ",".join(
        map(str, VARIANT_COUNTS)
    ),
    styles: Annotated[str, typer.Option(help="The styles, one for each row.")] = ",".join(VARIANT_STYLES),
    preset: PresetOption = "auto",
    kinds: Kinds = None,
    palette: Palette = None,
    background: BackgroundOption = None,
    effort: EffortOption = None,
    time_limit: TimeLimit = _DEFAULTS.time_limit,
    seed: Seed = _DEFAULTS.seed,
) -> None:
    """Lay several counts and styles side by side: in one .svg sheet, or as numbered files in a folder."""
    settings = Settings.of(preset, **fields_among(locals(), Settings))

    from bauform.actions.varying import variants_file

    for path in variants_file(picture, output, settings, counts_from(counts), styles_from(styles)):
        print(f"{picture} -> {path}")


def refine(
    result: Annotated[Path, typer.Argument(metavar="IN.svg", readable=False)],
    output: Output,
    source: Annotated[
        Path | None, typer.Option(help="The picture, unless it lies beside IN.svg or in it.", readable=False)
    ] = None,
    recolor: Annotated[bool, _switch("Also take back colors that clearly differ from the picture's.")] = False,
    time_limit: TimeLimit = _DEFAULTS.time_limit,
) -> None:
    """Move a result's shapes closer to its picture, without changing its construction."""
    from bauform.actions.refining import refine_file

    refine_file(result, output, source, recolor, Settings(time_limit=time_limit).time_limit)
    print(f"{result} -> {output}")
