"""Interpolate: on compositions, and from stills to frames and animations in files."""

import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bauform.actions.planning import numbered_files
from bauform.errors import BauformError
from bauform.files.animation import Leg, animated_document
from bauform.files.document import Document
from bauform.files.markup import lineage
from bauform.files.reader import Origin
from bauform.files.stills import document_of, read_still
from bauform.files.storage import write_file
from bauform.morph.film import Film, eased, timeline
from bauform.parts.naming import with_slots
from bauform.parts.roles import with_parts
from bauform.settings import MOST_FRAMES, MOST_SHAPES, InterpolateSettings
from bauform.shapes.shape import Composition, Shape
from bauform.shapes.still import Still
from bauform.shapes.strokes import inked

Key = Composition | Still | str | Path
ANIMATIONS = (".svg", ".gif", ".webp")
_MOST_DRAWN_SHAPES = 500_000
_MOST_PIXELS = 500_000_000
_LEAST_TICKS = 48
"""For each passage of an animated SVG, whose points move straight from tick to tick."""


def interpolate(keys: Sequence[Key], settings: InterpolateSettings = InterpolateSettings()) -> list[Composition]:
    """The frames from the first key to the last, both included. A key is a composition or an SVG file."""
    film = film_of(keys, settings)
    return [still.composition for still in film.stills(_positions(film, settings), settings.at is None)]


def film_of(keys: Sequence[Key], settings: InterpolateSettings, pins: Sequence[Sequence[int]] = ()) -> Film:
    if len(keys) < 2:
        raise BauformError("Interpolate needs two or more drawings.")
    if settings.at is None and settings.frames < len(keys):
        raise BauformError(f"steps must be at least {len(keys)}, one for each drawing, not {settings.frames}.")
    stills = [_as_still(key) for key in keys]
    if (most := max(len(still.composition.shapes) for still in stills)) > 2 * MOST_SHAPES:
        raise BauformError(f"Interpolate takes drawings of up to {2 * MOST_SHAPES} shapes, not {most}.")
    if settings.at is None and most * settings.frames > _MOST_DRAWN_SHAPES:
        raise BauformError(f"{settings.frames} frames of {most} shapes are too many; take fewer steps.")
    stills = list(map(_tagged, stills))
    return Film(stills, [*(_pinned(stills, pin) for pin in settings.pin.replace(",", " ").split()), *pins])


def _as_still(key: Key) -> Still:
    return key if isinstance(key, Still) else Still.of(key) if isinstance(key, Composition) else read_still(Path(key))


def _tagged(still: Still) -> Still:
    """Plain art gets slots, and roles if it is a face."""
    composition = still.composition
    if not any(shape.tags.slot >= 0 for shape in composition.shapes):
        found = with_parts(replace(composition, shapes=tuple(map(inked, composition.shapes)))).shapes
        shapes = (shape.tagged(each.tags) for shape, each in zip(composition.shapes, found, strict=True))
        composition = replace(composition, shapes=tuple(shapes))
    return replace(still, composition=with_slots(composition))


def _pinned(stills: Sequence[Still], pin: str) -> list[int]:
    def names_of(shape: Shape) -> tuple[str | None, ...]:
        around = lineage(shape.origin.element) if isinstance(shape.origin, Origin) else ()
        return str(shape.tags.slot), shape.tags.part, *(each.get("id") for each in around)

    if len(names := pin.split(":")) != len(stills):
        raise BauformError(f"The pin {pin!r} must name one shape of each of the {len(stills)} drawings, as in 3:5.")
    indices = []
    for number, (still, name) in enumerate(zip(stills, names, strict=True), 1):
        if not (found := [at for at, shape in enumerate(still.composition.shapes) if name and name in names_of(shape)]):
            raise BauformError(f"Drawing {number} has no slot, part or id {name!r} to pin.")
        indices.append(found[0])
    return indices


def _positions(film: Film, settings: InterpolateSettings) -> np.ndarray:
    if settings.at is not None:
        return eased(np.array([settings.at * len(film.passages)]), settings.easing)
    positions = timeline(len(film.passages) + 1, settings)
    if len(positions) > 2 * MOST_FRAMES:
        raise BauformError(f"With its holds the animation has {len(positions)} frames; the limit is {2 * MOST_FRAMES}.")
    return positions


def animate(
    keys: Sequence[Key], output: str | Path, settings: InterpolateSettings = InterpolateSettings()
) -> list[Path]:
    """Writes an animation if `output` ends in .svg, .gif or .webp, and else a folder of frames."""
    inputs = [key for key in keys if isinstance(key, str | Path)]
    return export_film(film_of(keys, settings), Path(output), settings, inputs)


def export_film(
    film: Film, output: Path, settings: InterpolateSettings, inputs: Sequence[str | Path] = ()
) -> list[Path]:
    suffix, positions = "" if os.path.isdir(output) else output.suffix.lower(), _positions(film, settings)
    pixels = _canvas(film, settings.size)
    if suffix == ".svg" and settings.at is None:
        _animation(film, settings, pixels).save(output)
        return [output]
    is_file = suffix in ANIMATIONS or (suffix == ".png" and settings.at is not None)
    paths = [output] if is_file else numbered_files(output, len(positions), f".{settings.format}", inputs)
    stills = film.stills(positions, settings.at is None)
    if paths[0].suffix.lower() == ".svg":
        for path, still in zip(paths, stills, strict=True):
            document_of(still, path.stem, settings.size and pixels).save(path)
        return paths

    from bauform.files.movies import SHORTEST_GIF_TICK, movie_of, png_of

    if pixels.real * pixels.imag * len(stills) > _MOST_PIXELS:
        raise BauformError(f"The frames would have over {_MOST_PIXELS // 10**6} megapixels; take a smaller size.")
    distinct = {id(still): still for still in stills}
    drawn = {key: png_of(document_of(still, "", pixels)) for key, still in distinct.items()}
    pngs = [drawn[id(still)] for still in stills]
    if suffix in ANIMATIONS:
        pngs = [movie_of(pngs, suffix, max(settings.tick, SHORTEST_GIF_TICK * (suffix == ".gif")), settings.loop)]
    for path, content in zip(paths, pngs, strict=True):
        write_file(path, content)
    return paths


def _canvas(film: Film, longer_side: int) -> complex:
    """One size in pixels for all frames. A view of other proportions is centered in it."""
    sizes = [each.size * each.pixels for passage in film.passages for each in (passage.first, passage.second)]
    sides = [max(size.real, size.imag) for size in sizes]
    scaled = np.array(sizes) / sides * (longer_side or max(sides))
    return complex(max(round(scaled.real.max()), 1), max(round(scaled.imag.max()), 1))


def _animation(film: Film, settings: InterpolateSettings, pixels: complex) -> Document:
    finer = math.ceil(_LEAST_TICKS * len(film.passages) / (settings.frames - 1))
    positions = timeline(len(film.passages) + 1, settings, finer)
    if settings.ping_pong:
        positions = np.append(positions, 0)
    # A tick shows the passage that leads on from it.
    shown = np.minimum(positions, np.append(positions[1:], positions[-1])).astype(int).clip(max=len(film.passages) - 1)
    legs = [
        Leg(passage.blends((positions - at).clip(0, 1)), (shown == at).tolist())
        for at, passage in enumerate(film.passages)
    ]
    return animated_document(legs, pixels, (len(positions) - 1) * settings.tick / finer, settings.loop)
