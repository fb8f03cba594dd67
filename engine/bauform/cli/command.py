"""The `bauform` command. Each action imports the engine itself, so that help comes at once."""

import sys
from typing import Annotated

import typer

from bauform import __version__
from bauform.cli import abstracting, editing, finishing, generating, interpolating, learning, sketching
from bauform.cli.options import complain
from bauform.errors import BauformError

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"bauform {__version__}")
        raise typer.Exit


@app.callback()
def bauform(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turns bitmaps into a few clean, editable, tagged primitives."""


def doctor() -> None:
    """Check the installation, and compile the kernels if they are not yet."""
    from bauform.actions.health import checks

    healthy = True
    for check in checks():
        print(f"{'ok    ' if check.ok else 'FAILED'} {check.name}: {check.detail}", flush=True)
        healthy &= check.ok
    if not healthy:
        raise typer.Exit(1)


def install() -> None:
    """Put the extension into Inkscape, with this installation as its engine."""
    from bauform.actions import installing

    installing.install()
    doctor()
    print("Installed. Restart Inkscape, select a bitmap, and choose Extensions > Bauform > Abstract.", flush=True)


for _command in (
    *(abstracting.abstract, abstracting.variants, abstracting.refine),
    *(editing.replace, editing.recolor, editing.tag),
    interpolating.interpolate,
    generating.generate,
    *(learning.train, learning.label, learning.evaluate),
    *(sketching.tidy, sketching.recognize, sketching.train_recognizer, sketching.evaluate_recognizer),
    *(finishing.split, finishing.flatten, finishing.outline, finishing.clean),
    *(install, doctor),
):
    app.command()(_command)


def main() -> None:
    # A file's name may hold characters that the terminal's encoding lacks.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="bauform")
    except BauformError as error:
        complain(str(error))
        sys.exit(1)
