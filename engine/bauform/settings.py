"""The options of Abstract, with the names and defaults that the dialog, the command and the library share."""

import math
from dataclasses import dataclass, fields
from typing import Any, Literal, cast, get_args

from bauform.errors import BauformError

Style = Literal["regular", "affine", "free"]
Effort = Literal["preview", "normal", "best"]
Background = Literal["keep", "remove"]
Regularity = Literal["off", "gentle", "strict"]
Mirror = Literal["auto", "vertical", "horizontal"]
Content = Literal["auto", "art", "photo"]
Preset = Literal["auto", "logo", "icon", "face", "bauhaus", "photo"]

MOST_SHAPES = 2000
VARIANT_COUNTS = (5, 10, 20)
VARIANT_STYLES: tuple[Style, ...] = ("regular", "free")


@dataclass(frozen=True)
class Settings:
    shapes: int | Literal["auto"] = "auto"
    detail: int = 50
    style: Style = "regular"
    kinds: str = "all"
    palette: str = ""
    background: Background = "keep"
    content: Content = "auto"
    regularity: Regularity = "gentle"
    mirror: Mirror = "auto"
    gradients: bool = False
    translucent: bool = False
    trace: bool = False
    effort: Effort = "normal"
    time_limit: float = 10.0
    seed: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            choices = get_args(field.type) if field.name != "shapes" else ()
            if choices and getattr(self, field.name) not in choices:
                raise BauformError(
                    f"{field.name} must be one of {', '.join(choices)}, not {getattr(self, field.name)!r}."
                )
        if self.shapes != "auto" and not (isinstance(self.shapes, int) and 1 <= self.shapes <= MOST_SHAPES):
            raise BauformError(f"shapes must be auto or a number from 1 to {MOST_SHAPES}, not {self.shapes!r}.")
        if not 0 <= self.detail <= 100:
            raise BauformError(f"detail must be from 0 to 100, not {self.detail}.")
        if not 0 < self.time_limit <= math.inf:
            raise BauformError(f"time-limit must be above 0 seconds, not {self.time_limit}.")
        if self.seed < 0:
            raise BauformError(f"seed must be 0 or more, not {self.seed}.")

    @classmethod
    def of(cls, preset: Preset = "auto", **options: Any) -> "Settings":
        """A preset, changed by the options that are not None."""
        if preset not in PRESETS:
            raise BauformError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}.")
        return cls(**PRESETS[preset] | {name: value for name, value in options.items() if value is not None})


PRESETS: dict[str, dict[str, Any]] = {
    "auto": {},
    "logo": {"content": "art", "background": "remove", "trace": True},
    "icon": {"content": "art", "background": "remove", "detail": 60},
    "face": {"content": "art", "background": "remove"},
    "bauhaus": {
        "kinds": "triangle,rectangle,circle,semicircle,quarter-circle",
        "regularity": "strict",
        "palette": "bauhaus",
    },
    "photo": {"content": "photo", "shapes": 200, "style": "affine"},
}


def shapes_from(text: str) -> Any:
    """A number if the text is one. `Settings` judges the rest."""
    return int(text) if text.strip().isdecimal() else text


def counts_from(text: str) -> list[int]:
    return [shapes_from(word) for word in text.replace(",", " ").split()]


def styles_from(text: str) -> list[Style]:
    return cast(list[Style], text.replace(",", " ").split())
