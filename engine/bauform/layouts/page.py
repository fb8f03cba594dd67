"""The page's division into margins, type and the area for shapes."""

import itertools
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bauform.errors import BauformError
from bauform.layouts.board import Box
from bauform.layouts.families import Family
from bauform.settings import GenerateSettings

_LEAST_FREE = 0.08


class Line(NamedTuple):
    text: str
    start: complex
    """The left end of its baseline."""
    size: float
    bold: bool


class Division(NamedTuple):
    area: Box
    """For the shapes."""
    covers: bool
    """Whether they run to its very edge."""
    obstacles: list[Box]
    lines: list[Line]
    """Their starts are measured from the foot of the shapes."""

    def lines_under(self, filled: Box) -> list[Line]:
        """Flush with the shapes, where those leave room on the left."""
        shift = complex(max(filled.low.real - self.area.low.real, 0), filled.high.imag)
        return [line._replace(start=line.start + shift) for line in self.lines]


def divided(
    page: Box, trim: Box, margin: float | None, obstacles: Sequence[Box], settings: GenerateSettings, family: Family
) -> Division:
    """`page` includes the bleed."""
    margin = family.margin * trim.shorter if margin is None else margin
    if 2.2 * margin > trim.shorter:
        raise BauformError("The margin leaves no room for a layout; make it smaller.")
    area, gap = trim.grown(-margin) if margin else page, 0.045 * trim.shorter
    obstacles = [each.grown(gap / 2) for each in obstacles]
    free = largest_free(area, obstacles)
    has_type = bool((settings.title + settings.subtitle).strip())
    if has_type or settings.symmetry != "none" or not family.weaves:
        area = free
    type_box = trim.grown(-margin or -0.06 * trim.shorter).shared_with(area)
    lines, height = _type_block(
        settings.title, settings.subtitle, 0.9 * type_box.size.real, min(trim.shorter, 1.2 * area.size.imag)
    )
    if room := max((height + gap) * has_type, family.title_room * trim.size.imag * (not obstacles)):
        area = Box(area.low, complex(area.high.real, type_box.high.imag - room))
    start = complex(type_box.low.real, gap)
    return Division(area, not margin, obstacles, [line._replace(start=line.start + start) for line in lines])


def _type_block(title: str, subtitle: str, width: float, unit: float) -> tuple[list[Line], float]:
    """Lines set from the origin downward, and their height. `unit` is the page's shorter side."""
    lines, level = list[Line](), 0.0
    for text, largest, bold in ((title, 0.115 * unit, True), (subtitle, 0.032 * unit, False)):
        if words := text.split():
            cuts = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
            rows = [" ".join(words)]
            if cuts and _length(rows[0]) * 0.62 * largest > width:
                rows = min(cuts, key=lambda each: max(map(_length, each)))
            size = min(largest, width / max(map(_length, rows)))
            level += 0.028 * unit * bool(lines)
            for at, row in enumerate(rows):
                level += size * (1.12 if at else 0.76)
                lines.append(Line(row, 1j * level, size, bold))
            level += 0.2 * size * bold * bool(subtitle)
    return lines, level


def _length(text: str) -> float:
    """In ems, for the widest of the usual sans-serif fonts: the real one is not known here."""
    return sum(
        1.05
        if each in "MWmw@%" or unicodedata.east_asian_width(each) in "WF"
        else 0.8
        if each.isupper()
        else 0.42
        if each in " iljft.,:'"
        else 0.7
        for each in text
    )


def largest_free(area: Box, obstacles: Sequence[Box]) -> Box:
    free = [area]
    for obstacle in obstacles:
        pieces = itertools.chain.from_iterable(_around(each, obstacle) for each in free)
        # Long thin strips are of no use, however large.
        free = sorted(set(pieces), key=lambda each: (-each.area * each.shorter, each.low.imag, each.low.real))[:32]
    if not free or free[0].area < _LEAST_FREE * area.area:
        raise BauformError(
            "What is to be kept clear leaves no room for a layout; to fill a shape, use it as the frame."
        )
    return free[0]


def _around(box: Box, obstacle: Box) -> list[Box]:
    if not box.shared_with(obstacle).area:
        return [box]
    (low, high), (first, last) = box, obstacle
    sides = (
        Box(low, complex(first.real, high.imag)),
        Box(complex(last.real, low.imag), high),
        Box(low, complex(high.real, first.imag)),
        Box(complex(low.real, last.imag), high),
    )
    return [each for each in sides if each.area]
