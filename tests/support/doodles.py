"""Things and symbols, each drawn a little differently for each seed."""

import numpy as np

from support.drawing import svg
from support.hand import around, path, through


def house(seed=0):
    walls = through(20 + 55j, 21 + 115j, 106 + 116j, 105 + 55j, seed=seed)
    roof = through(10 + 56j, 64 + 8j, 116 + 56j, 10 + 57j, seed=seed + 1)
    return [walls, roof, through(52 + 115j, 52 + 82j, 74 + 82j, 74 + 115j, seed=seed + 2)]


def sun(seed=0):
    ways = np.exp(2j * np.pi * np.arange(9) / 9)
    return [
        around(64 + 64j, 28, seed=seed),
        *(through(*(64 + 64j + way * np.array([35, 60])), seed=seed) for way in ways),
    ]


def ladder(seed=0):
    rails = [through(x, x + 128j, seed=seed + x) for x in (40, 84)]
    return [*rails, *(through(40 + 1j * y, 84 + 1j * y, seed=seed + y) for y in range(16, 128, 24))]


def arrow(seed=0, way=1):
    strokes = [through(-55, 55, seed=seed, wobble=2.5), through(25 - 25j, 55, 25 + 25j, seed=seed + 50, wobble=2.5)]
    return [64 + 64j + way * each for each in strokes]


SYMBOLS = {"right": arrow, "left <&>": lambda seed: arrow(seed, -1), "up": lambda seed: arrow(seed, -1j), "haus": house}


def group_of(strokes, name, place=0):
    return f'<g id="{name}" transform="translate({place})">{"".join(map(path, strokes))}</g>'


def symbols_in(folder, count):
    for name, draw in SYMBOLS.items():
        (folder / name).mkdir(parents=True)
        for seed in range(count):
            (folder / name / f"{seed}.svg").write_text(svg(group_of(draw(seed), "drawn")))
    return folder
