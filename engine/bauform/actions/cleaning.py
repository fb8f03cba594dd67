"""Clean: deletes the hidden pictures that results were made from."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bauform.actions.editing import edit_files
from bauform.actions.planning import Outcome
from bauform.files.document import Document, references_in
from bauform.files.markup import (
    Element,
    detach,
    is_hidden,
)
from bauform.files.tags import is_result


def clean_elements(document: Document, selected: Sequence[Element]) -> int:
    """Deletes the hidden pictures that these results were made from, and says how many."""
    users = [
        each for element in selected for each in element.iter("{*}g") if each.get("data-source", "").startswith("#")
    ]
    users += [each for element in selected for each in element.iterancestors() if is_result(each)]
    names = {each.get("data-source", "")[1:] for each in users}
    needed = {name for user, _, name in references_in(document.root) if user not in users}
    sources = [each for each in map(document.find, sorted(names - needed)) if each is not None and is_hidden(each)]
    gone = [each for each in sources if not document.is_linked_to(each)]
    for user in users:
        if document.follow(f"url({user.get('data-source')})") in gone:
            del user.attrib["data-source"]
    for each in gone:
        detach(each)
    return len(gone)


def clean_files(inputs: Sequence[str | Path], output: str | Path) -> Iterator[Outcome]:
    return edit_files(inputs, output, lambda document, path: clean_elements(document, [document.root]))
