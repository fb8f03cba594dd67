"""The dialogs Replace, Recolor and Tag."""

from typing import Any

from bauform.actions.planning import DRAWINGS
from bauform.actions.recoloring import recolor_artworks
from bauform.actions.replacing import Replacer, Unmatched, roles_among
from bauform.actions.tagging import tag_artworks
from bauform.cli.request import Click
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of, read_motif, shapes_in
from bauform.files.markup import Element, name_of, title_of
from bauform.files.palettes import read_colors
from bauform.files.reader import SHAPE_ELEMENTS
from bauform.files.tags import read_tag
from bauform.settings import PALETTE, ROLES, ReplaceSettings
from bauform.shapes.colors import flat_color

_WHAT = "a result of Abstract or a vector drawing"


def replace(click: Click) -> str:
    selected, motif = click.selected(_WHAT), None
    target, values = click.controls.get("target", "eye"), click.values_for(ReplaceSettings)
    values |= {"role": target if target in ROLES else "eye", "kind": values.get("kind", "") * (target == "kind")}
    values["slot"] = values.get("slot", 0) if target == "slot" else None
    if values.get("shape") == "file":
        if not (path := click.controls.get("file", "")).lower().endswith(tuple(DRAWINGS)):
            raise BauformError("Choose an .svg file on the Advanced page.")
        values["shape"] = path
    elif values.get("shape") == "selection":
        selected.remove(own := _own_shape(selected))
        motif = read_motif(own, click.document, f"'{title_of(own)}'")
    replacer, artworks = Replacer(ReplaceSettings(**values), motif), _artworks(click, selected)
    missed = replacer.apply(artworks, selected if target == "selection" else ())
    names = [f"'{each.name}'" for each in missed]
    if len(missed) == len(artworks):
        raise Unmatched(replacer.wanted, names, roles_among(missed))
    return str(Unmatched(replacer.wanted, names, None)) if missed else ""


def _own_shape(selected: list[Element]) -> Element:
    """The one selected object without tags; among several, the topmost."""
    if len(selected) < 2:
        raise BauformError("Select your own shape together with what it is to go into.")
    plain = [each for each in selected if not any(read_tag(shape, "primitive") for shape in shapes_in(each))]
    # A star that Tidy made has tags, but no roles.
    plain = plain or [each for each in selected if not any(read_tag(shape, "role") for shape in shapes_in(each))]
    return [each for each in selected[0].getroottree().iter() if each in (plain or selected)][-1]


def recolor(click: Click) -> None:
    selected, name = click.selected(_WHAT), click.controls.get("palette", PALETTE)
    if name == "swatches":
        swatches = [each for each in selected if name_of(each) in SHAPE_ELEMENTS and not read_tag(each, "primitive")]
        if len(swatches) in (0, len(selected)):
            raise BauformError("Select some plain shapes as swatches together with the groups to recolor.")
        selected = [each for each in selected if each not in swatches]
        drawn = artworks_of(swatches, click.document)
        palette = tuple(
            flat_color(shape.paint)._replace(opacity=1) for each in drawn for shape in each.composition.shapes
        )
    else:
        palette = read_colors(click.controls.get("colors", "") if name == "own" else name)
    recolor_artworks(_artworks(click, selected), palette, int(click.controls.get("rotate", 0)))


def tag(click: Click) -> None:
    role = click.controls.get("role", "auto")
    overlay: Any = click.controls.get("overlay", "leave")
    if role == "keep" and overlay == "remove":
        tag_artworks(click.document, [], [], role, overlay)
        return
    selected = click.selected(_WHAT)
    tag_artworks(click.document, _artworks(click, selected), selected, role, overlay)


def _artworks(click: Click, selected: list[Element]) -> list[Artwork]:
    if not (artworks := artworks_of(selected, click.document)):
        raise BauformError(f"Select {_WHAT}; a bitmap needs Abstract first.")
    return artworks
