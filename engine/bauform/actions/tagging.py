"""Tag: on compositions, on what is selected in a document, and on files."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from bauform.actions.editing import artworks_in, edit_files
from bauform.actions.planning import Outcome
from bauform.errors import BauformError
from bauform.files.artworks import Artwork
from bauform.files.document import Document
from bauform.files.markup import Element
from bauform.files.overlay import draw_overlay, remove_overlay
from bauform.parts.naming import with_role, with_slots
from bauform.parts.roles import with_parts
from bauform.settings import Overlay
from bauform.shapes.shape import Composition


def tag(composition: Composition) -> Composition:
    """Finds parts and roles afresh."""
    return with_slots(with_parts(composition))


def tag_artworks(
    document: Document, artworks: Sequence[Artwork], chosen: Sequence[Element], role: str, overlay: Overlay
) -> None:
    """`role` is `auto` to find roles, `keep`, `none`, or the one for the chosen elements."""
    if not re.fullmatch(r"[\w-]+", role):
        raise BauformError(f"A role is one word, not {role!r}.")
    shown = []
    for artwork in artworks:
        changed = artwork.composition
        if role == "auto":
            changed = tag(changed)
        elif role != "keep" and (indices := artwork.indices_in(chosen)):
            changed = with_slots(with_role(changed, indices, "" if role == "none" else role))
        artwork.show(changed)
        shown.append((changed, artwork.to_page))
    if overlay == "remove":
        remove_overlay(document)
    elif overlay == "show":
        draw_overlay(document, shown)


def tag_files(
    inputs: Sequence[str | Path], output: str | Path, ids: Sequence[str], role: str, overlay: Overlay
) -> Iterator[Outcome]:
    return edit_files(
        inputs, output, lambda document, path: tag_artworks(document, *artworks_in(document, path, ids), role, overlay)
    )
