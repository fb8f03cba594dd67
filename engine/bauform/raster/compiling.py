"""Kernels compile on first use after a plain `pip install`. That is said once, and is on nobody's time limit."""

import logging
import time

from numba.core import event


class _Stopwatch(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self.seconds, self._depth, self._since = 0.0, 0, 0.0

    def on_start(self, _: event.Event) -> None:
        if self._since == 0:
            logging.getLogger("bauform").warning(
                "Compiling Bauform's kernels. This happens once, and takes about half a minute."
            )
        if self._depth == 0:
            self._since = time.monotonic()
        self._depth += 1

    def on_end(self, _: event.Event) -> None:
        self._depth -= 1
        if self._depth == 0:
            self.seconds += time.monotonic() - self._since


_STOPWATCH = _Stopwatch()
event.register("numba:compile", _STOPWATCH)


def working_time() -> float:
    """A clock in seconds that leaves out compiling."""
    return time.monotonic() - _STOPWATCH.seconds
