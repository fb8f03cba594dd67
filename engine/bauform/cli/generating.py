"""The command generate."""

from pathlib import Path
from typing import Annotated

import typer

from bauform.cli.options import fields_among, report_files
from bauform.errors import BauformError
from bauform.settings import GenerateSettings, Layout, Symmetry

_DEFAULTS = GenerateSettings()


def generate(
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder; or an .svg file, for one layout or a sheet.")
    ],
    layout: Annotated[Layout, typer.Option(help="With auto, the seed picks a family.")] = _DEFAULTS.layout,
    seed: Annotated[int, typer.Option(help="Of the first layout; the others count on from it.")] = _DEFAULTS.seed,
    variation: Annotated[int, typer.Option(help="Another arrangement in the same manner.")] = _DEFAULTS.variation,
    count: Annotated[int, typer.Option(help="How many layouts.")] = 1,
    size: Annotated[str, typer.Option(metavar="WxH", help="Such as 800x600, 50x70cm or A3.")] = _DEFAULTS.size,
    palette: Annotated[
        str, typer.Option(help="A list of colors, a .gpl file, a picture or a name; auto is bauhaus, or --like's own.")
    ] = _DEFAULTS.palette,
    density: Annotated[int, typer.Option(help="From 0, few shapes, to 100.")] = _DEFAULTS.density,
    symmetry: Annotated[Symmetry, typer.Option(help="How the right half repeats the left.")] = _DEFAULTS.symmetry,
    kinds: Annotated[str, typer.Option(help="The kinds to use, such as circle,rectangle.")] = _DEFAULTS.kinds,
    margin: Annotated[str, typer.Option(help="Such as 12mm; with auto, the family decides.")] = _DEFAULTS.margin,
    bleed: Annotated[str, typer.Option(help="How far the art runs on beyond the page, such as 3mm.")] = _DEFAULTS.bleed,
    title: Annotated[str, typer.Option(help="Live text beneath the shapes.", show_default=False)] = _DEFAULTS.title,
    subtitle: Annotated[str, typer.Option(help="A smaller line.", show_default=False)] = _DEFAULTS.subtitle,
    like: Annotated[
        Path | None,
        typer.Option(metavar="PICTURE", help="Take its shapes and colors; a mosaic draws it.", readable=False),
    ] = None,
    motifs: Annotated[
        list[Path] | None,
        typer.Option("--motif", metavar="FILE.svg", help="Your own form. May be given again.", readable=False),
    ] = None,
    vary: Annotated[
        Path | None, typer.Option(metavar="FILE.svg", help="More like this layout, with its settings.", readable=False)
    ] = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="ID|SLOT", help="With --vary, a shape that stays. May be given again.")
    ] = None,
) -> None:
    """Compose Bauhaus layouts."""
    settings = GenerateSettings(**fields_among(locals(), GenerateSettings))
    if keep and not vary:
        raise BauformError("--keep needs --vary, which names the layout.")
    if vary and (like or motifs or settings != _DEFAULTS):
        raise BauformError("--vary takes its settings from the layout; give only --count and --keep with it.")

    from bauform.actions.briefing import brief_for, brief_from_file, motif_from_file, series_of
    from bauform.actions.generation import generate_files

    brief = (
        brief_from_file(vary, keep or ())
        if vary
        else brief_for(settings, like, list(map(motif_from_file, motifs or ())))
    )
    inputs = [each for each in (vary, like, *(motifs or ())) if each]
    report_files(generate_files(list(series_of(brief, count, bool(vary))), output, inputs))
