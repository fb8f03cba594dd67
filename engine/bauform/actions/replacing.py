"""Replace: on compositions, on what is selected in a document, and on files."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from bauform.actions.editing import NoResult, artworks_in, edit_files
from bauform.actions.planning import DRAWINGS, Outcome
from bauform.actions.tagging import tag
from bauform.edit.replacing import Motif, parts_to_replace, replace_parts
from bauform.errors import BauformError
from bauform.files.artworks import Artwork, read_motif
from bauform.files.clones import read_unlinked
from bauform.files.document import Document
from bauform.files.markup import Element
from bauform.files.palettes import read_color
from bauform.parts.naming import roles_in
from bauform.settings import ReplaceSettings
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


def roles_among(artworks: Sequence[Artwork]) -> list[str]:
    return list(dict.fromkeys(role for each in artworks for role in roles_in(each.composition)))


def replace_files(
    inputs: Sequence[str | Path], output: str | Path, settings: ReplaceSettings, ids: Sequence[str] = ()
) -> Iterator[Outcome]:
    """Finishes what matches, then raises `Unmatched` for the rest."""
    replacer, names, unmatched, matches = Replacer(settings), list[str](), list[Artwork](), list[Path]()

    def edit(document: Document, path: Path) -> None:
        artworks, chosen = artworks_in(document, path, ids)
        if len(missed := replacer.apply(artworks, chosen)) == len(artworks):
            names.append(str(path))
            unmatched.extend(missed)
            raise NoResult
        matches.append(path)
        # Untagged shapes beside a result are a caption or a frame, not a failure.
        names.extend(f"{path} ({each.name})" for each in missed if each.only is None)

    yield from edit_files(inputs, output, edit)
    if names:
        raise Unmatched(replacer.wanted, names, None if matches else roles_among(unmatched))
