"""A seamless repeat: what leaves the area on one side enters on the other."""

import itertools

from bauform.layouts import tiles
from bauform.layouts.board import Board
from bauform.layouts.families import Family

_MOTIFS = (
    tiles.quarter,
    tiles.leaf,
    tiles.nested,
    tiles.wedge,
    tiles.halves,
    tiles.ripple,
    tiles.hourglass,
    tiles.gate,
)
_MOST_BLOCKS = 100
_CORNERS = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)


def draw(board: Board) -> None:
    """A block of four tiles is made from one or two by turning, mirroring or gliding."""
    look, paper = board.look, board.inks.paper
    grids = [board.cells(across, stretched=True) for across in range(board.count(1.4, 3.4), 0, -1)]
    # A long strip gets larger blocks, also where this is only one of its halves.
    most = _MOST_BLOCKS // (2 if board.is_half else 1)
    board, columns, rows = next((each for each in grids if each[1] * each[2] <= most), grids[-1])
    motif = tiles.disc if board.motifs else board.in_turn(*_MOTIFS)
    turns = look.choice(((0, 1, 2, 3), (2, 3, 0, 1), (1, 2, 3, 0), (0, 2, 0, 2), (0, 1, 0, 1), (0, 0, 2, 2)))
    grounds = [look.choice((paper, board.against(paper)))]
    grounds.append(look.choice((grounds[0], grounds[0], board.against(grounds[0]))))
    inks = [board.against(grounds[0], grounds[1])]
    for at in range(1, 4):
        inks.append(
            inks[at - 2] if at > 1 and look.random() < 0.8 else board.against(grounds[at % 2], *grounds, inks[-1])
        )
    others = [board.against(grounds[at % 2], inks[at], *grounds) for at in range(2)]
    stud = look.random() < 0.4 and board.against(grounds[0], *inks, *grounds)
    for y, x in itertools.product(range(rows), range(columns)):
        for at, corner in enumerate(_CORNERS):
            middle = complex(x + 0.5, y + 0.5) + corner / 4
            board.ground(middle - (1 + 1j) / 4, middle + (1 + 1j) / 4, grounds[at % 2])
            motif(board.at(middle, 1j ** turns[at] / 4), inks[at], others[at % 2])
    for y, x in itertools.product(range(rows + 1), range(columns + 1)) if stud else ():
        board.disc(complex(x, y), 0.125, stud or paper)


FAMILY = Family(draw)
