"""The commands split, flatten, outline and clean."""

from pathlib import Path
from typing import Annotated

import typer

from bauform.cli.options import Drawings, Output, report, report_files
from bauform.settings import OUTLINE_COLOR, OUTLINE_WIDTH


def split(sheet: Annotated[Path, typer.Argument(metavar="IN", readable=False)], output: Output) -> None:
    """Cut a sheet of stickers or icons into a picture for each."""
    from bauform.actions import splitting

    report_files(splitting.split(sheet, output))


def flatten(inputs: Drawings, output: Output) -> None:
    """Leave one path for each color and no overlaps, for cutters and screen printing."""
    from bauform.actions.flattening import flatten_files

    report(flatten_files(inputs, output))


def outline(
    inputs: Drawings,
    output: Output,
    width: Annotated[float, typer.Option(help="In mm; 0 takes it away.")] = OUTLINE_WIDTH,
    color: Annotated[str, typer.Option(help="Any color of CSS.")] = OUTLINE_COLOR,
) -> None:
    """Give each drawing a sticker's border."""
    from bauform.actions.outlining import outline_files

    report(outline_files(inputs, output, width, color))


def clean(inputs: Drawings, output: Output) -> None:
    """Delete the hidden pictures that results were made from."""
    from bauform.actions.cleaning import clean_files

    report(clean_files(inputs, output))
