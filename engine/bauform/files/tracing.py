"""Has vtracer outline a mask. It speaks only in files, which is why it is called from here."""

import numpy as np
import vtracer
from lxml import etree
from numpy.typing import NDArray
from PIL import Image

from bauform.files.bitmaps import png_bytes
from bauform.files.markup import SVG, transform_of
from bauform.files.paths import contours_of
from bauform.shapes.curves import Outline, wound_clockwise


def trace_mask(mask: NDArray[np.uint8]) -> Outline:
    png = png_bytes(Image.fromarray(255 - 255 * mask).convert("RGBA"), 0)
    svg = vtracer.convert_raw_image_to_svg(
        png, img_format="png", colormode="binary", mode="spline", corner_threshold=50, length_threshold=6
    )
    return [
        transform_of(path).points(contour)
        for path in etree.fromstring(svg.encode()).iter(f"{SVG}path")
        for contour in wound_clockwise(contours_of(path.get("d", "")))
    ]
