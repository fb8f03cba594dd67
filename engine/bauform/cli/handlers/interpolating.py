"""The dialogs Interpolate and Export Animation."""

import itertools
import os
from dataclasses import replace
from pathlib import Path

from bauform.actions.between import Keys, guide_among
from bauform.actions.interpolation import ANIMATIONS, export_film
from bauform.cli.request import Click
from bauform.errors import BauformError
from bauform.settings import InterpolateSettings

_WHAT = "two or more groups"


def interpolate(click: Click) -> None:
    selected, settings = click.selected(_WHAT), InterpolateSettings(**click.values_for(InterpolateSettings))
    mode, between = click.controls.get("mode", "row"), int(click.controls.get("between", 5))
    if mode == "path":
        selected.remove(guide := guide_among(selected))
        Keys(click.document, selected, _by_click(click)).add_along(settings, between, guide)
    elif mode == "blend":
        share = float(click.controls.get("position", 50)) / 100
        Keys(click.document, selected, _by_click(click)).add_blend(settings, share)
    else:
        Keys(click.document, selected, _by_click(click)).add_row(settings, between)


def animate(click: Click) -> str:
    keys = Keys(click.document, click.selected(_WHAT), _by_click(click))
    keys.stills = [still.moved_to(0) for still in keys.stills]
    kind = click.controls.get("kind", "svg")
    settings = InterpolateSettings(**click.values_for(InterpolateSettings))
    output = _free_path(click, "" if kind.endswith("-frames") else f".{kind}")
    settings = replace(settings, format="png" if kind == "png-frames" else "svg")
    export_film(keys.film(settings), output, settings)
    return "" if str(output) == click.controls.get("file") else f"The animation is in {output}"


def _by_click(click: Click) -> bool:
    return click.controls.get("order") == "click"


def _free_path(click: Click, suffix: str) -> Path:
    """Inkscape remembers the last name, so an earlier export would be lost under it."""
    chosen = Path(click.controls.get("file", ""))
    # Inkscape completes an empty or relative name with the extension's own folder.
    if chosen.resolve().is_relative_to(Path.cwd()):
        if not click.saved_in:
            raise BauformError("Choose a file to export to, or save the document first.")
        chosen = click.saved_in / chosen.resolve().relative_to(Path.cwd())
    if os.path.isdir(chosen):
        chosen /= "animation"
    stem = chosen.stem if chosen.suffix.lower() in (*ANIMATIONS, ".png") else chosen.name
    paths = (chosen.with_name(stem + f"-{count}" * (count > 1) + suffix) for count in itertools.count(1))
    return next(each for each in paths if not os.path.lexists(each))
