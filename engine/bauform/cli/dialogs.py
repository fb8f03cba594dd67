"""The engine's end of the bridge. They talk in lines of JSON, and pass documents as files.

The bridge sends one request. The engine may ask for renderings any number of times, and ends by
saying where the new document is, or what the designer should know, or both.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from bauform.cli.request import Click, say
from bauform.errors import BauformError
from bauform.files.clones import Copies
from bauform.files.document import Document

_HOMES = {
    "fitting": ("abstract", "variants", "refine"),
    "editing": ("replace", "recolor", "tag"),
    "interpolating": ("interpolate", "animate"),
    "generating": ("generate",),
    "sketching": ("tidy", "recognize"),
    "finishing": ("split", "flatten", "outline", "clean"),
}
"""Each action loads only its own module of `cli.handlers`."""


def _run(request: dict[str, Any]) -> None:
    action, scratch = request["parameters"].get("action", "abstract"), Path(request["scratch"])
    document = Document.read(Path(request["document"]), *map(Path, request["folders"]))
    click = Click(document, request["ids"], request["parameters"], request["started"], scratch)
    home = next(name for name, actions in _HOMES.items() if action in actions)
    copies = Copies(document, () if home in ("fitting", "generating") else click.selected(), home != "editing")
    message = getattr(import_module(f"bauform.cli.handlers.{home}"), action)(click)
    copies.save(scratch / "result.svg")
    say(result=str(scratch / "result.svg"), message=message)


def main() -> None:
    try:
        _run(json.loads(sys.stdin.readline()))
    except BauformError as error:
        say(message=str(error))
    # Inkscape is waiting, and an orderly teardown of the libraries takes a tenth of a second.
    os._exit(0)


if __name__ == "__main__":
    main()
