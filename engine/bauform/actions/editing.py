"""Runs an edit over files: each is read, changed and saved by itself."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bauform.actions.planning import DRAWINGS, Outcome, plan_files
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of
from bauform.files.clones import Copies
from bauform.files.document import Document
from bauform.files.markup import Element


class NoResult(Exception):
    """Nothing is to be written for this file, and the action reports that by itself."""


def edit_files(
    inputs: Sequence[str | Path],
    output: str | Path,
    edit: Callable[[Document, Path], object],
    together: Callable[[], None] | None = None,
    all_clones: bool = False,
) -> Iterator[Outcome]:
    """Saves each document after `edit`, unless that raises `NoResult`.

    `together` runs after the last edit and before any saving. Unless `all_clones`, clones of results follow them.
    """
    waiting = []
    for planned in plan_files(inputs, output, DRAWINGS):
        try:
            if planned.error:
                yield planned
                continue
            copies = Copies(document := Document.read(planned.source), [document.root], all_clones, planned.source)
            edit(document, planned.source)
            if together:
                waiting.append((copies, planned))
            else:
                yield _saved(copies, planned)
        except NoResult:
            continue
        except BauformError as error:
            yield planned._replace(error=str(error))
    if together:
        together()
    yield from (_saved(*each) for each in waiting)


def _saved(copies: Copies, planned: Outcome) -> Outcome:
    try:
        copies.save(planned.result)
    except BauformError as error:
        return planned._replace(error=str(error))
    return planned


def artworks_in(document: Document, path: Path, ids: Sequence[str] = ()) -> tuple[list[Artwork], list[Element]]:
    """Those that hold the elements with these ids, and the elements; without ids, all."""
    chosen = []
    for name in ids:
        if (element := document.find(name)) is None:
            raise BauformError(f"{path}: has no element with the id {name!r}.")
        chosen.append(element)
    artworks = [each for each in artworks_of([document.root], document) if not chosen or each.indices_in(chosen)]
    if not artworks:
        raise BauformError(f"{path}: holds no shapes.")
    return artworks, chosen
