"""What the commands share: common options and reporting."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer

from bauform.actions.planning import Outcome

Output = Annotated[Path, typer.Option("--output", "-o", help="The file or folder to write.")]
Drawings = Annotated[list[Path], typer.Argument(metavar="IN.svg...", help="Files, or folders of them.", readable=False)]


def fields_among(values: Mapping[str, Any], settings: Any) -> dict[str, Any]:
    """A command's arguments that are fields of a class of settings."""
    return {field.name: values[field.name] for field in fields(settings) if field.name in values}


def complain(message: str) -> None:
    print(f"bauform: {message}", file=sys.stderr)


@contextmanager
def progress(steps: int | None) -> Iterator[Callable[..., None]]:
    """Of training: a bar on a terminal, and twenty lines anywhere else."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Training", total=steps)

        def show(done: int, remark: str = "") -> None:
            bar.update(task, completed=done, description=f"Training{remark}")
            if steps and not console.is_terminal and done % max(steps // 20, 1) == 0:
                print(f"step {done} of {steps}{remark}", flush=True)

        yield show


def report_files(paths: Sequence[Path]) -> None:
    print(f"{paths[0]} to {paths[-1].name}" if paths[1:] else paths[0])


def report(outcomes: Iterable[Outcome]) -> None:
    """A line for each file, then the exit code."""
    failed = False
    for outcome in outcomes:
        if outcome.error:
            failed = True
            complain(outcome.error)
            continue
        remark = f": {outcome.shapes} shape{'s' * (outcome.shapes != 1)} in {outcome.seconds:.2f} s" * bool(
            outcome.seconds
        )
        print(
            f"{outcome.source} -> {outcome.result}{remark}{', cut short by the time limit' * outcome.cut_short}",
            flush=True,
        )
    raise typer.Exit(int(failed))
