"""What a layout takes from other art: inks, kinds and motifs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bauform.layouts.board import Box
from bauform.parts.view import View
from bauform.shapes.colors import distances, flat_color, to_lab
from bauform.shapes.curves import bounds
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color, Hole
from bauform.shapes.pose import Affine
from bauform.shapes.primitives import PRIMITIVES
from bauform.shapes.shape import Composition, Shape, bounds_of

_MOST_INKS, _SAME_INK = 6, 0.07
_EMBLEMS = ("star", "heart", "custom")
_ROUND = {"circle", "semicircle", "quarter-circle", "ring", "arc"}
_MOST_EMBLEMS = 3


def as_motif(shapes: Sequence[Shape]) -> list[Shape]:
    """Centered on the origin, and 2 along its longer side."""
    box = Box(*bounds_of(shapes))
    scale = 2 / max(box.size.real, box.size.imag, 1e-9)
    return [replace(shape.transformed(Affine.similarity(scale, -scale * box.center)), origin=None) for shape in shapes]


def inks_of(art: Composition) -> list[Color]:
    """Those that show most, the backdrop's first."""
    areas = Counter[Color]()
    for shape, area in zip(art.shapes, View(art, 96).areas.tolist(), strict=False):
        if area and not isinstance(shape.paint, Hole):
            areas[flat_color(shape.paint)._replace(opacity=1.0)] += area
    inks = [flat_color(art.backdrop)._replace(opacity=1.0)] if art.backdrop else []
    for ink, _ in areas.most_common():
        if len(inks) < _MOST_INKS and (distances(to_lab([ink]), to_lab(inks)) > _SAME_INK).all():
            inks.append(ink)
    return inks


def kinds_of(art: Composition) -> list[Kind]:
    """With rectangles, which every grid needs. A circle brings its parts along."""
    names = {"rectangle", *(shape.kind.name for shape in art.shapes)}
    names |= _ROUND if names & _ROUND else set()
    return [kind for kind in PRIMITIVES if kind.name in names]


def emblems_of(art: Composition) -> list[list[Shape]]:
    """Its largest shapes of kinds that no family draws by itself."""
    shapes = [each for each in art.shapes if each.kind.name in _EMBLEMS and not isinstance(each.paint, Hole)]
    shapes.sort(key=lambda each: -Box(*bounds(each.outline())).shorter)
    return [as_motif([each]) for each in shapes[:_MOST_EMBLEMS]]
