"""The command interpolate."""

from pathlib import Path
from typing import Annotated

import typer

from bauform.cli.options import fields_among, report_files
from bauform.settings import DURATION, FPS, Easing, FrameFormat, InterpolateSettings

_DEFAULTS = InterpolateSettings()


def interpolate(
    inputs: Annotated[list[Path], typer.Argument(metavar="A.svg B.svg [C.svg...]", readable=False)],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder for frames, or an animation: .svg, .gif or .webp.")
    ],
    steps: Annotated[
        int | None,
        typer.Option(help="All frames, both ends included.  [default: by duration and fps]", show_default=False),
    ] = None,
    easing: Annotated[Easing, typer.Option(help="Of each passage.")] = _DEFAULTS.easing,
    duration: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help=f"From first to last, without holds.  [default: {DURATION:g}]"),
    ] = None,
    fps: Annotated[float | None, typer.Option(help=f"Frames a second.  [default: {FPS:g}]")] = None,
    hold: Annotated[float, typer.Option(metavar="SECONDS", help="A rest on each drawing.")] = _DEFAULTS.hold,
    loop: Annotated[bool, typer.Option(help="Play again and again.")] = _DEFAULTS.loop,
    ping_pong: Annotated[bool, typer.Option(help="Play forward, then back.")] = _DEFAULTS.ping_pong,
    size: Annotated[
        int, typer.Option(metavar="PX", help="The longer side; 0 keeps the drawings' own.")
    ] = _DEFAULTS.size,
    format: Annotated[FrameFormat, typer.Option(help="Of the frames in a folder.")] = _DEFAULTS.format,
    at: Annotated[
        float | None, typer.Option(metavar="0..1", help="Write only the blend at this position.", show_default=False)
    ] = None,
    pin: Annotated[
        str, typer.Option(help="Shapes that belong together, by slot, part or id: 3:5,nose:mouth.", show_default=False)
    ] = _DEFAULTS.pin,
) -> None:
    """Morph drawings into each other, as editable frames or as an animation."""
    settings = InterpolateSettings(**fields_among(locals(), InterpolateSettings))

    from bauform.actions.interpolation import animate

    report_files(animate(inputs, output, settings))
