"""The report on a training run: one page of HTML that needs no other file."""

import base64
import html
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bauform.files.bitmaps import png_bytes
from bauform.files.results import to_svg
from bauform.parts.view import View
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition

_SIDE, _MOST_SAMPLES, _POINTS = 96, 16, 150
_STYLE = "body{font:15px sans-serif;margin:2em}figure{display:inline-block;margin:.4em}img{background:#ddd;height:96px}"


def report_of(
    name: str,
    facts: Mapping[str, object],
    curves: Mapping[str, Sequence[float]],
    samples: Sequence[tuple[Picture, Composition]],
) -> str:
    slots = sorted({shape.tags.slot for _, result in samples for shape in result.shapes})
    shown = np.array([_slots_shown(result) for _, result in samples])
    sections = {
        "Run": html.escape(", ".join(f"{key} {value}" for key, value in facts.items())),
        "Losses": "".join(
            _figure(title, _curve(values)) for title, values in curves.items() if np.isfinite(values).any()
        ),
        "Pictures and raw predictions": "".join(
            _figure("", _bitmap(picture.pixels) + _image("svg+xml", to_svg(result).encode()))
            for picture, result in samples[:_MOST_SAMPLES]
        ),
        "Where each slot shows": "".join(
            _figure(f"slot {slot}", _heat_map((shown == slot).mean(axis=0))) for slot in slots
        ),
    }
    body = "".join(f"<h2>{title}</h2><div>{content}</div>\n" for title, content in sections.items())
    name = html.escape(name)
    return f'<!doctype html>\n<meta charset="utf-8"><title>{name}</title><style>{_STYLE}</style><h1>{name}</h1>\n{body}'


def _slots_shown(result: Composition) -> NDArray[np.intp]:
    half, center = max(result.width, result.height) / 2 * (1 + 1j), complex(result.width, result.height) / 2
    top = View(result, _SIDE, box=(center - half, center + half)).top
    return np.array([*(shape.tags.slot for shape in result.shapes), -1])[top]


def _figure(caption: str, content: str) -> str:
    return f"<figure>{content}<figcaption>{caption}</figcaption></figure>"


def _image(kind: str, content: bytes) -> str:
    return f'<img alt="" src="data:image/{kind};base64,{base64.b64encode(content).decode()}">'


def _bitmap(pixels: NDArray[np.uint8]) -> str:
    (image := Image.fromarray(pixels)).thumbnail((2 * _SIDE, 2 * _SIDE))
    return _image("png", png_bytes(image))


def _heat_map(shares: NDArray[np.float64]) -> str:
    heat = 3 * shares[..., None] / max(shares.max(), 1e-9) - [0, 1, 2]
    return _bitmap((255 * heat.clip(0, 1)).astype(np.uint8))


def _curve(values: Sequence[float]) -> str:
    """On a logarithmic scale, from the first step to the last."""
    known = np.array(values)[np.isfinite(values)]
    means = np.array([each.mean() for each in np.array_split(known, min(_POINTS, len(known)))]) + 1e-12
    heights = 135 - 120 * np.log(means / means.min()) / max(np.log(means.max() / means.min()), 1e-9)
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(np.linspace(60, 350, len(means)), heights, strict=True))
    labels = "".join(
        f'<text y="{y}" font-size="12">{value:.2g}</text>' for y, value in ((19, means.max()), (139, means.min()))
    )
    return f'<svg width="360" height="150">{labels}<polyline points="{points}" fill="none" stroke="#d12b2b"/></svg>'
