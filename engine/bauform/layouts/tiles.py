"""Motifs for a square tile. Each draws between -1 and 1, with a main ink and another."""

import math
from collections.abc import Callable, Sequence

from bauform.layouts.board import Board
from bauform.shapes.paint import Color
from bauform.shapes.primitives import CRESCENT

Motif = Callable[[Board, Color, Color], None]
_CORNER = -1 - 1j


def quarter(board: Board, ink: Color, other: Color) -> None:
    board.quarter(_CORNER, 2, ink)


def nested(board: Board, ink: Color, other: Color) -> None:
    board.band(_CORNER, 1, 2, 1, 1, ink)
    board.quarter(_CORNER, 1, other)


def ripple(board: Board, ink: Color, other: Color) -> None:
    for inner in (1.6, 0.8, 0):
        board.band(_CORNER, inner, inner + 0.4, 1, 1, ink)


def half(board: Board, ink: Color, other: Color) -> None:
    board.half(1j, -1j, ink)


def bar(board: Board, ink: Color, other: Color) -> None:
    board.block(-1, 1 + 1j, ink)


def halves(board: Board, ink: Color, other: Color) -> None:
    board.half(1j, -1j, ink)
    board.half(0, -1j, ink)


def hourglass(board: Board, ink: Color, other: Color) -> None:
    board.half(1j, -1j, ink)
    board.half(-1j, 1j, other)


def gate(board: Board, ink: Color, other: Color) -> None:
    board.block(-1, 1 + 1j, ink)
    board.half(0, -1j, ink)


def disc(board: Board, ink: Color, other: Color) -> None:
    board.form(0, 0.8 if board.motifs else 1, ink)


def target(board: Board, ink: Color, other: Color) -> None:
    board.disc(0, 1, ink)
    board.form(0, 0.5, other)


def split_disc(board: Board, ink: Color, other: Color) -> None:
    board.half(0, -1j, ink)
    board.half(0, 1j, other)


def dot(board: Board, ink: Color, other: Color) -> None:
    board.form(0, 0.5, ink)


def dots(board: Board, ink: Color, other: Color) -> None:
    for turn in range(4):
        board.disc(_CORNER / 2 * 1j**turn, 0.5, ink)


def leaf(board: Board, ink: Color, other: Color) -> None:
    board.put(CRESCENT, 0, 1 + 1j, ink, math.sqrt(2) - 1, -1.0)


def wedge(board: Board, ink: Color, other: Color) -> None:
    board.triangle(_CORNER, 1 - 1j, -1 + 1j, ink)


def peaks(board: Board, ink: Color, other: Color) -> None:
    board.triangle(-1, -1j, 1, ink)
    board.triangle(-1 + 1j, 0, 1 + 1j, ink)


def stripes(board: Board, ink: Color, other: Color) -> None:
    for level in (-0.8j, 0, 0.8j):
        board.bar(level - 1, level + 1, 0.4, ink)


VOCABULARIES: Sequence[Sequence[Motif]] = (
    (quarter, quarter, halves, nested, disc),
    (wedge, wedge, peaks, disc, stripes),
    (quarter, leaf, leaf, dot, hourglass),
    (quarter, ripple, stripes, disc, gate),
    (wedge, quarter, split_disc, dots, halves),
)
"""Motifs that look well together. A layout keeps to one of them."""
CENTERPIECES: Sequence[Motif] = (target, split_disc, nested, ripple, hourglass)


def draw_tile(
    board: Board, low: complex, side: float, motif: Motif | None, ground: Color, *beside: Color | None
) -> Color:
    """With a random turn. Returns its main ink."""
    board.ground(low, low + side * (1 + 1j), ground)
    ink = board.against(ground, *beside)
    if motif:
        motif = disc if board.motifs and board.random.random() < 0.5 else motif
        cell = board.at(low + side * (0.5 + 0.5j), side / 2 * 1j ** board.random.randrange(4))
        motif(cell, ink, board.against(ground, ink))
    return ink
