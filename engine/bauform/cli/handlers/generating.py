"""The dialog Generate."""

import random
from dataclasses import replace

from bauform.actions.briefing import Model, brief_for, brief_like, series_of
from bauform.actions.placing import add_layout, add_series, in_frame, layout_around, page_box, page_under, vary_in_place
from bauform.cli.request import Click
from bauform.errors import BauformError
from bauform.files.artworks import artworks_of, read_motif
from bauform.files.markup import Element, title_of
from bauform.files.sizes import read_size
from bauform.layouts.board import Box
from bauform.layouts.composer import Brief
from bauform.settings import GenerateSettings

_SEEDS = 100_000


def generate(click: Click) -> None:
    use, document = click.controls.get("use", "clear"), click.document
    count, as_pages = int(click.controls.get("count", 1)), click.controls.get("series") == "pages"
    if use == "vary":
        _vary(click, count, as_pages)
        return
    settings = _settings_of(click)
    use = "like" if settings.layout == "mosaic" else use
    selected = click.selected(
        {"frame": "a shape to fill", "motifs": "your shapes", "like": "a picture or a group"}.get(use, "")
    )
    # A selected layout is the one to be replaced, and says which page is meant.
    layouts = [each for each in map(layout_around, selected) if each is not None and use == "clear"]
    others = [each for each in selected if not layouts or layout_around(each) is None]
    outline = others[0] if use == "frame" else None
    if outline is not None:
        if others[1:] or not (frame := page_box(outline, document)):
            raise BauformError("Select one plain shape, such as a rectangle, as the frame.")
        boxes = []
    else:
        boxes = [Box(*each) for each in click.boxes_of(others)]
        frame = page_under([*boxes, *filter(None, (page_box(each, document) for each in layouts))], document)
        if click.controls.get("size", "").strip():
            frame = Box(frame.low, frame.low + read_size(click.controls["size"])[0])
    motifs = [read_motif(each, document, f"'{title_of(each)}'") for each in others if use == "motifs"]
    sized = replace(settings, size=f"{frame.size.real:f}x{frame.size.imag:f}")
    brief = in_frame(
        brief_for(sized, _model_of(click, others) if use == "like" else None, motifs), frame, boxes * (use == "clear")
    )
    if count > 1:
        add_series(document, list(series_of(brief, count)), as_pages)
    else:
        add_layout(document, brief, frame, outline)


def _settings_of(click: Click) -> GenerateSettings:
    values = click.values_for(GenerateSettings)
    if values.get("palette") == "own":
        if not (colors := click.controls.get("colors", "").strip()):
            raise BauformError("Type your colors, or the path of a .gpl file or a picture, under My colors.")
        values["palette"] = colors
    # Apply keeps the result of the live preview, so the seed that was previewed is the one that stays.
    values["seed"] = values.get("seed") or random.randrange(1, _SEEDS)
    return GenerateSettings(**values)


def _model_of(click: Click, selected: list[Element]) -> Model:
    from bauform.actions.subjects import subjects_of

    if selected[1:]:
        raise BauformError("Select just one picture or group.")
    if artworks := artworks_of(selected, click.document, posed=True):
        from bauform.files.stills import still_of

        return still_of(artworks[0], f"'{artworks[0].name}'").composition
    return subjects_of(selected, click.document, click.render)[0].placed.picture


def _vary(click: Click, count: int, as_pages: bool) -> None:
    selected = click.selected("a layout, or the shapes in it that are to stay,")
    if len(layouts := set(map(layout_around, selected))) != 1 or (layout := layouts.pop()) is None:
        raise BauformError("Select one layout that Generate made, or the shapes in it that are to stay.")
    brief: Brief = brief_like(layout, click.document, selected)
    brief = replace(brief, settings=replace(brief.settings, variation=random.randrange(1, _SEEDS)))
    if count > 1:
        add_series(click.document, list(series_of(brief, count, varying=True)), as_pages)
    else:
        vary_in_place(layout, brief, click.document)
