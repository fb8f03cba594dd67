"""Checks that the engine works, which compiles its kernels, and that Inkscape can reach it."""

import platform
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bauform import __version__
from bauform.profile import ENGINE_NOTE, extension_folder, find_profile

_REMEDY = "run 'python3 install.py' in Bauform's folder"


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str


def doctor() -> list[Check]:
    return list(checks())


def checks() -> Iterator[Check]:
    yield Check("Bauform", True, f"{__version__} on Python {platform.python_version()}")
    yield _engine_check()
    yield _extension_check()


def _engine_check() -> Check:
    started = time.perf_counter()
    try:
        kinds = _fit_sample()
    except ImportError as error:
        return Check("engine", False, f"a library is missing or broken ({error}); {_REMEDY}")
    if kinds != ["circle", "rectangle"]:
        return Check("engine", False, f"drew a disc and a bar as {kinds}; {_REMEDY}")
    return Check("engine", True, f"kernels are compiled; a sample took {time.perf_counter() - started:.1f} s")


def _fit_sample() -> list[str]:
    """A picture small enough to be quick, and varied enough to need every kernel."""
    from PIL import Image, ImageDraw

    from bauform import Settings, abstract, load, save

    image = Image.new("RGB", (256, 256), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse((30, 30, 190, 190), "red")
    draw.rectangle((100, 140, 230, 200), "navy")
    with tempfile.TemporaryDirectory() as folder:
        save(abstract(image.reduce(4), Settings(shapes=2, effort="preview")), path := Path(folder, "sample.svg"))
        return [shape.kind.name for shape in load(path).shapes]


def _extension_check() -> Check:
    folder = extension_folder(find_profile())
    if not folder.is_dir():
        return Check("extension", True, "not installed; to use Bauform in Inkscape, run 'bauform install'")
    note = folder / ENGINE_NOTE
    if note.is_file() and Path(note.read_text("utf-8").strip()).is_file():
        return Check("extension", True, str(folder))
    return Check("extension", False, f"{folder} has lost its engine; {_REMEDY}")
