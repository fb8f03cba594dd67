"""Pictures from SVG, drawn by resvg so that no result is judged by Bauform's own rasteriser."""

import io
from pathlib import Path

import numpy as np
import resvg_py
from lxml import etree
from PIL import Image

from bauform import Composition, to_svg

CHECKOUT = Path(__file__).resolve().parents[2]
ART = CHECKOUT / "docs" / "pictures" / "art"
NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


def svg(body, width=128, height=128):
    return f'<svg {NAMESPACES} viewBox="0 0 {width} {height}" width="{width}" height="{height}">{body}</svg>'


def root_of(drawing):
    """Takes a composition, a file, markup or an element, and gives a tree of its own."""
    if isinstance(drawing, Composition):
        drawing = to_svg(drawing)
    elif isinstance(drawing, Path):
        drawing = drawing.read_bytes()
    elif etree.iselement(drawing):
        drawing = etree.tostring(drawing)
    return etree.fromstring(drawing.encode() if isinstance(drawing, str) else drawing, etree.XMLParser(huge_tree=True))


def render(drawing, size=None, samples=4):
    root = root_of(drawing)
    width, height = size or [round(float(side)) for side in root.get("viewBox").split()[2:]]
    root.attrib.update({"width": str(width * samples), "height": str(height * samples), "preserveAspectRatio": "none"})
    png = resvg_py.svg_to_bytes(svg_string=etree.tostring(root, encoding="unicode"), skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA").reduce(samples)


def picture(body, width=128, height=128):
    return render(svg(body, width, height))


def art(name, side=256):
    return render(ART / f"{name}.svg", (side, side))


def over(image, ground):
    rgba = np.asarray(image.convert("RGBA")) / 255
    return rgba[..., :3] * rgba[..., 3:] + ground * (1 - rgba[..., 3:])


def errors(image, drawing):
    """The mean squared error over white and over black."""
    other = drawing if isinstance(drawing, Image.Image) else render(drawing, image.size)
    return [float(np.mean((over(image, ground) - over(other, ground)) ** 2)) for ground in (1, 0)]


def error(image, drawing):
    return max(errors(image, drawing))


def kinds(composition):
    return sorted(shape.kind.name for shape in composition.shapes)


def sheet(rows, ground="#e4e4e4", gap=8):
    """Rows of equally large pictures as one."""
    width, height = (max(image.size[axis] for row in rows for image in row) + gap for axis in (0, 1))
    whole = Image.new("RGBA", (width * max(map(len, rows)) + gap, height * len(rows) + gap), ground)
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            whole.alpha_composite(image.convert("RGBA"), (gap + x * width, gap + y * height))
    return whole


def outlines(drawing, size):
    """The construction of a result: every shape as a thin line, hidden parts included."""
    root = root_of(drawing)
    width = float(root.get("viewBox").split()[2]) / size[0]
    for element in root.iterfind(".//*[@data-primitive]"):
        is_stroke = element.get("fill") == "none"
        element.attrib.pop("clip-path", None)
        element.set("style", "stroke:#0005" if is_stroke else f"fill:#0000000c;stroke:#222;stroke-width:{width}")
    for backdrop in root.iterfind(".//*[@data-role='background']"):
        backdrop.set("style", "display:none")
    return render(root, size, 2)


def photograph(width=192, height=144, seed=0):
    """Hills under a low sun, with the soft shading and grain of a photo."""
    random = np.random.default_rng(seed)

    def noise(cells):
        coarse = Image.fromarray(random.normal(size=(cells, cells)).astype(np.float32))
        return np.asarray(coarse.resize((width, height), Image.Resampling.BICUBIC))

    y, x = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    glow = np.exp(-(((x - 0.68) * width / height) ** 2 + (y - 0.36) ** 2) / 0.03)[..., None]
    pixels = np.array([0.2, 0.33, 0.62]) + (y + 0.06 * noise(9))[..., None] * [1.3, 0.5, -0.45] + glow * [0.6, 0.5, 0.3]
    for level, color in ((0.5, (0.48, 0.33, 0.48)), (0.64, (0.24, 0.26, 0.38)), (0.8, (0.1, 0.19, 0.18))):
        ridge = level + 0.06 * noise(6)[0] + 0.012 * noise(24)[0]
        land = np.array(color) * (1 + 0.2 * noise(14) + 0.1 * noise(40))[..., None]
        pixels += np.clip((y - ridge) * height, 0, 1)[..., None] * (land - pixels)
    pixels += random.normal(0, 0.012, pixels.shape)
    return Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8))


def sticker_sheet():
    return sheet([[art(name, 160) for name in ("fox", "smiley", "robot")]], "white", 24)
