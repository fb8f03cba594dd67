"""Recolor: a new colorway, in which neighbors stay distinct."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bauform.parts.view import View
from bauform.shapes.colors import Lab, choose_apart, distances, flat_color, from_lab, to_lab
from bauform.shapes.paint import Color, Gradient, Hole, Paint
from bauform.shapes.shape import Composition

_SHARING, _SHARING_WITH_NEIGHBOR = 0.35, 10.0
_MOST_INKS = 48


def recolored(compositions: Sequence[Composition], palette: Sequence[Color], rotate: int = 0) -> list[Composition]:
    """One ink gets one color in all of them. `rotate` moves every choice on through the palette."""
    palette = list(dict.fromkeys(palette))
    paints = [[*(shape.paint for shape in each.shapes), each.backdrop] for each in compositions]
    inks = list(dict.fromkeys(_ink(paint) for each in paints for paint in each if paint and paint != Hole()))
    if not inks:
        return list(compositions)
    number = {ink: at for at, ink in enumerate(inks)}
    lab = to_lab(inks)
    areas, clashes = np.zeros(len(inks)), np.zeros((len(inks), len(inks)))
    # A photograph has more shades than any palette: there, near ones must be allowed to merge.
    if len(inks) <= max(_MOST_INKS, 4 * len(compositions)):
        clashes += _SHARING * (distances(lab, lab) > 0.05)
        for composition, own in zip(compositions, paints, strict=True):
            view = View(composition, 128)
            inked = np.array([at for at, paint in enumerate(own) if paint and paint != Hole()], int)
            which = np.array([number[_ink(own[at])] for at in inked], int)
            areas += np.bincount(which, view.areas[inked], len(inks))
            first, second = np.nonzero(view.borders[np.ix_(inked, inked)] > 2)
            apart = np.linalg.norm(lab[which[first]] - lab[which[second]], axis=1)
            clashes[which[first], which[second]] = _SHARING_WITH_NEIGHBOR * np.minimum(apart * 5, 1)
    offered = to_lab(palette)
    chosen = choose_apart(distances(_spread_like(lab, offered), offered), np.argsort(-areas).tolist(), clashes)
    colors = {ink: palette[(at + rotate) % len(palette)] for ink, at in zip(inks, chosen.tolist(), strict=True)}

    def repainted(paint: Color | Gradient) -> Color | Gradient:
        color = colors[_ink(paint)]
        if isinstance(paint, Color):
            return color._replace(opacity=paint.opacity)
        offsets, stops = zip(*paint.stops, strict=True)
        shifted = from_lab(to_lab(stops) + to_lab([color]) - to_lab([_ink(paint)]))
        return replace(paint, stops=tuple(zip(offsets, shifted, strict=True)))

    return [
        replace(
            each,
            shapes=tuple(s if isinstance(s.paint, Hole) else replace(s, paint=repainted(s.paint)) for s in each.shapes),
            backdrop=each.backdrop and repainted(each.backdrop),
        )
        for each in compositions
    ]


def _ink(paint: Paint | None) -> Color:
    return flat_color(paint)._replace(opacity=1.0)


def _spread_like(inks: Lab, palette: Lab) -> Lab:
    """Halfway to the palette's range of lightness, so that what was darkest tends to stay darkest."""
    spread = inks.copy()
    if np.ptp(inks[:, 0]) > 0.15:
        rank = (inks[:, 0] - inks[:, 0].min()) / np.ptp(inks[:, 0])
        spread[:, 0] = (inks[:, 0] + palette[:, 0].min() + rank * np.ptp(palette[:, 0])) / 2
    return spread
