"""Several stills in a row, and how far along them each frame of an animation lies."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from bauform.morph.outlines import Shares
from bauform.morph.partners import Couple
from bauform.morph.passage import Passage
from bauform.settings import Easing, InterpolateSettings
from bauform.shapes.still import Still

_EASINGS: dict[Easing, Callable[[Shares], Shares]] = {
    "linear": lambda t: t,
    "ease-in": lambda t: t**2,
    "ease-out": lambda t: 1 - (1 - t) ** 2,
    "ease-in-out": lambda t: t**2 * (3 - 2 * t),
}


class Film:
    """A position counts stills: 0 is the first, and 1.5 lies halfway between the second and the third."""

    def __init__(self, stills: Sequence[Still], pins: Sequence[Sequence[int]] = ()) -> None:
        """Each pin names one shape of every still."""
        self.passages = [
            Passage(first, second, [Couple(*pin[at : at + 2]) for pin in pins])
            for at, (first, second) in enumerate(itertools.pairwise(stills))
        ]

    def stills(self, positions: Shares, fading: bool = True) -> list[Still]:
        """Equal positions give the same object."""
        distinct, order = np.unique(positions, return_inverse=True)
        legs = np.minimum(distinct.astype(int), len(self.passages) - 1)
        stills = [
            still
            for at, passage in enumerate(self.passages)
            for still in passage.stills(distinct[legs == at] - at, fading)
        ]
        return [stills[at] for at in order]


def eased(positions: Shares, easing: Easing) -> Shares:
    return np.floor(positions) + _EASINGS[easing](positions % 1)


def spread(keys: int, steps: int, finer: int = 1) -> Shares:
    """The positions of `steps` frames, among which is every key; `finer` puts more between each two."""
    landings = np.round(np.linspace(0, steps - 1, keys)) * finer
    return np.interp(np.arange((steps - 1) * finer + 1), landings, np.arange(keys))


def timeline(keys: int, settings: InterpolateSettings, finer: int = 1) -> Shares:
    """A position for each tick of the clock. A ping-pong stops one tick before its start."""
    positions = spread(keys, settings.frames, finer)
    rest = round(settings.hold / settings.tick) * finer
    repeats = np.where(positions % 1 == 0, 1 + rest, 1)
    positions = eased(positions, settings.easing)
    forward = np.repeat(positions, repeats)
    return np.concatenate((forward, forward[-rest - 2 : rest : -1])) if settings.ping_pong else forward
