"""Looks up what Generate's settings name: palettes, lengths, models, motifs and earlier layouts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from bauform.actions.planning import DRAWINGS, PICTURES
from bauform.errors import BauformError
from bauform.files.artworks import read_motif
from bauform.files.document import Document
from bauform.files.markup import Element
from bauform.files.palettes import read_color, read_colors
from bauform.files.reader import origin_of, read_composition
from bauform.files.results import require_results
from bauform.files.sizes import read_length, read_size
from bauform.layouts.borrowing import as_motif, emblems_of, inks_of, kinds_of
from bauform.layouts.composer import Brief
from bauform.settings import MOST_LAYOUTS, PALETTE, GenerateSettings, Settings
from bauform.shapes.paint import Color
from bauform.shapes.picture import Picture
from bauform.shapes.primitives import kinds_listed
from bauform.shapes.shape import Composition, Shape

if TYPE_CHECKING:
    from PIL import Image

Model: TypeAlias = "str | Path | Image.Image | Picture | Composition"
"""What a layout is to be like."""
_WHITE = Color(1, 1, 1)
_MOSAIC_INKS, _MOST_MOSAIC_INKS = 9, 16


def brief_for(settings: GenerateSettings, like: "Model | None" = None, motifs: Sequence[Sequence[Shape]] = ()) -> Brief:
    margin = None if settings.margin.strip() in ("auto", "") else read_length(settings.margin, "margin")
    size, bleed = read_size(settings.size)[0], read_length(settings.bleed or "0", "bleed")
    if bleed > min(size.real, size.imag) / 4:
        raise BauformError(f"A bleed of {settings.bleed} is too wide for this page.")
    brief = Brief(settings, size, (), margin, bleed, kinds_listed(settings.kinds), motifs=list(map(as_motif, motifs)))
    if Path(settings.palette).suffix.lower() in PICTURES:
        brief = replace(brief, palette=_main_colors(_as_picture(settings.palette), 5))
    elif settings.palette.strip() not in ("auto", ""):
        brief = replace(brief, palette=list(dict.fromkeys(read_colors(settings.palette))))
        if len(brief.palette) < 2:
            raise BauformError("A layout needs a palette of two or more colors; the lightest is the paper.")
    if settings.layout == "mosaic":
        brief = _for_mosaic(brief, like)
    elif like is not None:
        brief = _taking_after(brief, _as_art(like))
    palette = brief.palette or read_colors(PALETTE)
    return replace(
        brief, palette=palette if palette[1:] else [*palette, _WHITE if palette[0] != _WHITE else Color(0, 0, 0)]
    )


def _taking_after(brief: Brief, art: Composition) -> Brief:
    if brief.settings.kinds == "all" and art.shapes:
        brief = replace(brief, kinds=kinds_of(art), motifs=brief.motifs or emblems_of(art))
    if not brief.palette:
        inks = inks_of(art)
        brief = replace(brief, palette=inks, paper=inks[0] if art.backdrop else None)
    return brief


def _for_mosaic(brief: Brief, like: "Model | None") -> Brief:
    if like is None:
        raise BauformError("A mosaic needs a picture; give one with --like.")
    if len(brief.palette) > _MOST_MOSAIC_INKS:
        raise BauformError(f"A mosaic takes up to {_MOST_MOSAIC_INKS} colors, not {len(brief.palette)}.")
    picture = _as_picture(like)
    is_clear = picture.pixels[..., 3].min() == 0
    palette = brief.palette or list(dict.fromkeys((*_main_colors(picture, _MOSAIC_INKS), *[_WHITE] * int(is_clear))))
    return replace(brief, palette=palette, paper=max(palette, key=sum), picture=picture.pixels)


def _is_drawing(model: Model) -> bool:
    return isinstance(model, str | Path) and Path(model).suffix.lower() in DRAWINGS


def _as_art(model: Model) -> Composition:
    if isinstance(model, Composition):
        return model
    if _is_drawing(model):
        from bauform.files.stills import read_still
        from bauform.shapes.strokes import inked

        art = read_still(Path(str(model))).composition
        return replace(art, shapes=tuple(map(inked, art.shapes)))
    # Only a bitmap is worth the time that the kernels take to load.
    from bauform.actions.abstraction import abstract

    return abstract(model, Settings(shapes=16, effort="preview"))


def _as_picture(model: Model) -> Picture:
    from bauform.actions.abstraction import as_picture
    from bauform.files.bitmaps import read_picture
    from bauform.files.movies import png_of
    from bauform.files.stills import document_of
    from bauform.shapes.still import Still

    if not (isinstance(model, Composition) or _is_drawing(model)):
        return as_picture(model)
    still = Still.of(_as_art(model))
    return read_picture(png_of(document_of(still, "", still.size * 600 / abs(still.size))), "the drawing")


def _main_colors(picture: Picture, count: int) -> Sequence[Color]:
    from bauform.fit.coloring import main_colors

    return main_colors([picture], count)


def series_of(brief: Brief, count: int, varying: bool = False) -> Iterator[Brief]:
    """With the seeds that follow, or with the variations that follow on one seed."""
    if not 1 <= count <= MOST_LAYOUTS:
        raise BauformError(f"count must be from 1 to {MOST_LAYOUTS}, not {count}.")
    name = "variation" if varying else "seed"
    first = getattr(brief.settings, name)
    return (replace(brief, settings=replace(brief.settings, **{name: first + at})) for at in range(count))


def brief_like(group: Element, document: Document, kept: Sequence[Element]) -> Brief:
    """For the next variation of a layout."""
    try:
        recorded = json.loads(group.get("data-layout", ""))
        paper, settings = recorded.pop("paper"), GenerateSettings(**recorded)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise BauformError("Only a layout that Generate made can be varied.") from error
    if settings.layout == "mosaic":
        raise BauformError("A mosaic has no variations; make it again with another density or palette.")
    shapes = read_composition(group, document).shapes
    parts = dict.fromkeys(shape.tags.part for shape in shapes if shape.tags.part.startswith("motif"))
    motifs = [[shape for shape in shapes if shape.tags.part == part] for part in parts]
    brief = brief_for(replace(settings, variation=settings.variation + 1), None, motifs)
    return replace(
        brief, paper=paper and read_color(paper), kept=[each for each in shapes if origin_of(each).element in kept]
    )


def brief_from_file(path: Path, ids: Sequence[str]) -> Brief:
    """An id may also be a slot's number."""
    document = Document.read(path)
    group = require_results(document, path)[0]
    kept = [document.find(name) if not name.isdecimal() else group.find(f".//*[@data-slot='{name}']") for name in ids]
    if None in kept:
        raise BauformError(f"{path}: has no shape with the id or slot {ids[kept.index(None)]!r}.")
    return brief_like(group, document, [each for each in kept if each is not None])


def motif_from_file(path: Path) -> list[Shape]:
    document = Document.read(path)
    return read_motif(document.root, document, str(path))
