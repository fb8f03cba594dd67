"""One motif that grows or turns a little from each cell to the next."""

import cmath
import math
from collections.abc import Callable

from bauform.layouts.board import Board
from bauform.layouts.families import Family
from bauform.shapes.paint import Color
from bauform.shapes.primitives import CRESCENT, ROUNDED_RECTANGLE


def draw(board: Board) -> None:
    inks, step = board.inks, board.in_turn(*_STEPS)
    board, columns, rows = board.cells(board.count(5, 8))
    focus = complex(*(round((count - 1) * board.random.choice((0.3, 0.7))) for count in (columns, rows)))
    heading = board.in_turn(1 + 1j, 0, 1j, 1 - 1j, 0)
    # What turns must do so in one direction, or the eye cannot follow it.
    heading = heading or (1 + 1j) * (step in (_rolling, _tilting, _waxing, _leaning))
    cells = [complex(x, y) for y in range(rows) for x in range(columns)]
    ranks = [(cell / heading).real if heading else -abs(cell - focus) for cell in cells]
    least, span = min(ranks), max(max(ranks) - min(ranks), 1e-9)
    is_banded = board.look.random() < 0.55
    bands = [each for each in inks.order if each != inks.lead] if is_banded else [inks.key]
    bands = sorted(bands or [inks.key], key=lambda each: inks.apart(each, inks.paper))
    accent = inks.legible_on(inks.paper, *(each for each in inks.order if each not in bands))
    for cell, rank in zip(cells, ranks, strict=True):
        if board.is_free(cell, cell + 1 + 1j):
            share = (rank - least) / span
            ink = accent if cell == focus else bands[min(int(share * len(bands)), len(bands) - 1)]
            (_own if board.motifs else step)(board.at(cell + 0.5 + 0.5j, 0.5), share, ink)


def _own(cell: Board, share: float, ink: Color) -> None:
    cell.form(0, 0.3 + 0.65 * share, ink)


def _swelling(cell: Board, share: float, ink: Color) -> None:
    cell.disc(0, 0.2 + 0.8 * share, ink)


def _rolling(cell: Board, share: float, ink: Color) -> None:
    cell.half(0, cmath.rect(1, math.pi * (share - 0.5)), ink)


def _filling(cell: Board, share: float, ink: Color) -> None:
    cell.band(0, 0.84 * (1 - share), 0.94, 1, 4, ink)


def _rounding(cell: Board, share: float, ink: Color) -> None:
    """From a small disc to a square that all but fills the cell."""
    cell.put(ROUNDED_RECTANGLE, 0, cmath.rect(0.42 + 0.5 * share, (1 - share) * math.pi / 2), ink, (1 - share) ** 2)


def _waxing(cell: Board, share: float, ink: Color) -> None:
    cell.put(CRESCENT, 0, cmath.rect(0.92, -math.pi / 4), ink, 1.0, 0.72 - 1.72 * share)


def _tilting(cell: Board, share: float, ink: Color) -> None:
    reach = cmath.rect(0.86, math.pi * (0.25 + 0.75 * share))
    cell.bar(-reach, reach, 0.16 + 0.8 * share, ink)


def _opening(cell: Board, share: float, ink: Color) -> None:
    cell.quarter(-1 - 1j, 0.55 + 1.45 * share, ink)


def _leaning(cell: Board, share: float, ink: Color) -> None:
    cell.triangle(-1 + 1j, 1 + 1j, complex(2 * share - 1, 0.3 - 1.3 * share), ink)


_STEPS: tuple[Callable[[Board, float, Color], None], ...] = (
    _swelling,
    _rolling,
    _rounding,
    _waxing,
    _tilting,
    _opening,
    _leaning,
    _filling,
)


FAMILY = Family(draw, margin=0.08, weaves=True)
