"""A stack of shapes over a target, with what it shows kept up to date."""

import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bauform.fit.box import grown, joined, longer_side, overlap, pixels_of
from bauform.fit.freedom import Freedom
from bauform.fit.target import Target
from bauform.raster.compositing import blank, boxes_touching, context_of, lay, record
from bauform.raster.coverage import rasterize
from bauform.raster.evidence import evidence
from bauform.raster.jit import Bounds, Floats, Plane
from bauform.raster.outline import template_of, vector_of
from bauform.shapes.shape import Shape

_NOTHING_YET = np.array([0.0, 0.0, 0.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Layer:
    """A shape in the target's pixels. Its paint is `ink`; the shape's own is set at the end."""

    shape: Shape
    ink: Floats
    box: Bounds
    coverage: Plane
    freedom: Freedom | None = None
    """What it may still change, once it has been made regular."""


class Context(NamedTuple):
    planes: Plane
    window: Bounds
    fence: Floats
    """Where an outline may go: the window, and on beyond those of its sides that are the frame's."""


class Scene:
    def __init__(self, target: Target, ground: Floats) -> None:
        self.target, self.ground = target, ground
        self.layers: list[Layer] = []
        self._boxes = np.empty((0, 4), int)
        self._shown, self._error = np.empty_like(target.planes), np.empty_like(target.weight)
        self._stale = [target.frame]

    def copy(self) -> "Scene":
        twin = copy.copy(self)
        twin._shown, twin._error = self.shown.copy(), self.error.copy()
        twin.layers, twin._boxes, twin._stale = list(self.layers), self._boxes.copy(), []
        return twin

    def on(self, target: Target) -> "Scene":
        """The same shapes over the same picture at another size."""
        resize = target.to_frame.inverse() @ self.target.to_frame
        scene = Scene(target, self.ground)
        scene.splice(
            0, 0, *(scene.layer(each.shape.transformed(resize), each.ink, each.freedom) for each in self.layers)
        )
        return scene

    def layer(self, shape: Shape, ink: Floats, freedom: Freedom | None = None) -> Layer:
        return Layer(shape, ink, *rasterize(template_of(shape), vector_of(shape), self.target.frame), freedom)

    @property
    def shown(self) -> Plane:
        self._repaint()
        return self._shown

    @property
    def error(self) -> Plane:
        self._repaint()
        return self._error

    def error_along(self, layer: Layer) -> float:
        """The error in the pixels that a layer's outline crosses."""
        return float(self.error[pixels_of(layer.box)][(layer.coverage > 0) & (layer.coverage < 0.999)].sum())

    def total_error(self) -> float:
        return float(self.error.sum(dtype=float))

    def splice(self, start: int, stop: int, *layers: Layer) -> None:
        """Puts `layers` in the place of those from `start` up to `stop`."""
        if self._stale != [self.target.frame]:
            self._stale += [layer.box for layer in (*self.layers[start:stop], *layers)]
        self.layers[start:stop] = layers
        if len(layers) == 1 == stop - start:
            self._boxes[start] = layers[0].box
        else:
            self._boxes = np.concatenate((self._boxes[:start], *([each.box] for each in layers), self._boxes[stop:]))

    def replace(self, index: int, layer: Layer) -> None:
        self.splice(index, index + 1, layer)

    def clear_way(self, lower: list[int]) -> int:
        """Moves up all that need not lie beneath these layers, which changes no pixel. Returns the depth above them."""
        if not lower:
            return 0
        beneath, top = set(lower), max(lower)
        for index in range(top, 0, -1):
            if index in beneath:
                layer = self.layers[index]
                beneath.update(
                    at
                    for at in self.touching(layer.box)
                    if at < index and at not in beneath and covers(layer, self.layers[at])
                )
        order = sorted(range(top + 1), key=lambda index: index not in beneath)
        self.layers[: top + 1] = [self.layers[index] for index in order]
        self._boxes[: top + 1] = self._boxes[order]
        return len(beneath)

    def set_ground(self, ink: Floats) -> None:
        self.ground, self._stale = ink, [self.target.frame]

    def light(self, window: Bounds, depth: int) -> Plane:
        """How much of each pixel shows through the layers from `depth` up."""
        light = np.ones((window[3] - window[1], window[2] - window[0]), np.float32)
        for index in self.touching(window):
            if index >= depth:
                layer = self.layers[index]
                lay(light[None], window, layer.coverage, layer.box, _NOTHING_YET * layer.ink)
        return light

    def visible(self, index: int) -> Plane:
        """A layer's share in each pixel of its box."""
        layer = self.layers[index]
        return layer.coverage * self.light(layer.box, index + 1)

    def remove(self, index: int) -> None:
        self.splice(index, index + 1)

    def touching(self, window: Bounds) -> list[int]:
        """The layers whose boxes reach into a window, bottom first."""
        return boxes_touching(self._boxes, window).tolist()

    def leans(self, box: Bounds, ink: Floats, without: int = -1) -> bool:
        """Whether a shape only amends another: it has the ink of the ground, or of a layer that it touches."""
        wanted = ink.tobytes()
        return wanted == self.ground.tobytes() or any(
            index != without and self.layers[index].ink.tobytes() == wanted for index in self.touching(box)
        )

    def leaning(self) -> list[bool]:
        """For each layer, whether it leans."""
        inks = np.array([self.ground, *(layer.ink for layer in self.layers)])
        same = (inks[1:, None] == inks).all(axis=2)
        reaches = (self._boxes[:, None, :2] < self._boxes[:, 2:]).all(axis=2)
        return list((same[:, 0] | ((same[:, 1:] & reaches & reaches.T).sum(axis=1) > 1)).tolist())

    def lopsided(self) -> list[int]:
        """In a symmetric picture, the layers that mirror neither themselves nor another of their kind."""
        if (axis := self.target.axis) is None or not self.layers:
            return []
        boxes = self._boxes
        across = boxes[:, [2, 1, 0, 3]] * [-1, 1, -1, 1] + [2 * axis, 0, 2 * axis, 0]
        sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
        kinds = np.array([id(layer.shape.kind) for layer in self.layers])
        mirrors = (np.abs(across[:, None] - boxes).max(axis=2) < 1.6 + 0.02 * sizes) & (kinds[:, None] == kinds)
        return list(np.flatnonzero(~mirrors.any(axis=1)).tolist())

    def neighbors(self, index: int) -> list[int]:
        """The layers whose own outline runs through or along this one's box."""
        window = grown(self.layers[index].box, 2, self.target.frame)
        return [other for other in self.touching(window) if other != index and _meets(self.layers[other], window)]

    def context(self, window: Bounds, depth: int, without: int = -1) -> Context:
        """The view for a shape that has `depth` layers beneath it."""
        under, above = blank(self.ground, window, 4), blank(_NOTHING_YET, window, 5)
        for index in self.touching(window):
            if index != without:
                layer = self.layers[index]
                lay(under if index < depth else above, window, layer.coverage, layer.box, layer.ink)
        fence = [
            side + outward * beyond * (side == limit)
            for side, limit, beyond, outward in zip(
                window, self.target.frame, self.target.overhang, (-1, -1, 1, 1), strict=True
            )
        ]
        return Context(
            context_of(self.target.planes, self.target.weight, window, under, above), window, np.array(fence)
        )

    def evidence_for(self, layer: Layer, context: Context) -> tuple[float, float, float]:
        return evidence(context.planes, context.window, layer.coverage, layer.box, layer.ink, self.target.weight)

    def context_around(self, index: int, room: float) -> Context:
        """The view for a layer as it lies, with room to move by a share of its size."""
        box = self.layers[index].box
        return self.context(grown(box, 3 + room * longer_side(box), self.target.frame), index, without=index)

    def _repaint(self) -> None:
        if not self._stale:
            return
        windows, self._stale = self._stale, []
        whole = windows[0]
        for window in windows:
            whole = joined(whole, window)
        if sum(map(_area, windows)) > _area(whole) / 2:
            windows = [whole]
        for window in windows:
            stack = blank(self.ground, window, 4)
            for index in self.touching(window):
                layer = self.layers[index]
                lay(stack, window, layer.coverage, layer.box, layer.ink)
            record(self.target.planes, self.target.weight, stack, window, self._shown, self._error)


def _meets(layer: Layer, window: Bounds) -> bool:
    shared = grown(window, 0, layer.box)
    coverage = layer.coverage[pixels_of(shared, layer.box)]
    return bool(coverage.size and coverage.max() > 0 and (shared != window or coverage.min() < 0.99))


def covers(a: Layer, b: Layer) -> bool:
    if not overlap(a.box, b.box):
        return False
    shared = grown(a.box, 0, b.box)
    return bool((a.coverage[pixels_of(shared, a.box)] * b.coverage[pixels_of(shared, b.box)]).max(initial=0) > 0.3)


def _area(box: Bounds) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])
