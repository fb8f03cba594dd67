"""Palettes by name, as a list of colors, or from a GIMP palette file."""

import re
from pathlib import Path

from PIL import ImageColor

from bauform.errors import BauformError
from bauform.files.storage import read_file
from bauform.shapes.paint import Color

NAMED = {
    "bauhaus": "#f1ebdd,#1b1b1b,#d12b2b,#f4bf1f,#1f4a9e",
    "de-stijl": "#ffffff,#111111,#dd0100,#fac901,#225095",
    "dessau": "#efe6d2,#22262e,#c8442c,#e3a52b,#2c6e7f,#9a9c8f",
    "riso": "#fdf8ef,#ff48b0,#0078bf,#ffe800,#22223b",
    "earth": "#f3ead8,#2f2a25,#b5532a,#d9a441,#5d7052,#8c6a4f",
    "grays": "#ffffff,#c4c4c4,#888888,#4a4a4a,#111111",
}


def read_palette(text: str) -> int | tuple[Color, ...]:
    """A number of inks, or the inks themselves."""
    text = text.strip()
    if text.isdecimal() and len(text) < 6:
        if int(text) == 0:
            raise BauformError("A palette needs at least one ink.")
        return int(text)
    if text.lower().endswith(".gpl"):
        return _read_gpl(Path(text).expanduser())
    words = re.findall(r"\w+\([^)]*\)|[^\s,;]+", NAMED.get(text.lower(), text))
    if not words:
        raise BauformError(f"The palette {text!r} lists no colors.")
    return tuple(map(read_color, words))


def read_colors(text: str) -> tuple[Color, ...]:
    """A palette where there is no picture to take a number of inks from."""
    if isinstance(palette := read_palette(text), int):
        raise BauformError(f"Give colors, a .gpl file or a named palette ({', '.join(NAMED)}), not a number.")
    return palette


def read_color(word: str) -> Color:
    try:
        channels = ImageColor.getrgb(f"#{word}" if re.fullmatch(r"[0-9a-fA-F]{6}", word) else word)
    except ValueError as error:
        known = ", ".join(NAMED)
        raise BauformError(f"{word!r} is not a color, a .gpl file or a named palette ({known}).") from error
    return Color(*(min(channel, 255) / 255 for channel in channels[:3]))


def _read_gpl(path: Path) -> tuple[Color, ...]:
    # Pillow's reader for this format refuses comments after spaces and a byte order mark.
    lines = read_file(path).decode("utf-8-sig", errors="replace").splitlines()
    lines = [line.strip() for line in lines]
    if next(filter(None, lines), "") != "GIMP Palette":
        raise BauformError(f"{path}: is not a palette: it must be UTF-8 text that begins with 'GIMP Palette'.")
    colors = []
    for number, line in enumerate(lines, 1):
        if not line or re.match(r"#|GIMP Palette|\w+\s*:", line):
            continue
        channels = line.split()[:3]
        if len(channels) < 3 or not all(each.isdecimal() and int(each) < 256 for each in channels):
            raise BauformError(f"{path}: line {number} does not begin with three numbers from 0 to 255.")
        colors.append(Color(*(int(each) / 255 for each in channels)))
    if not colors:
        raise BauformError(f"{path}: lists no colors.")
    return tuple(colors)
