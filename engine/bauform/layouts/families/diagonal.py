"""A constructivist composition: a few weights hung on one slanted axis, with open space around them."""

import cmath
import math

from bauform.layouts.board import Board
from bauform.layouts.families import Family

_FAR = 4


def draw(board: Board) -> None:
    page, height = board.upright()
    slope = math.radians(board.in_turn(30, 45, 60) if height < 2 else 65)
    focus = complex(page.random.uniform(0.42, 0.58), height * page.random.uniform(0.4, 0.55))
    axis = page.at(focus, cmath.rect(min(math.sqrt(height / 1.41), 1.2), -slope), board.look.random() < 0.5)
    board.in_turn(_beam, _slipped_disc, _wedge, _rising_bars, _cross)(axis)


def _rules(board: Board, start: complex, length: float, count: int, step: complex) -> None:
    """A bundle of thin lines, each set off from the last."""
    for at in range(count):
        board.bar(start + at * step, start + at * step + length, 0.007, board.inks.key)


def _beam(board: Board) -> None:
    inks, between = board.inks, board.random.uniform
    radius, along = between(0.27, 0.34), between(0.08, 0.2)
    board.form(along - 0.55j * radius, radius, inks.lead)
    board.bar(-_FAR, between(0.55, 0.66), 0.075, inks.key)
    cross = -between(0.26, 0.36)
    board.half(cross + 0.0375j, 1j * between(0.17, 0.22), inks.second)
    board.bar(cross - 1j * between(0.3, 0.42), cross - 0.0375j, 0.035, inks.third)
    _rules(board, between(-0.02, 0.06) + 0.21j, _FAR, board.count(3, 7), 0.03 + 0.03j)
    board.bar(along - 0.55j, along + 1j * _FAR, 0.007, inks.key)
    board.disc(cross - 0.5j, 0.04, inks.key)


def _slipped_disc(board: Board) -> None:
    inks, between = board.inks, board.random.uniform
    radius, slip, count = between(0.32, 0.38), between(0.09, 0.15), board.count(2, 6)
    gap = 0.014 * count
    board.half(slip - 1j * gap, -1j * radius, inks.lead)
    board.half(-slip + 1j * gap, 1j * radius, inks.second)
    for at in range(count):
        level, reach = 1j * (2 * at - count + 1) * 0.014, between(0.35, 0.62)
        board.bar(*((level - _FAR, level + reach) if at % 2 else (level - reach, level + _FAR)), 0.014, inks.key)
    small = between(0.06, 0.08)
    board.form(slip - radius - small - 0.04 - 1j * (gap + small + 0.03), small, inks.key)
    board.half(slip - 1j * gap, -0.42j * radius, inks.legible_on(inks.lead, inks.paper))
    board.bar(-slip + radius + 0.09 + 1j * gap, -slip + radius + 0.09 + 1j * _FAR, 0.06, inks.third)


def _wedge(board: Board) -> None:
    inks, between = board.inks, board.random.uniform
    radius, edge = between(0.27, 0.33), between(-0.06, 0.04)
    board.block(edge - 1j * _FAR, _FAR + 1j * _FAR, inks.key)
    board.form(edge + 0.62 * radius, radius, inks.legible_on(inks.key, board.look.choice((inks.paper, inks.second))))
    width = between(0.15, 0.21)
    board.triangle(edge + 0.62 * radius, -0.58 - 1j * width, -0.58 + 1j * width, inks.lead)
    _rules(board, -_FAR - 0.12 + 1j * (width + 0.07), _FAR, board.count(2, 6), 0.026j - 0.05)
    for at in range(board.count(2, 4)):
        low = edge - 0.13 - 0.11 * at - 0.33j
        board.block(low, low + 0.07 * (1 + 1j), inks.third if at == 0 else inks.key)
    board.disc(edge + 0.17 + 1j * (radius + 0.12), 0.05, inks.legible_on(inks.key, inks.lead))


def _rising_bars(board: Board) -> None:
    inks, between, count = board.inks, board.random.uniform, board.count(4, 9)
    width, radius = between(0.5, 0.62) / count, between(0.24, 0.3)
    board.form(between(0.14, 0.26) + 1j * between(-0.2, -0.1), radius, inks.lead)
    others = [each for each in inks.order if each != inks.lead] or [inks.paper]
    is_round = board.look.random() < 0.6
    for at in range(count):
        ink, level = others[at % len(others)], 1j * ((at - (count - 1) / 2) * width + 0.08)
        end = level + between(-0.3, 0.05) + 0.42 * (at % 2)
        board.bar(level - _FAR, end, width, ink)
        if is_round:
            board.half(end, width / 2, ink)
        if at % 2 == 0 and at > count / 2:
            board.disc(end + 1.5 * width, width / 2, ink)


def _cross(board: Board) -> None:
    inks, between = board.inks, board.random.uniform
    heavy, light, radius = between(0.07, 0.1), 0.022, between(0.4, 0.48)
    board.quarter(complex(light, -heavy) / 2, -1j * radius, inks.lead)
    side = between(0.2, 0.26)
    board.block(complex(-light, heavy) / 2, complex(-light / 2 - side, heavy / 2 + side), inks.second)
    ball = between(0.1, 0.13)
    board.form(-between(0.26, 0.36) - 1j * (heavy / 2 + ball), ball, inks.third)
    board.bar(-between(0.55, 0.65), _FAR, heavy, inks.key)
    board.bar(-1j * _FAR, 1j * between(0.42, 0.52), light, inks.key)
    _rules(board, light / 2 + 1j * (heavy / 2 + 0.04), between(0.34, 0.44), board.count(3, 8), 0.034j)


FAMILY = Family(draw, overlays=True, needs=("rectangle",))
