"""A modular grid: one large cell as the focus, and motifs that continue across cells."""

import itertools

from bauform.layouts import tiles
from bauform.layouts.board import Board
from bauform.layouts.families import Family
from bauform.shapes.paint import Color
from bauform.shapes.primitives import ROUNDED_RECTANGLE


def draw(board: Board) -> None:
    board, columns, rows = board.cells(board.count(3, 6))
    grid = _Grid(board, columns, rows, airy=board.in_turn(False, True))
    side = 3 if min(columns, rows) > 4 else 2
    for centerpiece in board.look.sample(tiles.CENTERPIECES, 1 + (columns * rows > 30)):
        grid.fill(side, centerpiece)
        side = 2
    for _ in range(1 + columns * rows // 18):
        board.random.choice((grid.wheel, grid.arch, grid.beam))()
    vocabulary = board.in_turn(*tiles.VOCABULARIES)
    while grid.free:
        grid.fill(1, board.random.choice(vocabulary) if board.random.random() < 0.9 else None)


class _Grid:
    def __init__(self, board: Board, columns: int, rows: int, airy: bool) -> None:
        self.board, self.airy = board, airy
        cells = (complex(x, y) for y, x in itertools.product(range(rows), range(columns)))
        self.free = dict.fromkeys(cell for cell in cells if board.is_free(cell, cell + 1 + 1j))
        self.grounds: dict[complex, Color] = {}
        self.inks: dict[complex, Color] = {}

    def _take(self, width: int, height: int) -> list[complex]:
        """The cells of a free block, if there is one."""
        offsets = [complex(x, y) for y in range(height) for x in range(width)]
        corners = [low for low in self.free if all(low + each in self.free for each in offsets)] if offsets[1:] else []
        if offsets[1:] and not corners:
            return []
        low = self.board.random.choice(corners) if corners else next(iter(self.free))
        for each in offsets:
            del self.free[low + each]
        return [low + each for each in offsets]

    def _ground_for(self, cells: list[complex], beneath: Color | None = None) -> Color:
        paper, board = self.board.inks.paper, self.board
        beside = _around(cells, self.grounds)
        if self.airy and beneath != paper and board.random.random() < 0.75:
            ink = paper
        else:
            ink = board.against(beneath or next(iter(beside), paper), *beside)
        self.grounds |= dict.fromkeys(cells, ink)
        return ink

    def fill(self, side: int, motif: tiles.Motif | None) -> None:
        if cells := self._take(side, side):
            ink = tiles.draw_tile(
                self.board, cells[0], side, motif, self._ground_for(cells), *_around(cells, self.inks)
            )
            self.inks |= dict.fromkeys(cells, ink)

    def _spanned(self, cells: list[complex]) -> Color:
        """Gives each cell its own ground, and returns the ink of a shape that crosses them all."""
        ink = self.board.against(self.board.inks.paper, *_around(cells, self.inks))
        for cell in cells:
            self.board.ground(cell, cell + 1 + 1j, self._ground_for([cell], ink))
        self.inks |= dict.fromkeys(cells, ink)
        return ink

    def wheel(self) -> None:
        """A circle whose quarters change ink from cell to cell."""
        if cells := self._take(2, 2):
            middle = cells[0] + 1 + 1j
            for cell in cells:
                self.board.quarter(middle, (cell + 0.5 + 0.5j - middle) * (1 - 1j), self._spanned([cell]))

    def arch(self) -> None:
        along = self.board.random.choice((1, 1j))
        if cells := self._take(*((2, 1) if along == 1 else (1, 2))):
            bulge = along * self.board.random.choice((1j, -1j))
            self.board.half(sum(cells) / 2 + 0.5 + 0.5j - bulge / 2, bulge, self._spanned(cells))

    def beam(self) -> None:
        """A long round-ended bar with a dot at one end."""
        along = self.board.random.choice((1, 1j))
        if cells := self._take(*((3, 1) if along == 1 else (1, 3))):
            middle, ink = cells[1] + 0.5 + 0.5j, self._spanned(cells)
            self.board.put(ROUNDED_RECTANGLE, middle, 1.5 * along, ink, 1.0, height=1 / 3)
            self.board.disc(middle + self.board.random.choice((-1, 1)) * along, 0.25, self.board.against(ink))


def _around(cells: list[complex], inks: dict[complex, Color]) -> list[Color]:
    return [inks[cell + step] for cell in cells for step in (-1, -1j, 1, 1j) if cell + step in inks]


FAMILY = Family(draw, margin=0.06, weaves=True)
