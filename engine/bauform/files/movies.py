"""Documents as pixels, which resvg draws: PNG frames, GIF and WebP."""

import io
from collections.abc import Sequence

import numpy as np
import resvg_py
from PIL import Image

from bauform.files.document import Document

_CLEAR_INDEX = 255
SHORTEST_GIF_TICK = 0.02
"""Browsers play a shorter delay as a tenth of a second."""


def png_of(document: Document) -> bytes:
    has_text = document.root.find(".//{*}text") is not None
    return bytes(resvg_py.svg_to_bytes(svg_string=document.to_bytes().decode(), skip_system_fonts=not has_text))


def movie_of(pngs: Sequence[bytes], suffix: str, tick: float, loop: bool) -> bytes:
    """A GIF or a WebP."""
    is_gif = suffix == ".gif"
    first, *others = ((_indexed if is_gif else lambda each: each)(Image.open(io.BytesIO(each))) for each in pngs)
    # Each format counts time in whole units, and the rounding must not add up.
    unit = 10 if is_gif else 1
    delays = np.diff(np.round(np.arange(len(pngs) + 1) * tick * 1000 / unit)).astype(int) * unit
    gif = {"disposal": 2, "transparency": _CLEAR_INDEX, "optimize": False} | ({"loop": 0} if loop else {})
    options = gif if is_gif else {"lossless": True, "quality": 30, "method": 1, "loop": int(not loop)}
    first.save(
        buffer := io.BytesIO(), suffix[1:], save_all=True, append_images=others, duration=delays.tolist(), **options
    )
    return buffer.getvalue()


def _indexed(frame: Image.Image) -> Image.Image:
    """The flat colors stay exact, so that they do not flicker; edges take the nearest of the rest."""
    rgba = frame.convert("RGBA")
    indexed = rgba.convert("RGB").quantize(_CLEAR_INDEX, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    palette = np.zeros((256, 3), np.uint8)
    pixels = np.array(indexed)
    colors = np.asarray(rgba).view(np.uint32)[..., 0] | 0xFF000000
    found, firsts, counts = np.unique(colors, return_index=True, return_counts=True)
    rising = counts.argsort(kind="stable")
    palette[pixels.ravel()[firsts[rising]]] = found[rising].view(np.uint8).reshape(-1, 4)[:, :3]
    pixels[np.asarray(rgba)[..., 3] < 128] = _CLEAR_INDEX
    result = Image.fromarray(pixels)
    result.putpalette(palette.tobytes())
    return result
