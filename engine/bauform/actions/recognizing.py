"""Recognize: on strokes, in a document, and on files."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bauform.errors import BauformError
from bauform.files.artworks import shapes_in
from bauform.files.clones import Copies
from bauform.files.document import Document
from bauform.files.markup import LABEL, SVG, Element, is_layer, lineage, name_of, new_element, xml_text
from bauform.files.overlay import show_caption
from bauform.files.sketches import is_ndjson, pen_strokes_in, pens_from, read_ndjson
from bauform.files.storage import read_file
from bauform.recognition.grouping import sketches_among
from bauform.recognition.recognizer import QUICK_DRAW, Guess, Recognizer
from bauform.shapes.curves import box_around
from bauform.sketch.pen import PenStroke

MOST_OBJECTS = 2000


class Found(NamedTuple):
    elements: list[Element]
    strokes: list[PenStroke]
    guess: Guess


def read_recognizer(name: str | Path = "") -> Recognizer:
    """Without a name, the shipped one."""
    return _parsed(read_file(path := Path(name).expanduser()), str(path)) if name else _shipped()


@lru_cache(maxsize=1)
def _shipped() -> Recognizer:
    return read_recognizer(QUICK_DRAW)


_parsed = lru_cache(maxsize=2)(Recognizer.from_bytes)


def recognize(strokes: Sequence[ArrayLike], model: str | Path = "") -> Guess:
    """Each stroke is a list of (x, y)."""
    if not (pens := pens_from(strokes)):
        raise BauformError("The sketch holds no strokes.")
    return guess_of(pens, read_recognizer(model))


def guess_of(strokes: Sequence[PenStroke], recognizer: Recognizer) -> Guess:
    return recognizer.guess([each.points for each in strokes]) if strokes else Guess([], [], False)


def recognize_elements(
    document: Document, selected: Sequence[Element], recognizer: Recognizer, name: str
) -> list[Found]:
    objects = _objects_in(selected)
    if len(objects) > MOST_OBJECTS:
        raise BauformError(f"{name} has {len(objects):,} objects; Recognize takes up to {MOST_OBJECTS:,} at a time.")
    if not (strokes := {each: own for each in objects if (own := pen_strokes_in(each, document))}):
        raise BauformError(f"{name} holds no strokes to recognize; draw some with the pencil.")
    objects, found = list(strokes), []
    for sketch in sketches_among(list(strokes.values()), [name_of(each) == "g" for each in objects]):
        own = [stroke for at in sketch for stroke in strokes[objects[at]]]
        found.append(Found([objects[at] for at in sketch], own, guess_of(own, recognizer)))
    return found


def _objects_in(selected: Sequence[Element]) -> list[Element]:
    """In the order of drawing. The page and its layers stand for what is on them, and so does a wrapper of groups."""
    objects, waiting, chosen = set(), list(selected), set(selected)
    while waiting:
        element = waiting.pop()
        inside = [each for each in element if name_of(each) not in ("", "defs", "title") and shapes_in(each)]
        is_wrapper = element not in chosen and inside and all(name_of(each) == "g" for each in inside)
        if name_of(element) == "svg" or is_layer(element) or is_wrapper:
            waiting += inside
        else:
            objects.add(element)
    root = selected[0].getroottree().getroot()
    return [each for each in root.iter() if each in objects and objects.isdisjoint(list(lineage(each))[1:])]


def label_sketch(found: Found, document: Document, captions: bool) -> None:
    """Loose strokes become a group first, if that changes nothing in how they look."""
    elements = found.elements
    are_neighbors = all(one.getnext() is other for one, other in pairwise(elements))
    if len(elements) > 1 and are_neighbors and not document.has_style_sheet:
        elements[0].addprevious(group := new_element("g"))
        group.extend(elements)
        document.name_afresh(group, "sketch")
        elements = [group]
    for element in elements:
        element.set(LABEL, xml_text(found.guess.labels[0] + "?" * (not found.guess.sure)))
        if (title := element.find(f"{SVG}title")) is None:
            element.insert(0, title := new_element("title"))
        title.text = xml_text(str(found.guess))
    key = elements[0].get("id") or document.name_afresh(elements[0], "sketch")
    box = box_around(np.concatenate([each.points for each in found.strokes]))
    show_caption(document, key, found.guess.verdict() if captions else (), *box)


def recognize_file(path: Path, recognizer: Recognizer, output: Path | None, captions: bool) -> Iterator[Guess]:
    """With `output`, a copy of an SVG file is saved with its sketches labelled."""
    if is_ndjson(path):
        if output:
            raise BauformError(f"{path}: only an SVG file can be labelled; leave out --output.")
        yield from (guess_of(each.strokes, recognizer) for each in read_ndjson(path))
        return
    copies = Copies(document := Document.read(path), [document.root], name=path)
    sketches = recognize_elements(document, [document.root], recognizer, f"{path}:")
    if output:
        for each in sketches:
            label_sketch(each, document, captions)
        copies.save(output)
    yield from (each.guess for each in sketches)
