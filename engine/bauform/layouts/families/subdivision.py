"""The page cut again and again, so that large fields stand against small ones."""

from collections.abc import Iterator, Sequence

from bauform.layouts import tiles
from bauform.layouts.board import Board, Box
from bauform.layouts.families import Family
from bauform.shapes.paint import Color


def draw(board: Board) -> None:
    board.in_turn(_whirl, _fields if "rectangle" in board.kinds else _whirl, _quadtree, _whirl)(board)


def _fields(board: Board) -> None:
    """Rectangles between heavy rules. Few take color, and one holds a round form."""
    random, inks = board.random, board.inks
    count, rule = board.count(7, 17), board.look.choice((0.012, 0.018, 0.026)) * board.drawing.area.shorter
    fields = _cut(board.drawing.area.grown(-rule / 2), board, 0.27, 0.36)
    fields.sort(key=lambda each: -each.area)
    kept = max(halves := _cut(fields.pop(0), board, 0.25, 0.4), key=lambda each: each.area)
    fields += [each for each in halves if each != kept]
    while len(fields) < count - 1:
        fields.sort(key=lambda each: -each.area * random.uniform(0.4, 1))
        fields += _cut(fields.pop(0), board, 0.3, 0.5)
    board.ground(*board.drawing.area, inks.darkest)
    light = inks.legible_on(inks.darkest, inks.lightest)
    hues = [each for each in inks.order if each not in (inks.darkest, light)] or [light]
    is_filled = board.look.random() < 0.5
    colored = dict(zip(random.sample(fields, len(fields) // 2), (hues[1:] + hues)[: 2 + count // 5], strict=False))
    for field in (kept, *fields):
        board.block(*field.grown(-rule / 2), hues[0] if field is kept and is_filled else colored.get(field, light))
    inner, ink = (
        kept.grown(board.trap - rule / 2),
        inks.legible_on(hues[0], light) if is_filled else inks.legible_on(light, hues[0]),
    )
    slack = (inner.size - inner.shorter * (1 + 1j)) / 2 * random.choice((-1, 1))
    cell = board.at(inner.center + slack, inner.shorter / 2 * 1j ** random.randrange(4))
    board.look.choice((tiles.disc, tiles.quarter, tiles.split_disc))(cell, ink, inks.darkest)


def _cut(box: Box, board: Board, least: float, most: float) -> list[Box]:
    share = board.random.uniform(least, most)
    share, (low, high), size = board.random.choice((share, 1 - share)), box, box.size
    if size.real > size.imag:
        return [Box(low, high - (1 - share) * size.real), Box(low + share * size.real, high)]
    return [Box(low, high - 1j * (1 - share) * size.imag), Box(low + 1j * share * size.imag, high)]


def _whirl(board: Board) -> None:
    """Square after square is cut off, each smaller than the last."""
    board, columns, rows = board.cells(board.count(7, 13))
    vocabulary = board.look.choice(
        ((tiles.quarter,), (tiles.quarter, tiles.nested), (tiles.quarter, tiles.disc, tiles.wedge))
    )

    def squares(box: Box, is_first: bool) -> Iterator[Box]:
        side = box.shorter
        if side > (1 if is_first else max(min(columns, rows) * 0.42, 2)):
            side = round(side * board.random.uniform(0.58, 0.72))
        right, below = board.random.random() < 0.5, board.random.random() < 0.5
        spare = box.size - side * (1 + 1j)
        low = box.low + complex(spare.real * right, spare.imag * below)
        yield Box(low, low + side * (1 + 1j))
        x, y = box.low.real + side * (not right), box.low.imag + side * (not below)
        beside = Box(complex(x, low.imag), complex(x + spare.real, low.imag + side))
        for rest in (beside, Box(complex(box.low.real, y), complex(box.high.real, y + spare.imag))):
            if rest.area:
                yield from squares(rest, False)

    _tile_all(board, list(squares(Box(0, complex(columns, rows)), True)), vocabulary)


def _quadtree(board: Board) -> None:
    """Cells split in four, more often the nearer they lie to a line across the page."""
    finest = board.look.choice((0.25, 0.25, 0.125)) if board.density > 0.3 else 0.5
    board, columns, rows = board.cells(board.count(1.7, 3))
    through, heading = complex(columns, rows) * board.random.uniform(0.3, 0.7), board.look.choice((1 + 1j, 1 - 1j))

    def squares(low: complex, side: float) -> Iterator[Box]:
        distance = abs(((low + side * (0.5 + 0.5j) - through) / heading).imag)
        if side > finest * 1.01 and distance < side * board.random.uniform(0.1, 0.6):
            for corner in (0, 1, 1j, 1 + 1j):
                yield from squares(low + corner * side / 2, side / 2)
        else:
            yield Box(low, low + side * (1 + 1j))

    cells = [each for y in range(rows) for x in range(columns) for each in squares(complex(x, y), 1)]
    _tile_all(
        board,
        cells,
        board.look.choice(((tiles.disc,), (tiles.wedge,), (tiles.disc, tiles.quarter), (tiles.leaf, tiles.quarter))),
    )


def _tile_all(board: Board, cells: list[Box], vocabulary: Sequence[tiles.Motif]) -> None:
    grounds: dict[Box, Color] = {}
    for cell in sorted(cells, key=lambda each: -each.area):
        reach = cell.grown(0.01)
        beside = [ink for other, ink in grounds.items() if reach.shared_with(other).area > 1e-3]
        grounds[cell] = board.against(beside[0] if beside else board.inks.paper, *beside)
        tiles.draw_tile(board, cell.low, cell.shorter, board.random.choice(vocabulary), grounds[cell], *beside[:1])


FAMILY = Family(draw, margin=0.06, needs=("rectangle",))
