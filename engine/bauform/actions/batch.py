"""Abstract on files and folders."""

import contextlib
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from bauform.actions.abstraction import abstracted, as_picture, job_for, job_for_set
from bauform.actions.planning import Outcome, plan_files
from bauform.errors import BauformError
from bauform.files.results import sheet_of
from bauform.fit.deadline import Deadline
from bauform.fit.job import Job
from bauform.parts.sets import agreeing
from bauform.settings import Settings
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition


def abstract_files(
    inputs: Sequence[str | Path],
    output: str | Path,
    settings: Settings = Settings(),
    jobs: int | None = None,
    as_set: bool = False,
    skip_done: bool = False,
) -> Iterator[Outcome]:
    """Works through files and folders on `jobs` cores, by default all, as it is iterated.

    Under `joblib.parallel_config(backend="dask")`, the work goes to that cluster.
    """
    return abstract_planned(pending(plan_files(inputs, output), skip_done, as_set), settings, jobs, as_set)


def pending(plan: list[Outcome], skip_done: bool, as_set: bool) -> list[Outcome]:
    """With `skip_done`, without the pictures whose result is newer than they are."""
    if skip_done and as_set:
        raise BauformError("A set is matched as a whole, so none of it can be skipped.")

    def is_done(planned: Outcome) -> bool:
        with contextlib.suppress(OSError):
            return not planned.error and planned.result.stat().st_mtime >= planned.source.stat().st_mtime
        return False

    return [each for each in plan if not (skip_done and is_done(each))]


def abstract_planned(plan: list[Outcome], settings: Settings, jobs: int | None, as_set: bool) -> Iterator[Outcome]:
    job = job_for(settings)
    if jobs is not None and jobs < 1:
        raise BauformError(f"jobs must be 1 or more, not {jobs}.")
    if as_set:
        job = job_for_set(job, _readable(each.source for each in plan))
    if jobs == 1 or len(plan) <= 1:
        done = (_abstract_file(each, replace(job, threads=jobs)) for each in plan)
    else:
        import joblib

        parallel = joblib.Parallel(min(joblib.effective_n_jobs(jobs or -1), len(plan)), return_as="generator")
        # A worker may have another working folder.
        tasks = (joblib.delayed(_abstract_from)(os.getcwd(), each, replace(job, threads=1)) for each in plan)
        done = parallel(tasks)
    return _as_set(done, settings) if as_set and settings.method == "fit" else (outcome for outcome, _ in done)


@contextlib.contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Batches within it go to the Dask scheduler at this address, if one is given."""
    if not address:
        yield
        return
    import joblib

    try:
        from distributed import Client

        client = Client(address, timeout=10)
    except ImportError as error:
        raise BauformError("A cluster needs Dask; in Bauform's folder, run: pip install '.[cluster]'") from error
    except (OSError, ValueError) as error:
        raise BauformError(f"No Dask scheduler answers at {address}.") from error
    with client, joblib.parallel_config(backend="dask"):
        yield


def _readable(paths: Iterable[Path]) -> Iterator[Picture]:
    for path in paths:
        with contextlib.suppress(BauformError):
            yield as_picture(path)


def _abstract_from(folder: str, planned: Outcome, job: Job) -> tuple[Outcome, Composition | None]:
    if folder == os.getcwd():
        return _abstract_file(planned, job)
    settings = replace(job.settings, model=job.settings.model and str(Path(folder, job.settings.model)))
    absolute = planned._replace(source=folder / planned.source, result=folder / planned.result)
    outcome, composition = _abstract_file(absolute, replace(job, settings=settings))
    return outcome._replace(source=planned.source, result=planned.result), composition


def _abstract_file(planned: Outcome, job: Job) -> tuple[Outcome, Composition | None]:
    if planned.error:
        return planned, None
    started, deadline = time.perf_counter(), Deadline(job.settings.time_limit)
    try:
        composition = abstracted(as_picture(planned.source), job, deadline.seconds_left)
        _save(composition, planned, job.settings)
    except BauformError as error:
        return planned._replace(error=str(error)), None
    except MemoryError:
        return planned._replace(error=f"{planned.source}: needs more memory than there is; scale it down first."), None
    seconds = time.perf_counter() - started
    return planned._replace(
        shapes=len(composition.shapes), seconds=seconds, cut_short=composition.cut_short
    ), composition


def _save(composition: Composition, planned: Outcome, settings: Settings) -> None:
    sheet_of([(composition, planned.source.stem, settings)], planned.source.name).save(planned.result)


def _as_set(done: Iterable[tuple[Outcome, Composition | None]], settings: Settings) -> Iterator[Outcome]:
    """Each result is written as it comes, so that an interruption loses none, and again once all can agree."""
    finished = []
    for outcome, composition in done:
        finished += [(outcome, composition)] if composition else []
        yield outcome
    for (outcome, _), composition in zip(finished, agreeing([each for _, each in finished]), strict=True):
        _save(composition, outcome, settings)
