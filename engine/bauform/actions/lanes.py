"""Abstracts several pictures on all cores, within one time limit for them all."""

import multiprocessing
import os
import time
from collections.abc import Sequence
from dataclasses import replace

from bauform.actions.abstraction import abstracted
from bauform.fit.deadline import Deadline
from bauform.fit.job import Job
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition

Task = tuple[Picture, Job]
_MOST_LANES, _PREVIEWS_WORTH_A_PROCESS = 8, 3
_PATIENCE = 100
"""The seconds beyond the limit after which a lane counts as dead. It may have had to compile the kernels."""


def abstracted_together(tasks: Sequence[Task], seconds: float) -> list[Composition]:
    worth = len(tasks) // (_PREVIEWS_WORTH_A_PROCESS if tasks[0][1].settings.effort == "preview" else 1)
    count, end = min(os.cpu_count() or 1, _MOST_LANES, worth), time.time() + seconds
    if count < 2:
        return _in_turn(tasks, end)
    lanes = [[(picture, replace(job, threads=1)) for picture, job in tasks[at::count]] for at in range(count)]
    # Not joblib: its workers would outlive a killed engine, and Inkscape would wait for them.
    with multiprocessing.Pool(count - 1) as pool:
        others = pool.starmap_async(_in_turn, [(lane, end) for lane in lanes[1:]], chunksize=1)
        done = [_in_turn(lanes[0], end), *others.get(max(end - time.time(), 0) + _PATIENCE)]
    return [done[at % count][at // count] for at in range(len(tasks))]


def _in_turn(tasks: Sequence[Task], end: float) -> list[Composition]:
    return [abstracted(*task, seconds) for task, seconds in Deadline(end - time.time()).shared_by(tasks)]
