"""Paints and strokes between two others. Colors blend in OKLab."""

import cmath
import itertools
from dataclasses import replace

import numpy as np

from bauform.morph.outlines import Shares
from bauform.shapes.colors import flat_color, from_lab, to_lab
from bauform.shapes.paint import Color, Gradient, Stroke
from bauform.shapes.pose import Affine

Ink = Color | Gradient


def blended_colors(a: Color, b: Color, shares: Shares) -> list[Color]:
    if a == b:
        return [a] * len(shares)
    # What cannot be seen lends no color.
    start, end = to_lab([a if a.opacity else b._replace(opacity=0), b if b.opacity else a._replace(opacity=0)])
    return from_lab(start + shares[:, None] * (end - start))


def blended_inks(a: Ink, b: Ink, shares: Shares, carry: Affine) -> list[Ink]:
    """`carry` takes the first shape to about where the second lies."""
    if isinstance(a, Color):
        if isinstance(b, Color):
            return list(blended_colors(a, b, shares))
        a = _flattened(b.transformed(carry.inverse()), a)
    elif isinstance(b, Color):
        b = _flattened(a.transformed(carry), b)
    assert isinstance(b, Gradient)
    if len(a.stops) != len(b.stops):
        offsets = sorted({offset for offset, _ in a.stops + b.stops})
        a, b = _with_stops(a, offsets), _with_stops(b, offsets)
    if a.radial == b.radial:
        return _blended_gradients(a, b, shares)
    # No gradient is half radial, so the way leads through a flat color.
    middle = blended_colors(flat_color(a), flat_color(b), np.array([0.5]))[0]
    early = _blended_gradients(a, _flattened(a, middle), np.minimum(2 * shares, 1))
    late = _blended_gradients(_flattened(b, middle), b, np.maximum(2 * shares - 1, 0))
    return [one if share < 0.5 else other for one, other, share in zip(early, late, shares, strict=True)]


def _flattened(gradient: Gradient, color: Color) -> Gradient:
    return replace(gradient, stops=tuple((offset, color) for offset, _ in gradient.stops))


def _with_stops(gradient: Gradient, offsets: list[float]) -> Gradient:
    known, colors = zip(*gradient.stops, strict=True)
    channels = np.column_stack([np.interp(offsets, known, channel) for channel in zip(*colors, strict=True)])
    return replace(gradient, stops=tuple(zip(offsets, itertools.starmap(Color, channels.tolist()), strict=True)))


def _blended_gradients(a: Gradient, b: Gradient, shares: Shares) -> list[Ink]:
    first, second = a.end - a.start, b.end - b.start
    turned = cmath.phase(first) + shares * cmath.phase(second * first.conjugate())
    spans = (abs(first) + shares * (abs(second) - abs(first))) * np.exp(1j * turned)
    # A linear one turns about its middle.
    pivot = 0 if a.radial else 0.5
    starts = (1 - shares) * (a.start + pivot * first) + shares * (b.start + pivot * second) - pivot * spans
    stops = [
        zip((at + shares * (to - at)).tolist(), blended_colors(one, other, shares), strict=True)
        for (at, one), (to, other) in zip(a.stops, b.stops, strict=True)
    ]
    return [
        Gradient(a.radial, start, start + span, tuple(own))
        for start, span, *own in zip(starts.tolist(), spans.tolist(), *stops, strict=True)
    ]


def blended_strokes(a: Stroke | None, b: Stroke | None, shares: Shares, carry: Affine) -> list[Stroke | None]:
    """A stroke that only one has thins away."""
    a = a or (b and b.transformed(carry.inverse())._replace(width=0.0))
    b = b or (a and a.transformed(carry)._replace(width=0.0))
    if a is None or b is None:
        return [None] * len(shares)
    count = max(len(a.dashes), 1) * max(len(b.dashes), 1) * 2 if a.dashes or b.dashes else 0
    start, end = (
        np.resize(own.dashes, count) if own.dashes else np.resize(other.dashes, count) * (np.arange(count) % 2 == 0)
        for own, other in ((a, b), (b, a))
    )
    return [
        (a if share < 0.5 else b)._replace(
            paint=ink,
            width=a.width + share * (b.width - a.width),
            dashes=tuple(start + share * (end - start)),
            open=a.open or b.open,
        )
        for share, ink in zip(shares.tolist(), blended_inks(a.paint, b.paint, shares, carry), strict=True)
    ]
