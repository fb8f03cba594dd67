"""Every dialog says what its command says, and opens in Inkscape."""

import inspect
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from lxml import etree

from bauform.cli.command import app
from bauform.cli.handlers.fitting import on_its_page, settings_of
from bauform.cli.request import Click
from bauform.settings import PRESETS, Settings
from support.drawing import CHECKOUT, svg

DIALOGS = {path.stem: etree.parse(path).getroot() for path in sorted((CHECKOUT / "inkscape_ext").glob("*.inx"))}
COMMANDS = {each.callback.__name__: each.callback for each in app.registered_commands}
COMMANDS["animate"] = COMMANDS["interpolate"]
# These stand for something that the command says in another way, or that needs a canvas.
ONLY_IN_DIALOGS = {
    "abstract": {"original", "focus"},
    "variants": {"regular", "affine", "free"},
    "replace": {"page", "target", "file", "kind", "slot"},
    "recolor": {"colors"},
    "interpolate": {"mode", "between", "position", "order"},
    "generate": {"page", "use", "colors", "palette", "size", "series"},
    "animate": {"file", "kind", "order"},
}


def default_of(control):
    return control[0].get("value") or control[0].get("name") if len(control) else control.text or ""


def options_of(action):
    return {name.replace("_", "-"): each for name, each in inspect.signature(COMMANDS[action]).parameters.items()}


def choices_in(annotation):
    if get_origin(annotation) is Literal:
        return sorted(get_args(annotation))
    return next(filter(None, map(choices_in, get_args(annotation))), None)


@pytest.mark.parametrize("action", DIALOGS)
def test_controls_have_the_commands_names_defaults_and_choices(action):
    options = options_of(action)
    assert DIALOGS[action].findtext("{*}id") == f"org.bauform.{action}"
    for control in DIALOGS[action].iter("{*}param"):
        name = control.get("name")
        if action == "abstract" and name.partition("-")[0] in (*PRESETS, "custom", "advanced"):
            name = name.partition("-")[2]
        if name == "action" or name in ONLY_IN_DIALOGS.get(action, ()):
            continue
        option, offered = options[name], [each.get("value") for each in control.iterfind("{*}option")]
        if offered and choices_in(option.annotation):
            assert sorted(offered) == choices_in(option.annotation)
        if option.default is not None:
            expected = str(option.default).lower()
            assert default_of(control) in (expected, expected.removesuffix(".0")), name


@pytest.mark.parametrize("page", [*PRESETS, "custom", "advanced"])
def test_each_page_of_abstract_is_its_preset(page):
    controls = {each.get("name"): default_of(each) for each in DIALOGS["abstract"].iter("{*}param")} | {"preset": page}
    expected = Settings.of(page if page in PRESETS else "auto")
    assert settings_of(on_its_page(Click(None, [], controls, 0, Path()))) == expected


@pytest.mark.parametrize("action", DIALOGS)
def test_the_dialog_opens_and_fits_a_small_screen(host, tmp_path, action):
    (document := tmp_path / "empty.svg").write_text(svg(""))
    host.set_parameters(action, {})
    script = """inkscape --with-gui --app-id-tag=open --actions="org.bauform.$1" "$2" >/dev/null & pid=$!
    timeout 60 xdotool search --sync --onlyvisible --name "^$3$" getwindowgeometry --shell; kill -9 $pid"""
    answer = host.on_screen("sh", "-c", script, "sh", action, document, DIALOGS[action].findtext("{*}name"))
    geometry = dict(line.split("=") for line in answer.split())
    assert 200 < int(geometry["WIDTH"]) < 900
    assert 100 < int(geometry["HEIGHT"]) < 720
