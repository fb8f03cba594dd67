"""The engine's end of the bridge. They talk in lines of JSON, and pass documents as files.

The bridge sends one request. The engine may ask for renderings any number of times, and ends by
saying either that the document is written or what was wrong.
"""

import json
import os
import sys
import time
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bauform.errors import BauformError
from bauform.settings import PRESETS, Settings, counts_from, shapes_from, styles_from

if TYPE_CHECKING:
    from bauform.actions.subjects import Rendering
    from bauform.files.document import Document

_FOR_ALL_PAGES = ("effort", "time-limit", "seed", "original")
_TIME_TO_HAND_BACK = 0.25
_DEFAULTS = Settings()


def options_of(parameters: dict[str, str]) -> dict[str, str]:
    """Inkscape sends the controls of every page; those of all but the first are prefixed with its name."""
    page = parameters.get("preset", "auto")
    if page == "auto" or parameters.get("action") != "abstract":
        return parameters
    mine = {name.removeprefix(f"{page}-"): value for name, value in parameters.items() if name.startswith(f"{page}-")}
    return mine | {name: parameters[name] for name in (*_FOR_ALL_PAGES, "preset") if name in parameters}


def settings_of(options: dict[str, str]) -> Settings:
    values: dict[str, Any] = {}
    for field in fields(Settings):
        if (text := options.get(field.name.replace("_", "-"))) is None:
            continue
        if field.name == "shapes":
            # A number field cannot say "auto".
            values["shapes"] = "auto" if text == "0" else shapes_from(text)
        else:
            values[field.name] = (
                text.lower() == "true" if field.type is bool else type(getattr(_DEFAULTS, field.name))(text)
            )
    preset: Any = options.get("preset")
    return Settings.of(preset if preset in PRESETS else "auto", **values)


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _run(request: dict[str, Any]) -> None:
    if not request["ids"]:
        raise BauformError("Select a bitmap, a drawing or a result first.")
    from bauform.actions.selection import Selection
    from bauform.actions.subjects import RENDER_SIDE, Rendering
    from bauform.files.document import Document

    scratch = Path(request["scratch"])

    def render(document: "Document", ids: list[str]) -> list["Rendering | None"]:
        document.save(scratch / "render.svg")
        _say(render=ids, document=str(scratch / "render.svg"), side=RENDER_SIDE)
        answers = json.loads(sys.stdin.readline())
        return [
            each and Rendering(Path(each["png"]).read_bytes(), complex(*each["box"][:2]), complex(*each["box"][2:]))
            for each in answers
        ]

    action, options = (
        request["parameters"].get("action", "abstract"),
        options_of({"action": "abstract"} | request["parameters"]),
    )
    settings = settings_of(options)
    document = Document.read(Path(request["document"]), *map(Path, request["folders"]))
    seconds = settings.time_limit - (time.time() - request["started"]) - _TIME_TO_HAND_BACK
    selection = Selection(document, request["ids"], render, seconds)
    if action == "variants":
        styles = [
            style
            for style in ("regular", "affine", "free")
            if options.get(style, str(style != "affine")).lower() == "true"
        ]
        selection.variants(settings, counts_from(options.get("counts", "5,10,20")), styles_from(",".join(styles)))
    elif action == "refine":
        selection.refine(recolor=options.get("recolor") == "true")
    else:
        original: Any = options.get("original", "hide")
        selection.abstract(settings, original, focus=options.get("focus") == "true")
    document.declare_namespaces()
    document.save(scratch / "result.svg")
    _say(result=str(scratch / "result.svg"))


def main() -> None:
    try:
        _run(json.loads(sys.stdin.readline()))
    except BauformError as error:
        _say(message=str(error))
    # Inkscape is waiting, and an orderly teardown of the libraries takes a tenth of a second.
    os._exit(0)


if __name__ == "__main__":
    main()
