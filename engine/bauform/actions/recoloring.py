"""Recolor: on compositions, on what is selected in a document, and on files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from bauform.actions.editing import artworks_in, edit_files
from bauform.actions.planning import Outcome
from bauform.edit.recoloring import recolored
from bauform.files.artworks import Artwork
from bauform.files.document import Document
from bauform.files.palettes import read_colors
from bauform.shapes.paint import Color
from bauform.shapes.shape import Composition


def recolor(composition: Composition, palette: str, rotate: int = 0) -> Composition:
    return recolored([composition], read_colors(palette), rotate)[0]


def recolor_artworks(artworks: Sequence[Artwork], palette: Sequence[Color], rotate: int) -> None:
    for artwork, changed in zip(
        artworks, recolored([each.composition for each in artworks], palette, rotate), strict=True
    ):
        artwork.show(changed)


def recolor_files(inputs: Sequence[str | Path], output: str | Path, palette: str, rotate: int) -> Iterator[Outcome]:
    colors, artworks = read_colors(palette), list[Artwork]()

    def collect(document: Document, path: Path) -> None:
        artworks.extend(artworks_in(document, path)[0])

    return edit_files(inputs, output, collect, together=lambda: recolor_artworks(artworks, colors, rotate))
