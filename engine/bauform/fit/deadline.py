"""When a fit must stop."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from bauform.raster.compiling import working_time

_Task = TypeVar("_Task")


class Deadline:
    def __init__(self, seconds: float = math.inf, within: "Deadline | None" = None) -> None:
        self._at, self._within = working_time() + seconds, within
        self.was_met = False
        """Whether any work has been skipped because of it."""

    @property
    def seconds_left(self) -> float:
        return self._at - working_time()

    def share(self, share: float) -> "Deadline":
        """An earlier deadline for one stage. Meeting it counts as meeting this one."""
        return Deadline(share * self.seconds_left, self)

    def shared_by(self, tasks: Sequence[_Task]) -> Iterator[tuple[_Task, float]]:
        """Each with its seconds. What one does not use goes to those that follow."""
        return ((task, max(self.seconds_left / (len(tasks) - done), 1e-3)) for done, task in enumerate(tasks))

    def has_passed(self) -> bool:
        if passed := self.seconds_left <= 0:
            self.was_met = (self._within or self).was_met = True
        return passed
