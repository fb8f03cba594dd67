"""The dialogs Abstract, Variants and Refine."""

from dataclasses import replace
from typing import Any, get_args

from bauform.actions.selection import Selection
from bauform.cli.request import Click
from bauform.settings import PRESETS, VARIANT_COUNTS, VARIANT_STYLES, Settings, Style, counts_from, shapes_from

_FOR_ALL_PAGES = ("preset", "effort", "time-limit", "seed", "original")


def abstract(click: Click) -> None:
    click = on_its_page(click)
    original: Any = click.controls.get("original", "hide")
    _selection(click).abstract(settings_of(click), original, click.is_on("focus"))


def variants(click: Click) -> None:
    styles = [style for style in get_args(Style) if click.is_on(style, style in VARIANT_STYLES)]
    counts = counts_from(click.controls["counts"]) if "counts" in click.controls else list(VARIANT_COUNTS)
    _selection(click).variants(settings_of(click), counts, styles)


def refine(click: Click) -> None:
    _selection(click).refine(click.is_on("recolor"))


def on_its_page(click: Click) -> Click:
    """Inkscape sends the controls of every page; those of all but the first are prefixed with its name."""
    controls = click.controls
    if (page := controls.get("preset", "auto")) == "auto":
        return click
    own = {name.removeprefix(f"{page}-"): text for name, text in controls.items() if name.startswith(f"{page}-")}
    return replace(click, controls=own | {name: controls[name] for name in _FOR_ALL_PAGES if name in controls})


def settings_of(click: Click) -> Settings:
    values = click.values_for(Settings)
    if "shapes" in values:
        # A number field cannot say "auto".
        values["shapes"] = shapes_from(values["shapes"]) or "auto"
    values["model"] = click.file("model")
    preset: Any = click.controls.get("preset")
    return Settings.of(preset if preset in PRESETS else "auto", **values)


def _selection(click: Click) -> Selection:
    click.selected("a bitmap, a drawing or a result")
    return Selection(click.document, click.ids, click.render, click.seconds_left(settings_of(click).time_limit))
