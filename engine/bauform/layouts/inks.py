"""A palette with a part for each ink to play."""

from collections.abc import Sequence
from random import Random

from bauform.shapes.colors import distances, to_lab
from bauform.shapes.paint import Color

DISTINCT = 0.15
"""The least distance, in OKLab, at which two inks read as two."""
_WEIGHTS = (4.0, 3.0, 2.0, 1.2)


class Inks:
    def __init__(self, palette: Sequence[Color], seed: int, paper: Color | None = None) -> None:
        """The parts go round from seed to seed. The paper is the lightest ink, and now and then the darkest."""
        self.palette = list(dict.fromkeys(palette))
        lab = to_lab(self.palette)
        self._apart = {
            a: dict(zip(self.palette, row, strict=True))
            for a, row in zip(self.palette, distances(lab, lab).tolist(), strict=True)
        }
        self.lightest, self.darkest = self.palette[lab[:, 0].argmax()], self.palette[lab[:, 0].argmin()]
        self.paper = (self.darkest if seed % 9 == 4 else self.lightest) if paper is None else paper
        others = [each for each in self.palette if each != self.paper]
        self.key = max(others, key=self._apart[self.paper].__getitem__)
        """The ink for lines and type."""
        hues = [each for each in others if each != self.key and self.apart(each, self.paper) >= DISTINCT] or [self.key]
        hues = hues[seed % len(hues) :] + hues[: seed % len(hues)]
        hues[1:] = Random(seed).sample(hues[1:], len(hues) - 1)
        self.lead, self.second, self.third = (hues[at % len(hues)] for at in range(3))
        self.order = list(dict.fromkeys([*hues[:2], self.key, *hues[2:]]))
        self._weights = {ink: _WEIGHTS[min(at, 3)] for at, ink in enumerate(self.order)}
        self._weights |= {ink: 0.7 for ink in others if ink not in self._weights} | {self.paper: 3.0}

    def apart(self, a: Color, b: Color) -> float:
        return self._apart[a][b]

    def against(self, random: Random, ground: Color, *beside: Color | None) -> Color:
        """An ink that stands out on `ground` and, if there is one, differs from those beside it."""
        apart = self._apart[ground]
        clear = [each for each in self.palette if apart[each] >= DISTINCT] or [max(apart, key=apart.__getitem__)]
        chosen = [each for each in clear if each not in beside] or clear
        return random.choices(chosen, [self._weights[each] * min(apart[each], 0.4) for each in chosen])[0]

    def legible_on(self, ground: Color, *wishes: Color) -> Color:
        """The first wish that stands out, or else the ink that does so most."""
        apart = self._apart[ground]
        return next((each for each in wishes if apart[each] >= DISTINCT), max(apart, key=apart.__getitem__))

    def run(self, random: Random, count: int) -> list[Color]:
        """Inks for stripes on the paper: each in turn, in some order."""
        order = random.sample(self.order, len(self.order)) + [self.paper] * (len(self.order) == 1)
        return [order[at % len(order)] for at in range(count)]
