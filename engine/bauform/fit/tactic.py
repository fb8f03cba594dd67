"""Choices that no rule gets right every time. The search varies them."""

from typing import NamedTuple

import numpy as np


class Tactic(NamedTuple):
    looseness: float = 1.0
    """How readily similar colors count as one patch."""
    overlap: float = 0.04
    """The share of a patch that may stay hidden so that its shape can lie deeper."""
    harm: float = 0.12
    """How bad it is to paint over pixels that wait for another ink."""
    care: float = 2.5
    """How bad it is to paint over pixels that are right."""
    hope: float = 0.5
    """The cost, as a share of the gain, of each opening that later shapes must paint back."""
    fills_bays: bool = False
    """Whether bays in an outline count as openings too."""
    plainness: float = 0.02
    """The share of its gain that a start forfeits for each degree of freedom."""
    noise: float = 0.0
    tries: int = 4

    @classmethod
    def drawn(cls, random: np.random.Generator) -> "Tactic":
        def one_of(*values: float) -> float:
            return float(values[random.integers(len(values))])

        return cls(
            looseness=one_of(0.4, 1, 1, 3),
            overlap=one_of(0.01, 0.04, 0.04, 0.3),
            harm=one_of(0.01, 0.12, 0.6),
            care=one_of(1, 1, 3, 10),
            hope=one_of(0, 0.2, 0.5, 5),
            fills_bays=random.random() < 0.25,
            plainness=one_of(0.003, 0.02, 0.06),
            noise=one_of(0, 0.1, 0.25),
            tries=3,
        )
