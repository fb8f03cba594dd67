"""Draws many candidates for a seed, and keeps the best."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.layouts.adapting import with_kept, with_kinds, with_twins
from bauform.layouts.board import Board, Box, Drawing
from bauform.layouts.cropping import cropped
from bauform.layouts.families import family_named
from bauform.layouts.grounds import rectangle, underlapped
from bauform.layouts.inks import Inks
from bauform.layouts.judging import faults_of
from bauform.layouts.page import Division, Line, divided
from bauform.settings import FAMILIES, GenerateSettings
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color
from bauform.shapes.primitives import PRIMITIVES
from bauform.shapes.shape import Composition, Shape

_LEAST_CANDIDATES, _MOST_CANDIDATES, _SHAPES_TO_DRAW = 3, 16, 380


@dataclass(frozen=True)
class Brief:
    """Settings with their names, lengths and files looked up. The origin is the corner of the bleed."""

    settings: GenerateSettings
    size: complex
    """Without the bleed."""
    palette: Sequence[Color]
    margin: float | None = None
    bleed: float = 0.0
    kinds: Sequence[Kind] = PRIMITIVES
    paper: Color | None = None
    obstacles: Sequence[Box] = ()
    motifs: Sequence[Sequence[Shape]] = ()
    kept: Sequence[Shape] = ()
    """Shapes that stay as they are."""
    picture: NDArray[np.uint8] | None = None

    @property
    def family(self) -> str:
        if self.settings.layout != "auto":
            return self.settings.layout
        kinds = {kind.name for kind in self.kinds}
        able = [name for name in FAMILIES if kinds.issuperset(family_named(name).needs)]
        return able[self.settings.seed % len(able)]

    @property
    def trap(self) -> float:
        """About half a pixel, on a page that fills a screen or is shown at its own size."""
        longer = max(self.size.real, self.size.imag)
        return min(max(longer / 1800, 0.5), longer / 800)


class Layout(NamedTuple):
    composition: Composition
    lines: list[Line]
    type_ink: Color


def compose(brief: Brief) -> Layout:
    page = Box(0, brief.size + 2 * brief.bleed * (1 + 1j))
    family = family_named(brief.family)
    inks = Inks(brief.palette, brief.settings.seed, brief.paper)
    division = divided(page, page.grown(-brief.bleed), brief.margin, brief.obstacles, brief.settings, family)
    drawings: list[Drawing] = []
    while _wants_more(drawings, brief):
        board = _board_for(brief, division, inks, len(drawings))
        family.draw(board)
        drawing = with_twins(board.drawing, brief.settings.symmetry, family.overlays)
        drawings.append(with_kept(with_kinds(drawing, brief.kinds, inks.paper), brief.kept))

    def faults(drawing: Drawing) -> float:
        shapes = (*(rectangle(*each) for each in drawing.grounds), *drawing.shapes)
        return faults_of(Composition(0, 0, shapes, inks.paper), drawing.area).total

    best = min(drawings, key=faults) if drawings[1:] else drawings[0]
    shapes = [*underlapped(best.grounds, inks.paper, 4 * brief.trap), *best.shapes]
    shapes = cropped(shapes, best.area, page, inks.paper, brief.trap)
    slotted = tuple(shape.tagged(shape.tags._replace(slot=at)) for at, shape in enumerate(shapes))
    return Layout(
        Composition(page.size.real, page.size.imag, slotted, inks.paper), division.lines_under(best.area), inks.key
    )


def _wants_more(drawings: Sequence[Drawing], brief: Brief) -> bool:
    if brief.family == "mosaic":
        return not drawings
    drawn = sum(len(each.grounds) + len(each.shapes) for each in drawings)
    return len(drawings) < (_MOST_CANDIDATES if drawn < _SHAPES_TO_DRAW else _LEAST_CANDIDATES)


def _board_for(brief: Brief, division: Division, inks: Inks, attempt: int) -> Board:
    settings, area = brief.settings, division.area
    is_half = settings.symmetry != "none" and not family_named(brief.family).overlays
    # Shapes that are kept belong on the grid on which they were drawn.
    look = f"{brief.family} {settings.seed} {0 if brief.kept else settings.variation}"
    return Board(
        Drawing(Box(area.low, area.high - area.size.real / 2) if is_half else area),
        inks,
        settings.seed,
        Random(look),
        Random(f"{look} {settings.variation} {attempt}"),
        settings.density / 100 + Random(f"density {settings.seed}").uniform(-0.2, 0.2),
        brief.trap,
        division.covers,
        1 + 0.5j if is_half else 0.5 + 0.5j * (not division.lines),
        division.obstacles,
        brief.motifs,
        brief.picture,
        {kind.name for kind in brief.kinds},
    )
