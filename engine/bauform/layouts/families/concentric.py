"""Bundles of stripes that bend into arcs and close into rings."""

import math

from bauform.layouts.board import Board
from bauform.layouts.families import Family
from bauform.shapes.paint import Color

_FAR = 9


def draw(board: Board) -> None:
    can_bend = all(name in board.kinds for name in FAMILY.needs)
    (board.in_turn(_pipe, _split_target, _arches, _sunset, _serpent) if can_bend else _targets)(*board.upright())


def _targets(board: Board, height: float) -> None:
    """A large and a small nest of whole forms, which look well in any kind."""
    large, drift = board.random.uniform(0.3, 0.34), board.in_turn(0, 1j, 0, -1j)
    small, count = large * board.random.uniform(0.42, 0.5), board.count(4, 8)
    level = max(height / 2 - 0.55, 0)
    for center, radius, rings in (
        (complex(0.07 + large, level + 0.07 + large), large, count),
        (complex(0.93 - small, height - level - 0.07 - small), small, (count + 1) // 2),
    ):
        ink = board.inks.paper
        for at in range(rings):
            share, ink = 1 - at / rings, board.against(ink)
            put = board.form if at == rings - 1 else board.disc
            put(center + drift * radius * (1 - share) / 2, radius * share, ink)


def _stripes(board: Board, inner: float, outer: float, count: int) -> list[tuple[float, float, Color]]:
    """Side by side in turning inks, or with paper between them."""
    inks = board.inks.run(board.random, count)
    width = (outer - inner) / (count - (gap := board.look.choice((0, 0, 0.3))))
    return [(inner + at * width, inner + (at + 1 - gap) * width, ink) for at, ink in enumerate(inks)]


def _pipe(board: Board, height: float) -> None:
    """Up from the foot of the page, around a disc, and out at the side."""
    between = board.random.uniform
    outer = between(0.36, 0.41)
    inner = outer * board.look.choice((0.25, 0.36, 0.46))
    crown = complex(0.08 + outer, outer + between(0.08, 0.14))
    bend = complex(crown.real + inner + outer, max(height - outer - between(0.1, 0.25), crown.imag))
    for low, high, ink in _stripes(board, inner, outer, board.count(3, 7)):
        middle = (low + high) / 2
        board.bar(crown - middle + 1j * _FAR, crown - middle, high - low, ink)
        board.band(crown, low, high, -1, 2, ink)
        board.bar(crown + middle, complex(crown.real + middle, bend.imag + 1e-6), high - low, ink)
        board.band(bend, inner + outer - high, inner + outer - low, 1j, 1, ink)
        board.bar(bend + 1j * (inner + outer - middle), bend + 1j * (inner + outer - middle) + _FAR, high - low, ink)
    board.form(crown, inner * 0.72, board.against(board.inks.paper))


def _split_target(board: Board, height: float) -> None:
    """Its halves have slipped along the cut."""
    inks, count = board.inks, board.count(4, 8)
    radius = min(board.random.uniform(0.4, 0.44), height * 0.36)
    step = radius / count
    slip = step * max(min(board.look.choice((1, 2, 3, 4)), (height - 2 * radius - 0.12) // step), 1)
    field = board.look.choice((inks.paper, inks.key, inks.lead))
    board.ground(0.5, 1 + 1j * height, field)
    for side, ground in ((-1, inks.paper), (1, field)):
        center, ink = complex(0.5, (height + side * slip) / 2), ground
        pair = board.against(ground), board.look.random() < 0.5
        for at in range(count, 0, -1):
            ink = (pair[0] if (count - at) % 2 == 0 else ground) if pair[1] else board.against(ink, ground)
            if ink != ground:
                board.band(center, (at - 1) * step, at * step, -1j * side, 2, ink)


def _arches(board: Board, height: float) -> None:
    """One stands and one hangs, with a disc opposite each."""
    outer = min(board.random.uniform(0.28, 0.31), height / 4)
    stripes = _stripes(board, outer * board.look.choice((0.15, 0.3)), outer, board.count(3, 6))
    for up in (-1j, 1j):
        side = board.at(complex(0.5, height / 2), 1j * up)
        center = complex(-0.42 + outer, outer + 0.02)
        for low, high, ink in stripes:
            side.band(center, low, high, -1, 2, ink)
            for leg in ((low + high) / 2, -(low + high) / 2):
                side.bar(center + leg, center + leg + 1j * _FAR, high - low, ink)
        radius = min((0.8 - 2 * outer) / 2, 0.14)
        side.form(complex(0.44 - radius, center.imag), radius, board.against(board.inks.paper))


def _sunset(board: Board, height: float) -> None:
    """Rings above the horizon, and their reflection in stripes below it."""
    inks, count, radius = board.inks, board.count(3, 7), min(0.42, 0.36 * height)
    horizon = complex(0.5, height * board.random.uniform(0.5, 0.56))
    sea = inks.legible_on(inks.paper, board.in_turn(inks.key, inks.second))
    board.ground(1j * horizon.imag, 1 + 1j * height, sea)
    step, ink = radius / (count + 1), inks.paper
    for at in range(count):
        ink = inks.legible_on(inks.paper, inks.lead) if at == 0 else board.against(ink, inks.paper, sea)
        board.band(horizon, radius - (at + 1) * step if at < count - 1 else 0, radius - at * step, -1, 2, ink)
    rows = count + 2
    for at in range(rows):
        depth = (at + 0.6) / rows
        level, reach = horizon + 1j * radius * 1.2 * depth, radius * math.sqrt(1 - depth**2)
        board.bar(
            level - reach,
            level + reach,
            1.2 * radius / rows * (0.7 - 0.45 * depth),
            inks.legible_on(sea, inks.lead, inks.paper),
        )


def _serpent(board: Board, height: float) -> None:
    """One bundle winds down the page, with a disc in each bend."""
    bends = max(round(height * board.in_turn(1.5, 2.2)), 2)
    hollow = board.look.choice((0.2, 0.3, 0.4))
    outer = min((height - 0.16) / (2 + (bends - 1) * (1 + hollow)), 0.42)
    inner, swing = hollow * outer, 0.42 - outer
    stripes = _stripes(board, inner, outer, board.count(3, 6))
    top = (height - (bends - 1) * (inner + outer)) / 2
    for bend in range(bends):
        side = (-1) ** bend
        center = complex(0.5 + side * swing, top + bend * (inner + outer))
        for low, high, ink in stripes:
            low, high = (low, high) if side > 0 else (inner + outer - high, inner + outer - low)
            above, below = center - 0.5j * (low + high), center + 0.5j * (low + high)
            board.band(center, low, high, -1j * side, 2, ink)
            if bend == 0 or swing > 1e-3:
                board.bar(above, above - side * (2 * swing if bend else _FAR), high - low, ink)
            if bend == bends - 1:
                board.bar(below, below - side * _FAR, high - low, ink)
        board.form(center, inner * 0.68, board.against(board.inks.paper))


FAMILY = Family(draw, needs=("rectangle", "arc"))
