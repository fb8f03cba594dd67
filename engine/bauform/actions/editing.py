"""Replace, Recolor and Tag: on compositions, on what is selected in a document, and on files."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path

from bauform.actions.planning import DRAWINGS, Outcome, plan_files
from bauform.edit.recoloring import recolored
from bauform.edit.replacing import Motif, parts_to_replace, replace_parts
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, artworks_of, read_motif
from bauform.files.clones import Copies, read_unlinked
from bauform.files.document import Document
from bauform.files.markup import Element
from bauform.files.overlay import draw_overlay, remove_overlay
from bauform.files.palettes import read_color, read_colors
from bauform.parts.naming import roles_in, with_role, with_slots
from bauform.parts.roles import with_parts
from bauform.settings import Overlay, ReplaceSettings
from bauform.shapes.paint import Color
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import kinds_listed, polygon, star
from bauform.shapes.shape import Composition, Shape

_BUILT_IN_VALUES = {"ring": (0.58,), "rounded-rectangle": (0.45,), "arc": (2.6, 0.22), "crescent": (1.7, 0.45)}


class Unmatched(BauformError):
    """Nothing answers to what was to be replaced."""

    def __init__(self, wanted: str, names: Sequence[str], roles: Sequence[str] | None) -> None:
        listed = (
            ""
            if roles is None
            else f"; the roles there are {', '.join(roles)}"
            if roles
            else "; no part there has a role, which Tag can give"
        )
        super().__init__(f"No {wanted} in {', '.join(names)}{listed}.")


class Replacer:
    """Settings with their names and files looked up."""

    def __init__(self, settings: ReplaceSettings, motif: Motif | None = None) -> None:
        self.settings, self.motif = settings, motif or _motif_for(settings)
        self.color = read_color(settings.color.strip()) if settings.color.strip() else None
        if settings.kind not in ("", "custom"):
            kinds_listed(settings.kind)
        self.wanted = settings.kind or (settings.role if settings.slot is None else f"slot {settings.slot}")

    def applied(self, composition: Composition, chosen: Collection[int] = ()) -> Composition | None:
        if not (chosen or self.settings.kind or roles_in(composition)):
            composition = tag(composition)
        parts = parts_to_replace(composition, self.settings, chosen)
        return replace_parts(composition, parts, self.motif, self.color, self.settings) if parts else None

    def apply(self, artworks: Sequence[Artwork], chosen: Sequence[Element] = ()) -> list[Artwork]:
        """Returns those in which nothing matched."""
        unmatched = []
        for artwork in artworks:
            indices = artwork.indices_in(chosen)
            if (indices or not chosen) and (changed := self.applied(artwork.composition, indices)):
                artwork.show(changed)
            else:
                unmatched.append(artwork)
        return unmatched


def _motif_for(settings: ReplaceSettings) -> Motif:
    if settings.shape.lower().endswith(tuple(DRAWINGS)):
        document = read_unlinked(Path(settings.shape).expanduser())
        return read_motif(document.root, document, settings.shape)
    if len(settings.shape.replace(",", " ").split()) != 1 or settings.shape == "all":
        raise BauformError(f"Replace with one kind of shape or an .svg file, not {settings.shape!r}.")
    kind = kinds_listed(settings.shape)[0]
    if kind.name == "star":
        return [Shape(star(settings.points), Pose(), (settings.inner,))]
    return [
        Shape(polygon(settings.points) if kind.name == "polygon" else kind, Pose(), _BUILT_IN_VALUES.get(kind.name, ()))
    ]


def replace(composition: Composition, settings: ReplaceSettings = ReplaceSettings()) -> Composition:
    """By default, stars for eyes."""
    replacer = Replacer(settings)
    if changed := replacer.applied(composition):
        return changed
    raise Unmatched(replacer.wanted, ["the composition"], roles_in(composition))


def recolor(composition: Composition, palette: str, rotate: int = 0) -> Composition:
    return recolored([composition], read_colors(palette), rotate)[0]


def tag(composition: Composition) -> Composition:
    """Finds parts and roles afresh."""
    return with_slots(with_parts(composition))


def roles_among(artworks: Sequence[Artwork]) -> list[str]:
    return list(dict.fromkeys(role for each in artworks for role in roles_in(each.composition)))


def recolor_artworks(artworks: Sequence[Artwork], palette: Sequence[Color], rotate: int) -> None:
    for artwork, changed in zip(
        artworks, recolored([each.composition for each in artworks], palette, rotate), strict=True
    ):
        artwork.show(changed)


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


def edit_files(
    inputs: Sequence[str | Path],
    output: str | Path,
    edit: Callable[[Document, Path], bool],
    together: Callable[[], None] | None = None,
    all_clones: bool = False,
) -> Iterator[Outcome]:
    """Saves each document for which `edit` says that there is a result.

    `together` runs after the last edit and before any saving. Unless `all_clones`, clones of results follow them.
    """
    waiting = []
    for planned in plan_files(inputs, output, DRAWINGS):
        try:
            if planned.error:
                yield planned
                continue
            copies = Copies(document := Document.read(planned.source), [document.root], all_clones, planned.source)
            if not edit(document, planned.source):
                continue
            if together:
                waiting.append((document, copies, planned))
            else:
                yield _saved(document, copies, planned)
        except BauformError as error:
            yield planned._replace(error=str(error))
    if together:
        together()
    yield from (_saved(*each) for each in waiting)


def _saved(document: Document, copies: Copies, planned: Outcome) -> Outcome:
    try:
        copies.relink()
        document.declare_namespaces()
        document.save(planned.result)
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


def replace_files(
    inputs: Sequence[str | Path], output: str | Path, settings: ReplaceSettings, ids: Sequence[str] = ()
) -> Iterator[Outcome]:
    """Finishes what matches, then raises `Unmatched` for the rest."""
    replacer, names, unmatched, matches = Replacer(settings), list[str](), list[Artwork](), list[Path]()

    def edit(document: Document, path: Path) -> bool:
        artworks, chosen = artworks_in(document, path, ids)
        missed = replacer.apply(artworks, chosen)
        # Untagged shapes beside a result are a caption or a frame, not a failure.
        if has_result := len(missed) < len(artworks):
            matches.append(path)
            names.extend(f"{path} ({each.name})" for each in missed if each.only is None)
        else:
            names.append(str(path))
            unmatched.extend(missed)
        return has_result

    yield from edit_files(inputs, output, edit)
    if names:
        raise Unmatched(replacer.wanted, names, None if matches else roles_among(unmatched))


def recolor_files(inputs: Sequence[str | Path], output: str | Path, palette: str, rotate: int) -> Iterator[Outcome]:
    colors, artworks = read_colors(palette), list[Artwork]()

    def collect(document: Document, path: Path) -> bool:
        artworks.extend(artworks_in(document, path)[0])
        return True

    return edit_files(inputs, output, collect, together=lambda: recolor_artworks(artworks, colors, rotate))
