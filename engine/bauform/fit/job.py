"""What the user asked for, and what that means for one picture."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bauform.fit.coloring import fewest_inks
from bauform.fit.deadline import Deadline
from bauform.fit.inks import ANY_INK, ink_of
from bauform.fit.lettering import Tracer
from bauform.fit.rules import Rules
from bauform.fit.survey import Survey
from bauform.settings import Settings
from bauform.shapes.curves import Outline
from bauform.shapes.kind import Kind
from bauform.shapes.paint import Color
from bauform.shapes.primitives import PRIMITIVES
from bauform.shapes.shape import Shape


class Effort(NamedTuple):
    search_side: int
    polish_side: int
    work: int
    """For improving art, in proposals."""
    exchanges: int
    """For improving a photo: rounds of adding shapes and dropping the weakest."""


_EFFORTS = {"preview": Effort(104, 200, 30, 0), "normal": Effort(128, 288, 540, 4), "best": Effort(160, 448, 2800, 16)}
_SLACK = {"off": 0.0, "gentle": 3e-5, "strict": 4e-3}
_AUTO_PRICE, _BUDGET_PRICE = 3e-5, 1e-5
_AUTO_SURCHARGE, _BUDGET_SURCHARGE = 6, 2
_MOST_AUTO_SHAPES, _MOST_AUTO_PHOTO_SHAPES = 120, 600
_DETAIL_TO_HALVE_PRICE = 12


@dataclass(frozen=True)
class Job:
    """Settings with their names and files resolved."""

    settings: Settings
    kinds: tuple[Kind, ...] = PRIMITIVES
    palette: int | tuple[Color, ...] = ()
    focus: tuple[Outline, ...] = ()
    """The areas that deserve the detail, in the picture's pixels."""
    tracer: Tracer | None = None
    threads: int | None = None
    start: tuple[Shape, ...] = ()
    """Shapes to begin from, in the picture's pixels."""

    @property
    def effort(self) -> Effort:
        return _EFFORTS[self.settings.effort]

    def rules_for(self, survey: Survey, deadline: Deadline) -> Rules:
        settings, is_photo = self.settings, survey.is_photo
        if settings.shapes == "auto":
            budget, surcharge = _MOST_AUTO_PHOTO_SHAPES if is_photo else _MOST_AUTO_SHAPES, _AUTO_SURCHARGE
            price = _AUTO_PRICE / (2 if is_photo else 1) * 2 ** ((50 - settings.detail) / _DETAIL_TO_HALVE_PRICE)
        else:
            budget, surcharge = settings.shapes, _BUDGET_SURCHARGE
            price = min(_BUDGET_PRICE, 1e-3 / budget**1.5) if is_photo else _BUDGET_PRICE * min(30 / budget, 1)
        translucent = settings.translucent or survey.is_translucent
        is_flat = not (is_photo or translucent)
        rules = Rules(
            kinds=self.kinds,
            style=settings.style,
            budget=budget,
            price=price,
            surcharge=1 if is_photo else surcharge,
            inks=survey.inks if is_flat else ANY_INK,
            translucent=translucent,
            moves_points=is_photo and settings.style == "free",
            is_flat=is_flat,
            is_photo=is_photo,
            slack=_SLACK[settings.regularity],
            deadline=deadline,
        )
        # Art is recolored at the end, which keeps its construction. A photo is painted in the palette.
        if not (is_photo and self.palette):
            return rules
        if isinstance(self.palette, int):
            return replace(rules, inks=fewest_inks(survey.target(96).planes, self.palette), only_these_inks=True)
        return replace(rules, inks=np.array([ink_of(color) for color in self.palette]), only_these_inks=True)
