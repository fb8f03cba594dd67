"""One press of Apply: the document, the selection and the dialog's controls."""

import json
import os
import sys
import time
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from bauform.errors import BauformError
from bauform.files.document import Document
from bauform.files.markup import Element

if TYPE_CHECKING:
    from bauform.actions.subjects import Rendering

_TIME_TO_HAND_BACK, _TIME_FOR_AN_ELEMENT = 0.25, 4e-4


@dataclass
class Click:
    document: Document
    ids: list[str]
    """In the order in which they were selected."""
    controls: dict[str, str]
    started: float
    scratch: Path

    @property
    def saved_in(self) -> Path | None:
        """The document's folder, unless it was never saved."""
        return next(iter(self.document.folders[1:]), None)

    def selected(self, what: str = "") -> list[Element]:
        """If `what` says what to select, nothing is not enough."""
        found = [each for each in map(self.document.find, self.ids) if each is not None]
        if what and not found:
            raise BauformError(f"Select {what} first.")
        return found

    def is_on(self, name: str, default: bool = False) -> bool:
        return self.controls.get(name, str(default)).lower() == "true"

    def file(self, name: str) -> str:
        """Inkscape completes an empty file name with a folder."""
        return "" if os.path.isdir(path := self.controls.get(name, "")) else path

    def values_for(self, settings: Any) -> dict[str, Any]:
        """The controls that are fields of a class of settings, each in the type of its default."""
        values = {}
        for field in fields(settings):
            if (name := field.name.replace("_", "-")) in self.controls:
                convert: Any = get_args(field.type)[0] if field.default is None else type(field.default)
                values[field.name] = self.is_on(name) if convert is bool else convert(self.controls[name])
        return values

    def render(self, document: Document, ids: list[str]) -> list["Rendering | None"]:
        from bauform.actions.subjects import RENDER_SIDE, Rendering

        return [
            each and Rendering(Path(each["png"]).read_bytes(), complex(*each["box"][:2]), complex(*each["box"][2:]))
            for each in self._ask_inkscape(document, ids, RENDER_SIDE)
        ]

    def boxes_of(self, elements: list[Element]) -> list[tuple[complex, complex]]:
        """The corners of those that show, in the page's px. Only Inkscape knows how large a text is."""
        answers = self._ask_inkscape(self.document, [each.get("id", "") for each in elements], 0) if elements else []
        return [(low := complex(*each["box"][:2]), low + complex(*each["box"][2:])) for each in answers if each]

    def _ask_inkscape(self, document: Document, ids: list[str], side: int) -> list[Any]:
        document.save(self.scratch / "render.svg")
        say(render=ids, document=str(self.scratch / "render.svg"), side=side)
        return json.loads(sys.stdin.readline())

    def seconds_left(self, limit: float) -> float:
        """Inkscape's saving and reloading of a large document freezes it too, and may take half of the limit."""
        handling = min(_TIME_FOR_AN_ELEMENT * sum(1 for _ in self.document.root.iter()), limit / 2)
        return limit - (time.time() - self.started) - _TIME_TO_HAND_BACK - handling


def say(**message: object) -> None:
    print(json.dumps(message), flush=True)
