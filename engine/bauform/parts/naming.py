"""Parts as they now lie, whatever was duplicated or moved, and roles that a designer gives."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bauform.parts.view import Members, clusters_of
from bauform.shapes.booleans import intersect
from bauform.shapes.curves import bounds
from bauform.shapes.points import boxes_meet
from bauform.shapes.shape import Composition, Shape, bounds_of

PAIRED_ROLES = ("eye", "brow", "ear", "cheek")


def heaps_of(shapes: Sequence[Shape], among: Sequence[int]) -> list[Members]:
    """Those whose boxes overlap or nearly do, from left to right."""
    boxes = np.array([bounds(shapes[at].outline()) for at in among]).reshape(-1, 2)
    meet = boxes_meet(boxes, 0.04 * np.abs(boxes[:, 1] - boxes[:, 0]))
    heaps = sorted(clusters_of(range(len(among)), meet), key=lambda each: boxes[list(each)].real.mean())
    return [frozenset(among[at] for at in heap) for heap in heaps]


def parts_among(shapes: Sequence[Shape], among: Sequence[int]) -> list[Members]:
    """A copy of an eye repeats its tags but is a part of its own."""
    names = dict.fromkeys(shapes[at].tags.part for at in among)
    return [heap for name in names for heap in heaps_of(shapes, [at for at in among if shapes[at].tags.part == name])]


def with_role(composition: Composition, chosen: Sequence[int], role: str) -> Composition:
    """The chosen shapes as parts with this role; an empty role takes theirs away."""
    shapes = list(composition.shapes)
    everything = bounds_of(shapes)
    heaps = heaps_of(shapes, chosen)
    for number, heap in enumerate(heaps):
        part = role
        if role in PAIRED_ROLES:
            own = bounds_of(shapes[at] for at in heap)
            is_right = number == 1 if len(heaps) == 2 else sum(own).real > sum(everything).real
            part = f"{'right' if is_right else 'left'}-{role}"
        for at in heap:
            shapes[at] = replace(shapes[at], tags=shapes[at].tags._replace(part=part, role=role))
    return replace(composition, shapes=tuple(shapes))


def with_slots(composition: Composition) -> Composition:
    """Shapes that have no slot take unused ones."""
    unused = iter(range(max((each.tags.slot for each in composition.shapes), default=-1) + 1, 10**9))
    shapes = (
        each if each.tags.slot >= 0 else replace(each, tags=each.tags._replace(slot=next(unused)))
        for each in composition.shapes
    )
    return replace(composition, shapes=tuple(shapes))


def in_runs(composition: Composition) -> Composition:
    """Moves each shape of a named part down to the one before it, where that changes nothing in the picture."""
    if not roles_in(composition):
        return composition
    shapes: list[Shape] = []
    for shape in composition.shapes:
        last = max((at for at, each in enumerate(shapes) if each.tags.part == shape.tags.part), default=len(shapes))
        passed = (each for each in shapes[last + 1 :] if each.paint != shape.paint)
        stays = not shape.tags.role or any(intersect(shape.outline(), each.outline()) for each in passed)
        shapes.insert(len(shapes) if stays else last + 1, shape)
    slotted = (replace(shape, tags=shape.tags._replace(slot=at)) for at, shape in enumerate(shapes))
    return replace(composition, shapes=tuple(slotted))


def roles_in(composition: Composition) -> list[str]:
    return list(dict.fromkeys(shape.tags.role for shape in composition.shapes if shape.tags.role))
