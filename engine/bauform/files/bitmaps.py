"""Decodes bitmaps as Inkscape shows them: turned by their EXIF tag, with color profiles ignored."""

import io
import math
import warnings
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from bauform.errors import BauformError
from bauform.shapes.picture import Picture

MOST_PIXELS = 150_000_000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP")
KEPT_SIDE = 1024
_SIDEWAYS = (5, 6, 7, 8)
_STRIP_PIXELS = 2_000_000


def read_picture(source: Path | bytes, name: str, side: int = KEPT_SIDE) -> Picture:
    """Reduced until it is no longer than `side`."""
    too_large = f"{name}: has more than {MOST_PIXELS // 10**6} megapixels; scale it down first."
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(source if isinstance(source, Path) else io.BytesIO(source), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise BauformError(too_large)
            return picture_of(image, True, side)
    except BauformError:
        raise
    except Image.DecompressionBombError as error:
        raise BauformError(too_large) from error
    except UnidentifiedImageError as error:
        raise BauformError(f"{name}: is not a PNG, JPEG, WebP, GIF, TIFF or BMP picture.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise BauformError(f"{name}: cannot be read ({getattr(error, 'strerror', None) or error}).") from error


def picture_of(image: Image.Image, may_draft: bool = False, side: int = KEPT_SIDE) -> Picture:
    """With `may_draft`, a JPEG that is not loaded yet is decoded small, which changes `image`."""
    width, height = image.size
    drafted = 1
    if may_draft and image.format == "JPEG":
        share = min(side / 2 / max(width, height), 1)
        image.draft(None, (math.ceil(width * share), math.ceil(height * share)))
        drafted = round(max(width, height) / max(image.size))
    image.load()
    factor = math.ceil(max(image.size) / side)
    small = _reduced(image, factor)
    # Asked after loading, because Pillow turns a TIFF by itself and then drops the tag.
    if turn := image.getexif().get(ExifTags.Base.Orientation):
        small.getexif()[ExifTags.Base.Orientation] = turn
        small = ImageOps.exif_transpose(small)
        if turn in _SIDEWAYS:
            width, height = height, width
    # A JPEG's first table says how coarsely it rounded its brightness.
    steps = getattr(image, "quantization", {}).get(0)
    noise = min(0.06 + float(np.mean(steps)) / 200, 0.26) / (drafted * factor) if steps else 0.0
    return Picture(np.asarray(small), width, height, drafted * factor, noise)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """As RGBA. Converted in strips, so that a large picture is never held twice."""
    small = Image.new("RGBA", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * max(_STRIP_PIXELS // image.width // factor, 1)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Pillow clips 16-bit gray instead of scaling it.
            strip = Image.fromarray((np.asarray(strip) >> 8).clip(0, 255).astype(np.uint8))
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def png_bytes(image: Image.Image, compression: int = 3) -> bytes:
    image.save(buffer := io.BytesIO(), "PNG", compress_level=compression)
    return buffer.getvalue()
