"""A picture drawn in tiles: large where it is calm, and small where it has detail."""

import copy
import itertools
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.layouts import tiles
from bauform.layouts.board import Board, Box, Drawing
from bauform.layouts.families import Family
from bauform.parts.view import View
from bauform.shapes.colors import Lab, to_lab
from bauform.shapes.paint import Color
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition

_SAMPLES = 6
"""Along a tile's side."""
_SIDES = (1, 2, 4)
_TILE_COST, _PLAIN_COST = 0.0016, 0.0003
_CHOICES: list[tuple[tiles.Motif | None, int]] = [
    *((motif, 0) for motif in (None, tiles.disc, tiles.dot)),
    *itertools.product((tiles.quarter, tiles.wedge, tiles.gate, tiles.half, tiles.bar), range(4)),
    *itertools.product((tiles.leaf, tiles.stripes), range(2)),
]


def draw(board: Board) -> None:
    assert board.picture is not None
    area, (height, width) = board.drawing.area, board.picture.shape[:2]
    if not board.covers:
        size = complex(width, height) * min(area.size.real / width, area.size.imag / height)
        low = area.low + complex(
            board.anchor.real * (area.size - size).real, board.anchor.imag * (area.size - size).imag
        )
        board.drawing.area = Box(low, low + size)
    board, columns, rows = board.cells(4 * board.count(3, 11))
    inks = board.inks.palette
    masks = _masks(board)
    fits = {
        side: _fits(_sampled(board, columns, rows, side), _toned(inks), masks, inks.index(board.inks.paper))
        for side in _SIDES
    }

    @cache
    def cheapest(x: int, y: int, side: int) -> tuple[float, list[tuple[int, int, int]]]:
        costs, ways = fits[side][0], []
        if x + side <= columns and y + side <= rows:
            ways.append((costs[y // side, x // side] * side**2 + _TILE_COST, [(x, y, side)]))
        if side > 1:
            parts = [cheapest(x + dx, y + dy, side // 2) for dy in (0, side // 2) for dx in (0, side // 2)]
            ways.append((sum(cost for cost, _ in parts), [tile for _, own in parts for tile in own]))
        return min(ways, default=(0.0, []))

    for top, left in itertools.product(range(0, rows, _SIDES[-1]), range(0, columns, _SIDES[-1])):
        for x, y, side in cheapest(left, top, _SIDES[-1])[1]:
            choice, ink, ground = fits[side][1][:, y // side, x // side]
            board.ground(complex(x, y), complex(x + side, y + side), inks[ground])
            motif, turn = _CHOICES[choice]
            if motif and ink != ground:
                motif(board.at(complex(x, y) + side * (0.5 + 0.5j), side / 2 * 1j**turn), inks[ink], inks[ink])


def _masks(board: Board) -> NDArray[np.float32]:
    """What each choice covers of a tile."""
    masks = np.zeros((len(_CHOICES), _SAMPLES, _SAMPLES), np.float32)
    for mask, (motif, turn) in zip(masks, _CHOICES, strict=True):
        if motif:
            scratch = copy.copy(board)
            scratch.drawing, scratch.to_page, scratch.trap = Drawing(Box(-1 - 1j, 1 + 1j)), Affine(), 0
            motif(scratch.at(0, 1j**turn), board.inks.key, board.inks.key)
            view = View(Composition(0, 0, tuple(scratch.drawing.shapes)), 102, box=scratch.drawing.area)
            inked = (view.top != view.ground)[view.margin : -view.margin, view.margin : -view.margin]
            mask[:] = cv2.resize(inked.astype(np.float32), mask.shape, interpolation=cv2.INTER_AREA)
    return masks.reshape(len(masks), -1)


def _sampled(board: Board, columns: int, rows: int, side: int) -> Lab:
    """(rows, columns, samples, 3) for tiles of `side` cells. The picture covers the grid and lies on the paper."""
    assert board.picture is not None
    height, width = board.picture.shape[:2]
    kept = np.round(np.array([rows, columns]) * min(height / rows, width / columns)).clip(1).astype(int)
    top, left = (height - kept[0]) // 2, (width - kept[1]) // 2
    rgba = board.picture[top : top + kept[0], left : left + kept[1]].astype(np.float32) / 255
    rgba[..., :3] += (1 - rgba[..., 3:]) * (np.array(board.inks.paper[:3], np.float32) - rgba[..., :3])
    size = max(columns * _SAMPLES // side, _SAMPLES), max(rows * _SAMPLES // side, _SAMPLES)
    down, across = size[1] // _SAMPLES, size[0] // _SAMPLES
    small = cv2.resize(rgba, size, interpolation=cv2.INTER_AREA)[: down * _SAMPLES, : across * _SAMPLES]
    lab = _toned(small).reshape(down, _SAMPLES, across, _SAMPLES, 3)
    return lab.transpose(0, 2, 1, 3, 4).reshape(down, across, -1, 3)


def _toned(colors: Sequence[Color] | NDArray[np.float32]) -> Lab:
    """OKLab as it is would spend most tiles on the shadows."""
    lab = to_lab(colors)[:, :3]
    lab[:, 0] = np.abs(lab[:, 0]) ** 1.7
    return lab * [1, 1.6, 1.6]


def _fits(
    cells: Lab, inks: Lab, masks: NDArray[np.float32], paper: int
) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """For each tile, the least error, and the choice, ink and ground that make it.

    Half the error is of the samples, and half of the mean, by which two inks can stand for a color between them.
    """
    errors = ((cells[..., None, :] - inks) ** 2).sum(axis=-1) / cells.shape[2]
    inside = masks @ errors
    costs = inside[..., None] + (errors.sum(axis=2)[:, :, None] - inside)[..., None, :]
    cover = masks.mean(axis=1)[:, None, None, None]
    mixes, means = cover * inks[:, None] + (1 - cover) * inks, cells.mean(axis=2)
    costs += (
        (mixes**2).sum(axis=-1)
        - 2 * np.tensordot(means, mixes, ((2,), (3,)))
        + (means**2).sum(axis=-1)[..., None, None, None]
    )
    # A motif is worth a little error, but bare paper stays bare.
    costs[..., np.eye(len(inks), dtype=bool)] += _PLAIN_COST
    costs[:, :, 0] += _PLAIN_COST * ~np.eye(len(inks), dtype=bool)
    costs[:, :, 0, paper, paper] -= 2 * _PLAIN_COST
    flat = costs.reshape(*costs.shape[:2], -1)
    return flat.min(axis=2) / 2, np.array(np.unravel_index(flat.argmin(axis=2), costs.shape[2:]))


FAMILY = Family(draw, margin=0.06)
