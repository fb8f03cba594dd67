"""One dominant form, a small counterweight, and room for a title."""

import math

from bauform.layouts.board import Board
from bauform.layouts.families import Family
from bauform.shapes.paint import Color


def draw(board: Board) -> None:
    area, inks = board.drawing.area, board.inks
    ground = board.in_turn(inks.lead, inks.paper, inks.lead, inks.key, inks.lead)
    if ground != inks.paper:
        board.ground(*area, ground)
    else:
        board.block(area.high - area.size.real - 0.008j * area.shorter, area.high, inks.key)
    clear = [
        each
        for each in (inks.second, inks.key, inks.lead, inks.third, inks.paper)
        if inks.legible_on(ground, each) == each
    ]
    main, *others = list(dict.fromkeys(clear)) or [inks.legible_on(ground)]
    others = others or [board.random.choice((ground, main)) for _ in range(2)]
    # The origin is the middle of the area's foot, and the area is at least 2 each way.
    facing = board.look.choice((1, -1))
    stage = board.at(complex(area.center.real, area.high.imag), facing * area.shorter / 2, facing < 0)
    reach = area.size / area.shorter
    board.in_turn(*_FORMS)(stage, reach.real, 2 * reach.imag, main, others[0], others[1 % len(others)])


def _stairs(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    count = board.count(4, 8)
    tread, rise = 2 * side / count, top * board.random.uniform(0.62, 0.72) / count
    radius = board.random.uniform(0.44, 0.52)
    board.form(complex(-side + radius + 0.16, -top + radius + 0.16), radius, main)
    for at in range(count):
        board.block(complex(-side + at * tread, -at * rise), complex(side, -(at + 1) * rise), second)
    ball = min(tread, rise) * 0.42
    board.disc(complex(-side + (count - 1.5) * tread, -(count - 1) * rise - ball), ball, third)


def _eclipse(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    radius, center = 0.86, -0.5j * top
    board.form(center, radius, main)
    toward = board.random.choice((1 - 1j, -1 - 1j, 1 + 1j)) / math.sqrt(2)
    inks = [second, third, main][: board.count(2, 3)]
    for ink, share in zip(inks, (0.68, 0.42, 0.2), strict=False):
        board.disc(center + toward * radius * (1 - share), radius * share, ink)


def _three_forms(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    """Triangle, square and circle, in balance."""
    square = board.random.uniform(0.7, 0.82)
    radius = min((top - square - 0.14) / 2, 0.72)
    board.triangle(-0.88 + square, 0.88, complex(0.88, -top * 0.62), second)
    board.block(-0.88, complex(-0.88 + square, -square), third)
    board.form(complex(-0.88 + radius, -square - radius), radius, main)


def _bowls(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    """Stacked, the largest uppermost, with a ball in it."""
    shares = (0.42, 0.66, 1.0) if board.look.random() < 0.6 else (0.6, 1.0)
    scale, level = min((top - 0.16) / (sum(shares) + 0.62), 0.9), 0.0
    for at, (share, ink) in enumerate(zip(shares, (third, second, main)[-len(shares) :], strict=True)):
        is_foot = at == 0
        board.half(-1j * (level + share * scale * (not is_foot)), (-1j if is_foot else 1j) * share * scale, ink)
        level += share * scale
    board.form(complex(board.random.uniform(0.3, 0.6) * scale, -level - 0.31 * scale), 0.31 * scale, third)


def _doorway(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    count = board.count(2, 4)
    spring = top - 0.14 - 0.8
    for at, ink in enumerate([main, second, third, main][:count]):
        radius = 0.8 * (1 - at / (count + 0.6))
        middle, level = (0.8 - radius) / 2, spring * (1 - 0.16 * at)
        board.block(middle - radius, complex(middle + radius, -level), ink)
        board.half(complex(middle, -level), -1j * radius, ink)
    board.form(complex(middle, -level), radius * 0.55, board.inks.legible_on(ink, main, second))


def _eye(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    center, radius = -1j * top * 0.5, 0.86
    board.half(center, -1j * radius, main)
    count = board.count(4, 9)
    for at in range(count):
        x = (2 * at / (2 * count - 1) * 2 - 1) * radius
        board.block(center + x, x + 2 * radius / (2 * count - 1), second)
    board.disc(center, 0.44, third)
    board.form(center, 0.2, board.inks.legible_on(third, second, main))


def _sail(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    """A great quarter circle with a ball that rolls off it."""
    radius = board.random.uniform(1.5, 1.66)
    board.quarter(-side, -1j * radius, main)
    for at, ink in enumerate((second, third)[: board.count(1, 2)]):
        board.quarter(-side, -1j * radius * (0.62, 0.3)[at], ink)
    ball = board.random.uniform(0.26, 0.32)
    board.form(-side + (radius + ball) * complex(0.68, -0.733), ball, second)


def _peak(board: Board, side: float, top: float, main: Color, second: Color, third: Color) -> None:
    """A great triangle, lit from one side, with a disc behind it."""
    summit = complex(board.random.uniform(-0.35, -0.1) * side, -top * board.random.uniform(0.72, 0.8))
    radius = board.random.uniform(0.48, 0.56)
    board.form(complex(side - radius - 0.16, -top + radius + 0.2), radius, third)
    board.triangle(-side, summit, side, main)
    board.triangle(-side, summit, summit.real, second)


_FORMS = (_stairs, _eclipse, _three_forms, _bowls, _doorway, _peak, _eye, _sail)


FAMILY = Family(draw, margin=0.06, title_room=0.17, overlays=True)
