"""The commands replace, recolor and tag."""

from typing import Annotated

import typer

from bauform.cli.options import Drawings, Output, fields_among, report
from bauform.errors import BauformError
from bauform.settings import PALETTE, ROLES, Overlay, ReplaceSettings

_DEFAULTS = ReplaceSettings()
Ids = Annotated[
    list[str] | None, typer.Option("--id", help="An element, by its id. May be given again.", show_default=False)
]


def replace(
    inputs: Drawings,
    output: Output,
    role: Annotated[str, typer.Option(help=f"The parts to replace: {', '.join(ROLES)}.")] = _DEFAULTS.role,
    slot: Annotated[int | None, typer.Option(help="Instead, the part in this slot.", show_default=False)] = None,
    kind: Annotated[str, typer.Option(help="Instead, every shape of this kind.", show_default=False)] = _DEFAULTS.kind,
    ids: Ids = None,
    shape: Annotated[str, typer.Option("--with", metavar="KIND|FILE.svg", help="The replacement.")] = _DEFAULTS.shape,
    points: Annotated[int, typer.Option(help="Of a star or a polygon.")] = _DEFAULTS.points,
    inner: Annotated[float, typer.Option(help="A star's inner radius, as a share of the outer.")] = _DEFAULTS.inner,
    color: Annotated[str, typer.Option(help="Instead of the part's own.", show_default=False)] = _DEFAULTS.color,
    size: Annotated[float, typer.Option(help="Times the part's size.")] = _DEFAULTS.size,
    turn: Annotated[float, typer.Option(metavar="DEGREES", help="Clockwise.")] = _DEFAULTS.turn,
    mirror: Annotated[bool, typer.Option(help="Mirror the right one of a pair.")] = _DEFAULTS.mirror,
    keep_pose: Annotated[
        bool, typer.Option(help="Take over the part's stretch, shear and turn.")
    ] = _DEFAULTS.keep_pose,
) -> None:
    """Put another shape in the place of a part. By default, stars for eyes."""
    settings = ReplaceSettings(**fields_among(locals(), ReplaceSettings))
    if sum((role != _DEFAULTS.role, slot is not None, bool(kind), bool(ids))) > 1:
        raise BauformError("Give only one of --role, --slot, --kind and --id.")

    from bauform.actions.replacing import replace_files

    report(replace_files(inputs, output, settings, ids or ()))


def recolor(
    inputs: Drawings,
    output: Output,
    palette: Annotated[str, typer.Option(help="A list of colors, a .gpl file or a name.")] = PALETTE,
    rotate: Annotated[int, typer.Option(help="Moves every choice on through the palette.")] = 0,
) -> None:
    """Give drawings a new colorway. One ink gets one color in all of them."""
    from bauform.actions.recoloring import recolor_files

    report(recolor_files(inputs, output, palette, rotate))


def tag(
    inputs: Drawings,
    output: Output,
    role: Annotated[
        str, typer.Option(help="auto finds roles, keep leaves them; any other, or none, is for --id.")
    ] = "auto",
    ids: Ids = None,
    overlay: Annotated[Overlay, typer.Option(help="A layer that shows slots and roles.")] = "leave",
) -> None:
    """Find the parts and roles of any vector art, or correct them."""
    if role not in ("auto", "keep") and not ids:
        raise BauformError(f"Say with --id which shapes are to have the role {role}.")

    from bauform.actions.tagging import tag_files

    report(tag_files(inputs, output, ids or (), role, overlay))
