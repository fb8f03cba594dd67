"""The options of each action, with the names and defaults that the dialog, the command and the library share."""

import math
from dataclasses import dataclass, fields
from typing import Any, Literal, cast, get_args, get_origin

from bauform.errors import BauformError

Style = Literal["regular", "affine", "free"]
Effort = Literal["preview", "normal", "best"]
Background = Literal["keep", "remove"]
Regularity = Literal["off", "gentle", "strict"]
Mirror = Literal["auto", "vertical", "horizontal"]
Content = Literal["auto", "art", "photo"]
Preset = Literal["auto", "logo", "icon", "face", "bauhaus", "photo"]
Overlay = Literal["leave", "show", "remove"]
Easing = Literal["linear", "ease-in", "ease-out", "ease-in-out"]
Layout = Literal["auto", "grid", "subdivision", "diagonal", "concentric", "progression", "poster", "repeat", "mosaic"]
Symmetry = Literal["none", "mirror", "turn"]
Method = Literal["fit", "network"]
Assignment = Literal["soft", "hard", "gumbel", "unlinked"]
Renderer = Literal["bauform", "diffvg"]
RecognizerMethod = Literal["symbols", "words", "network"]
Hog = Literal["vector", "bitmap"]
Join = Literal["none", "concatenate", "multiply"]
FrameFormat = Literal["svg", "png"]

ROLES = ("eye", "brow", "nose", "mouth", "ear", "cheek", "face")
MOST_SHAPES = 2000
FAMILIES = get_args(Layout)[1:-1]
"""Those from which a seed picks."""
MOST_LAYOUTS = 1000
MOST_FRAMES = 2000
PALETTE = "bauhaus"
"""Of Recolor and Generate."""
OUTLINE_WIDTH, OUTLINE_COLOR = 2.0, "white"
DURATION, FPS = 2.0, 25.0
VARIANT_COUNTS = (5, 10, 20)
VARIANT_STYLES: tuple[Style, ...] = ("regular", "free")


def _check(settings: Any, **ranges: tuple[float, float]) -> None:
    """Refuses a word that is not among its field's choices, and a number outside its range."""
    for field in fields(settings):
        name, value = field.name.replace("_", "-"), getattr(settings, field.name)
        if get_origin(field.type) is Literal and value not in get_args(field.type):
            raise BauformError(f"{name} must be one of {', '.join(get_args(field.type))}, not {value!r}.")
        low, high = ranges.get(field.name, (None, None))
        if low is not None and value is not None and not low <= value <= high:
            allowed = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
            raise BauformError(f"{name} must be {allowed}, not {value}.")


@dataclass(frozen=True)
class Settings:
    """Of Abstract."""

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
    method: Method = "fit"
    model: str = ""

    def __post_init__(self) -> None:
        _check(self, detail=(0, 100), seed=(0, math.inf))
        if self.shapes != "auto" and not (isinstance(self.shapes, int) and 1 <= self.shapes <= MOST_SHAPES):
            raise BauformError(f"shapes must be auto or a number from 1 to {MOST_SHAPES}, not {self.shapes!r}.")
        if not 0 < self.time_limit <= math.inf:
            raise BauformError(f"time-limit must be above 0 seconds, not {self.time_limit}.")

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


@dataclass(frozen=True)
class ReplaceSettings:
    """What is replaced is said by `kind`, else by `slot`, else by `role`."""

    role: str = "eye"
    slot: int | None = None
    kind: str = ""
    shape: str = "star"
    points: int = 5
    inner: float = 0.48
    color: str = ""
    size: float = 1.0
    turn: float = 0.0
    mirror: bool = False
    keep_pose: bool = False

    def __post_init__(self) -> None:
        _check(self, slot=(0, math.inf), points=(3, 32), inner=(0.1, 0.9), size=(0.1, 10), turn=(-360, 360))


@dataclass(frozen=True)
class InterpolateSettings:
    """Any two of `steps`, `duration` and `fps` decide the third. `DURATION`, then `FPS`, stand in for missing ones."""

    steps: int | None = None
    easing: Easing = "linear"
    duration: float | None = None
    fps: float | None = None
    hold: float = 0.0
    loop: bool = True
    ping_pong: bool = False
    size: int = 0
    format: FrameFormat = "svg"
    at: float | None = None
    pin: str = ""

    def __post_init__(self) -> None:
        _check(self, steps=(2, MOST_FRAMES), duration=(0.1, 600), fps=(1, 120), hold=(0, 60), size=(0, 8192), at=(0, 1))
        if self.steps and self.duration and self.fps:
            raise BauformError("Give only two of steps, duration and fps; they decide the third.")
        if self.frames > MOST_FRAMES:
            raise BauformError(f"That makes {self.frames} frames; the limit is {MOST_FRAMES}.")

    @property
    def frames(self) -> int:
        """From the first drawing to the last, both included."""
        return self.steps or max(round((self.duration or DURATION) * (self.fps or FPS)), 1) + 1

    @property
    def tick(self) -> float:
        """The seconds from one frame to the next."""
        return 1 / self.fps if self.fps else (self.duration or DURATION) / (self.frames - 1)


@dataclass(frozen=True)
class GenerateSettings:
    """Lengths are px, or have a unit such as mm."""

    layout: Layout = "auto"
    seed: int = 0
    variation: int = 0
    size: str = "A4"
    palette: str = "auto"
    density: int = 50
    symmetry: Symmetry = "none"
    kinds: str = "all"
    margin: str = "auto"
    bleed: str = "0"
    title: str = ""
    subtitle: str = ""

    def __post_init__(self) -> None:
        _check(self, seed=(0, math.inf), variation=(0, math.inf), density=(0, 100))


@dataclass(frozen=True)
class TrainSettings:
    """`sigma`, `kernel` and `annealing` are of the Gaussian filter."""

    steps: int = 3000
    batch: int = 16
    shapes: int = 10
    offsets: bool = True
    augment: float = 0.3
    clip: bool = True
    revive: bool = True
    assignment: Assignment = "soft"
    sigma: float = 2.0
    kernel: float = 0.5
    annealing: int = 500
    renderer: Renderer = "bauform"
    seed: int = 0

    def __post_init__(self) -> None:
        ranges = {"steps": (1, 10**7), "shapes": (1, 100), "augment": (0, 0.8), "sigma": (0, 64), "kernel": (0, 1)}
        _check(self, **ranges, batch=(2, 1024), annealing=(0, math.inf), seed=(0, math.inf))


@dataclass(frozen=True)
class RecognizerSettings:
    """`hog` to `gamma` are of the method `words`; `steps` and `batch` are of `network`."""

    method: RecognizerMethod = "symbols"
    hog: Hog = "vector"
    spatial: bool = True
    join: Join = "concatenate"
    rerank: bool = True
    keep: int = 60
    cost: float = 3.2
    gamma: float = 17.8
    steps: int = 8500
    batch: int = 256
    seed: int = 0

    def __post_init__(self) -> None:
        ranges = {"keep": (1, math.inf), "cost": (1e-3, 1e6), "gamma": (1e-3, 1e6), "seed": (0, 2**32 - 1)}
        _check(self, **ranges, steps=(1, 10**7), batch=(2, 4096))


def shapes_from(text: str) -> Any:
    """A number if the text is one. `Settings` judges the rest."""
    return int(text) if text.strip().isdecimal() else text


def counts_from(text: str) -> list[int]:
    return [shapes_from(word) for word in text.replace(",", " ").split()]


def styles_from(text: str) -> list[Style]:
    return cast(list[Style], text.replace(",", " ").split())
