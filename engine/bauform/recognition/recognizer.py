"""A trained recogniser of any method, and its file."""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bauform.network.archive import NETWORK, opened, packed, unpacked
from bauform.recognition.lines import Lines, Numbers, normalized, trail_of
from bauform.recognition.words import Arrays, softmax, word_scores
from bauform.settings import RecognizerSettings
from bauform.shapes.curves import Points

VERSION = 1
QUICK_DRAW = Path(__file__).with_name("quickdraw.bauform")
_NUMBERS = "numbers.npz"
_LISTED, _SURE = 10, 0.5
_SYMBOL_SHARPNESS, _FAMILIAR = 25.0, 0.6


class Guess(NamedTuple):
    labels: list[str]
    """The ten best, best first."""
    scores: list[float]
    sure: bool

    def verdict(self) -> tuple[str, str]:
        """The answer and the runners-up, in words."""
        shown = [f"{label} {score:.0%}" for label, score in zip(self.labels[:4], self.scores, strict=False)]
        first, *others = shown or ["nothing"]
        return first if self.sure else f"unsure, perhaps {first}", ", ".join(others)

    def __str__(self) -> str:
        return "; ".join(filter(None, self.verdict()))


def read_by(network: bytes, lines: Lines) -> tuple[Numbers, Numbers]:
    """The network's probabilities and traits."""
    session = opened(network)[0]
    points, is_down = trail_of(lines, session.get_inputs()[0].shape[1])
    probabilities, traits = session.run(None, {"points": points[None], "is_down": is_down[None]})
    return probabilities[0], traits[0]


@dataclass(frozen=True, eq=False)
class Recognizer:
    labels: list[str]
    settings: RecognizerSettings
    arrays: Arrays = field(default_factory=dict, repr=False)
    network: bytes = field(default=b"", repr=False)
    credit: str = ""

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> "Recognizer":
        with unpacked(content, name, VERSION, "train-recognizer") as (note, members):
            labels, settings = list(map(str, note["labels"])), RecognizerSettings(**note["settings"])
            arrays = dict(np.load(io.BytesIO(members[_NUMBERS]), allow_pickle=False))
            return cls(labels, settings, arrays, members[NETWORK], note["credit"])

    def to_bytes(self) -> bytes:
        np.savez_compressed(numbers := io.BytesIO(), allow_pickle=False, **self.arrays)
        note = {"format": VERSION, "labels": self.labels, "settings": asdict(self.settings), "credit": self.credit}
        return packed(note, {NETWORK: self.network, _NUMBERS: numbers.getvalue()})

    def guess(self, strokes: Sequence[Points]) -> Guess:
        scores = self._scores(normalized(strokes))
        best = np.argsort(-scores, kind="stable")[:_LISTED]
        shares = [round(each, 5) for each in scores[best].tolist()]
        return Guess([self.labels[at] for at in best], shares, shares[0] >= _SURE)

    def _scores(self, lines: Lines) -> Numbers:
        if self.settings.method == "words":
            return word_scores(lines, self.arrays, self.settings)
        probabilities, traits = read_by(self.network, lines)
        if self.settings.method == "network":
            return probabilities
        # One more class stands for "none of these", or a stranger would always look like its nearest symbol.
        return softmax(_SYMBOL_SHARPNESS * np.append(self.arrays["symbols"] @ traits, _FAMILIAR))[:-1]
