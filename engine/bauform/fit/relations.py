"""Regularity between shapes: mirrored and equal parts, shared centers and edges.

Each relation is a linear equation in the shapes' vectors. They are tried one at a time, and each is
met by the least move that keeps all earlier ones, so no relation undoes another.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bauform.fit.freedom import Freedom, directions_of
from bauform.fit.rules import Rules
from bauform.fit.scene import Layer, Scene
from bauform.fit.simplest import allowance
from bauform.raster.jit import Floats
from bauform.raster.outline import ANGLE, POINTS, SCALE_X, SCALE_Y, SHEAR, VALUES, X, Y, vector_of
from bauform.shapes.curves import bounds
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import QUARTER_TURN
from bauform.shapes.shape import Shape

MOST_RELATED = 64
_MOST_TRIALS_PER_SHAPE = 10


def mirrored(shape: Shape, axis: int, at: float) -> Shape:
    """Mirrored along x (axis 0) or y (axis 1) about the coordinate `at`."""
    return shape.transformed(Affine.reflection(0.0, 1j * at) if axis else Affine.reflection(QUARTER_TURN, at))


def _with_vector(shape: Shape, vector: Floats) -> Shape:
    numbers = vector.tolist()
    values = tuple(
        min(max(value, each.low), each.high)
        for value, each in zip(numbers[VALUES:], shape.kind.parameters, strict=False)
    )
    return replace(shape, pose=Pose(*numbers[:VALUES]), values=values)


class Relations:
    def __init__(self, scene: Scene, rules: Rules, frame: tuple[complex, complex]) -> None:
        self.scene, self.rules, self.frame = scene, rules, frame
        count = len(scene.layers)
        self.allowances = [allowance(scene, index, scene.context_around(index, 0), rules) for index in range(count)]
        self.reach = 0.5 + 4 * rules.slack**0.5 * rules.pixels**0.5 / 10
        """How far apart, in pixels, two measures may be and still be tried as one."""
        self.pairs: list[tuple[int, int, int]] = []

    def attempt(self, changes: dict[int, Layer], generosity: float = 1.0) -> bool:
        scene = self.scene
        before, old = scene.total_error(), {index: scene.layers[index] for index in changes}
        for index, layer in changes.items():
            scene.replace(index, layer)
        if scene.total_error() - before <= generosity * sum(self.allowances[index] for index in changes) / 2:
            return True
        for index, layer in old.items():
            scene.replace(index, layer)
        return False

    def pair_mirrored(self) -> None:
        """Makes shapes that nearly mirror each other do so exactly, even if they were of two kinds."""
        boxes = [bounds(layer.shape.outline()) for layer in self.scene.layers]
        paired: set[int] = set()
        for axis, (a, b) in itertools.product((0, 1), itertools.combinations(range(len(boxes)), 2)):
            along = (1, 1j)[axis]
            (low_a, high_a), (low_b, high_b) = ((low / along, high / along) for low, high in (boxes[a], boxes[b]))
            apart = abs(high_a - low_a - high_b + low_b) + abs((low_a + high_a - low_b - high_b).imag) / 2
            inks = self.scene.layers[a].ink - self.scene.layers[b].ink
            if (
                a in paired
                or b in paired
                or apart > self.reach + 0.2 * abs(high_a - low_a)
                or self.rules.deadline.has_passed()
            ):
                continue
            at = (low_a + high_a + low_b + high_b).real / 4
            if abs(at - (low_a + high_a).real / 2) < 1 or (axis and np.abs(inks).max() > 0.1):
                continue
            for model, copy in sorted(
                ((a, b), (b, a)), key=lambda pair: self.rules.charge(self.scene.layers[pair[0]].shape)
            ):
                if self._mirror(model, copy, axis, at):
                    paired |= {a, b}
                    self.pairs.append((model, copy, axis))
                    break

    def _mirror(self, model: int, copy: int, axis: int, at: float) -> bool:
        scene = self.scene
        first, second = scene.layers[model], scene.layers[copy]
        start = mirrored(first.shape, axis, at)
        fitted = self.rules.fit(start, second.ink[None], scene.context_around(copy, 0.3), 6, first.freedom)
        if not math.isfinite(fitted.gain):
            return False
        shape = first.shape
        if shape.points is None:
            at += (fitted.shape.pose[axis] - start.pose[axis]) / 2
            change = vector_of(mirrored(fitted.shape, axis, at)) - vector_of(shape)
            change[ANGLE] = math.remainder(change[ANGLE], math.tau)
            shape = _with_vector(shape, vector_of(shape) + change / 2)
        # Lopsided eyes are seen at once, so a pair may cost more than other regularities.
        return self.attempt(
            {
                model: scene.layer(shape, first.ink, first.freedom),
                copy: scene.layer(mirrored(shape, axis, at), second.ink, first.freedom),
            },
            generosity=4,
        )

    def align(self) -> None:
        layers = self.scene.layers
        vector = np.concatenate([vector_of(layer.shape)[:POINTS] for layer in layers])
        ease = np.zeros((len(vector), len(vector)))
        for index, layer in enumerate(layers):
            if layer.shape.points is None:
                directions = directions_of(layer.shape, Freedom.AFFINE if layer.freedom is None else layer.freedom)
                directions[:, [ANGLE, SHEAR, VALUES, VALUES + 1]] /= max(layer.shape.pose[3:5])
                block = slice(POINTS * index, POINTS * (index + 1))
                ease[block, block] = directions.T @ directions / self.allowances[index]
        ease /= ease.max() + 1e-12
        for row in self._pair_rows(len(vector)):
            ease = _holding(ease, row)
        relations = sorted(self._relations(vector), key=lambda each: abs(each[0] @ vector - each[1]))
        trials = 0
        for row, value in relations:
            give, miss = ease @ row, value - row @ vector
            if trials > _MOST_TRIALS_PER_SHAPE * len(layers) or self.rules.deadline.has_passed():
                return
            if row @ give < 1e-7 or abs(miss) > self.reach:
                continue
            moved = vector + give * miss / (row @ give)
            blocks = moved.reshape(-1, POINTS)
            if blocks[:, [SCALE_X, SCALE_Y]].min() < 0.2:
                continue
            changed = np.flatnonzero(np.abs(moved - vector).reshape(-1, POINTS).max(axis=1) > 1e-9).tolist()
            trials += 1
            if self.attempt(
                {
                    at: self.scene.layer(_with_vector(layers[at].shape, blocks[at]), layers[at].ink, layers[at].freedom)
                    for at in changed
                }
            ):
                vector, ease = moved, _holding(ease, row)

    def _pair_rows(self, size: int) -> Iterator[Floats]:
        for first, second, axis in self.pairs:
            swapped = self.scene.layers[first].shape.kind.mirror_angle != QUARTER_TURN
            partners = {(Y, X)[axis]: (Y, X)[axis], SCALE_X: SCALE_X + swapped, SCALE_Y: SCALE_Y - swapped}
            for mine, theirs in (partners | {each: each for each in (ANGLE, SHEAR, VALUES, VALUES + 1)}).items():
                row = np.zeros(size)
                row[POINTS * first + mine], row[POINTS * second + theirs] = 1, 1 if mine in (ANGLE, SHEAR) else -1
                yield row

    def _relations(self, vector: Floats) -> Iterator[tuple[Floats, float]]:
        """Equations `row @ vector == value` that nearly hold."""
        nothing = np.zeros(len(vector))
        measures: dict[str, list[tuple[int, Floats, float]]] = {}
        for axis in (X, Y):
            low, high = ((corner.real, corner.imag)[axis] for corner in self.frame)
            measures[f"edge {axis}"] = [(-1, nothing, low), (-1, nothing, high)]
            measures[f"center {axis}"] = [(-1, nothing, (low + high) / 2)]
        for first, second, axis in self.pairs:
            row = nothing.copy()
            row[[POINTS * first + axis, POINTS * second + axis]] = 0.5
            measures[f"center {axis}"].append((first, row, 0.0))
        for index, layer in enumerate(self.scene.layers):
            for name, local in _measures(layer.shape):
                row = nothing.copy()
                row[POINTS * index : POINTS * (index + 1)] = local
                measures.setdefault(name, []).append((index, row, 0.0))
        for group in measures.values():
            ordered = sorted(group, key=lambda each: each[1] @ vector + each[2])
            for (a, row_a, fixed_a), (b, row_b, fixed_b) in itertools.pairwise(ordered):
                if a != b and abs((row_a - row_b) @ vector + fixed_a - fixed_b) < self.reach:
                    yield row_a - row_b, fixed_b - fixed_a


def _holding(ease: Floats, row: Floats) -> Floats:
    """The moves that remain once `row @ vector` must stay as it is."""
    give = ease @ row
    return ease - np.outer(give, give) / (row @ give) if row @ give > 1e-12 else ease


def _measures(shape: Shape) -> Iterator[tuple[str, Floats]]:
    """What a designer would compare between shapes, each as a row over the shape's vector."""
    if shape.points is not None:
        return
    axes, pose = np.eye(POINTS), shape.pose
    yield from ((f"center {axis}", axes[axis]) for axis in (X, Y))
    family = (
        "box"
        if shape.kind.symmetry == 4
        else "round"
        if shape.kind.name.endswith(("circle", "ring"))
        else shape.kind.name
    )
    yield from ((f"size {family}", axes[scale]) for scale in (SCALE_X, SCALE_Y))
    for at in range(len(shape.values)):
        yield f"value {shape.kind.name} {at}", axes[VALUES + at] * 20
    if pose.shear == 0 and abs(math.remainder(pose.angle, QUARTER_TURN)) < 1e-6:
        heading = complex(math.cos(pose.angle), math.sin(pose.angle))
        low, high = bounds(shape.unit_outline())
        for scale, direction, ends in (
            (SCALE_X, heading, (low.real, high.real)),
            (SCALE_Y, 1j * heading, (low.imag, high.imag)),
        ):
            axis = X if abs(direction.real) > 0.5 else Y
            for end in ends:
                yield f"edge {axis}", axes[axis] + axes[scale] * end * round(direction.real + direction.imag)
