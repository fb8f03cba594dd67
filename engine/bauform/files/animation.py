"""A self-contained animated SVG, in SMIL, which browsers play without a script."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from lxml import etree
from numpy.typing import ArrayLike, NDArray

from bauform.files.captions import element_of
from bauform.files.document import Document
from bauform.files.markup import SVG, Element, new_element, number
from bauform.files.paints import gradient_places, stroke_styles
from bauform.shapes.curves import Outline, bounds, box_outline, closed_lines, cubics, reverse
from bauform.shapes.paint import CLEAR, Color, Gradient, Hole, Paint, Stroke
from bauform.shapes.pose import Pose
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Caption, Shape
from bauform.shapes.still import Still

Numbers = NDArray[np.float64]

_UNSEEN = 2e-4
"""A distance, as a share of the view's size."""


class Leg(NamedTuple):
    stills: Sequence[Still]
    """One for each tick, all with the same shapes and nodes."""
    shown: Sequence[bool]


def animated_document(legs: Sequence[Leg], pixels: complex, seconds: float, loop: bool) -> Document:
    stills = [next(leg.stills[tick] for leg in legs if leg.shown[tick]) for tick in range(len(legs[0].shown))]
    document = Document.showing(stills[0].corner, stills[0].size, pixels)
    animator = _Animator(document, seconds, loop, _UNSEEN * min(abs(still.size) for still in stills))
    views = np.array([(still.corner, still.size) for still in stills], complex).view(float)
    animator.glide(document.root, "viewBox", views, _spaced, animator.tolerance / 10)
    for leg in legs:
        document.root.append(group := new_element("g"))
        animator.show(group, leg.shown)
        animator.draw(group, leg.stills)
    etree.indent(document.root)
    return document


def _spaced(numbers: Numbers) -> str:
    return " ".join(map(number, numbers.tolist()))


def _is_radial(paint: Paint | None) -> bool:
    return isinstance(paint, Gradient) and paint.radial


class _Animator:
    def __init__(self, document: Document, seconds: float, loop: bool, tolerance: float) -> None:
        self.document, self.tolerance = document, tolerance
        self._clock = {"dur": f"{number(seconds)}s"} | ({"repeatCount": "indefinite"} if loop else {"fill": "freeze"})

    def draw(self, group: Element, stills: Sequence[Still]) -> None:
        placed = [still.composition.transformed(still.place) for still in stills]
        frames = [[closed_lines(still.frame_corners())] for still in stills]
        if stills[0].clipped:
            self._clip(group, frames)
        self._fade(group, "opacity", [still.opacity for still in stills])
        if placed[0].backdrop:
            backdrops = (each.backdrop or CLEAR for each in placed)
            self._shape(
                group, [replace(as_drawn(frame), paint=each) for frame, each in zip(frames, backdrops, strict=True)]
            )
        group.append(inner := new_element("g"))
        for shapes in zip(*(each.shapes for each in placed), strict=True):
            if isinstance(shapes[0].paint, Hole):
                self._pierce(inner, shapes, stills)
                inner.addprevious(outer := new_element("g"))
                outer.append(inner)
                inner = outer
            else:
                self._shape(inner, shapes)
        for captions in zip(*(each.captions for each in placed), strict=True):
            self._caption(group, captions)

    def _caption(self, parent: Element, captions: Sequence[Caption]) -> None:
        """SMIL cannot animate a matrix, so each of its steps has a group."""
        poses = np.array([Pose.of(each.place) for each in captions])
        steps = {"translate": poses[:, :2], "rotate": np.degrees(np.unwrap(poses[:, 2])), "scale": poses[:, 3:5]}
        for step, values in steps.items():
            parent = etree.SubElement(parent, f"{SVG}g")
            self.glide(parent, "transform", values, lambda row: " ".join(number(each, 5) for each in row), 1e-3)
            parent.set("transform", f"{step}({parent.get('transform')})")
            for animation in parent:
                animation.tag = f"{SVG}animateTransform"
                animation.set("type", step)
        self._fade(parent, "opacity", [each.opacity for each in captions])
        parent.append(element_of(Caption(captions[0].markup)))

    def _shape(self, parent: Element, shapes: Sequence[Shape]) -> None:
        # Chromium does not switch from one gradient to another, so each sort gets an element of its own.
        sorts = [(_is_radial(shape.paint), _is_radial(shape.stroke and shape.stroke.paint)) for shape in shapes]
        for sort in dict.fromkeys(sorts):
            path = self._path(parent, [shape.outline() for shape in shapes], shapes[0].is_open)
            self.show(path, [each == sort for each in sorts])
            if all(shape.is_line for shape in shapes):
                path.set("fill", "none")
            else:
                self._paint(path, "fill", [shape.paint for shape in shapes], sort[0])
            if strokes := [shape.stroke for shape in shapes if shape.stroke]:
                self._paint(path, "stroke", [stroke.paint for stroke in strokes], sort[1])
                self._stroke(path, strokes)

    def _stroke(self, path: Element, strokes: Sequence[Stroke]) -> None:
        self.glide(path, "stroke-width", [stroke.width for stroke in strokes])
        if strokes[0].dashes:
            self.glide(path, "stroke-dasharray", [stroke.dashes for stroke in strokes])
        for name in ("stroke-linecap", "stroke-linejoin", "paint-order"):
            self._switch(path, name, [stroke_styles(stroke).get(name, "normal") for stroke in strokes])

    def _pierce(self, group: Element, holes: Sequence[Shape], stills: Sequence[Still]) -> None:
        low, high = bounds([closed_lines(still.frame_corners()) for still in stills])
        surround = box_outline(2 * low - high, 2 * high - low)
        self._clip(group, [[*surround, reverse(hole.outline()[0])] for hole in holes])

    def _clip(self, group: Element, outlines: Sequence[Outline]) -> None:
        self._path(clip := new_element("clipPath"), outlines)
        group.set("clip-path", self.document.define(clip, "clip"))

    def _path(self, parent: Element, outlines: Sequence[Outline], is_open: bool = False) -> Element:
        """Paths blend only if they have the same commands, so every segment is a curve."""
        counts = [len(contour) - is_open for contour in outlines[0]]
        form = "".join("M{} {}C" + " ".join(["{}"] * 6 * count) + "Z" * (not is_open) for count in counts)
        points = [
            np.concatenate([np.append(each[0, 0], cubics(each)[: len(each) - is_open, 1:]) for each in outline])
            for outline in outlines
        ]
        parent.append(path := new_element("path"))
        digits = max(int(-np.log10(self.tolerance)) + 1, 0) + 1
        self.glide(path, "d", np.array(points).view(float), lambda row: form.format(*row.round(digits).tolist()))
        return path

    def _paint(self, element: Element, channel: str, paints: Sequence[Paint], radial: bool) -> None:
        if colors := [each for each in paints if isinstance(each, Color)]:
            self._color(element, channel, f"{channel}-opacity", colors)
        else:
            element.set(channel, self._gradient([each for each in paints if isinstance(each, Gradient)], radial))

    def _gradient(self, gradients: Sequence[Gradient], radial: bool) -> str:
        element = new_element("radialGradient" if radial else "linearGradient", {"gradientUnits": "userSpaceOnUse"})
        places = [gradient_places(each.start, each.end, radial) for each in gradients]
        for name in places[0]:
            self.glide(element, name, [each[name] for each in places])
        for stops in zip(*(each.stops for each in gradients), strict=True):
            offsets, colors = zip(*stops, strict=True)
            element.append(stop := new_element("stop"))
            self.glide(stop, "offset", offsets, tolerance=1e-3)
            self._color(stop, "stop-color", "stop-opacity", colors)
        return self.document.define(element, "gradient")

    def _color(self, element: Element, name: str, opacity: str, colors: Sequence[Color]) -> None:
        self.glide(element, name, [color[:3] for color in colors], lambda row: Color(*row).hex, 1.1 / 255)
        self._fade(element, opacity, [color.opacity for color in colors])

    def _fade(self, element: Element, name: str, opacities: Sequence[float]) -> None:
        if min(opacities) < 1:
            self.glide(element, name, opacities, tolerance=1 / 255)

    def glide(
        self,
        element: Element,
        name: str,
        values: ArrayLike,
        text: Callable[[Numbers], str] = _spaced,
        tolerance: float | None = None,
    ) -> None:
        """Gives an attribute its value at each tick."""
        rows = np.asarray(values, float)
        rows = rows.reshape(len(rows), -1)
        ticks = _turning_points(rows, 0, len(rows) - 1, tolerance or self.tolerance)
        self._animate(element, name, {tick / (len(rows) - 1): text(rows[tick]) for tick in (0, *ticks)}, {})

    def show(self, element: Element, shown: Sequence[bool]) -> None:
        if not all(shown):
            self._switch(element, "display", ["inline" if each else "none" for each in shown])

    def _switch(self, element: Element, name: str, values: Sequence[str]) -> None:
        changes = {tick: value for tick, (old, value) in enumerate(itertools.pairwise(values), 1) if value != old}
        keys = {tick / (len(values) - 1): value for tick, value in ({0: values[0]} | changes).items()}
        self._animate(element, name, keys, {"calcMode": "discrete"})

    def _animate(self, element: Element, name: str, keys: dict[float, str], mode: dict[str, str]) -> None:
        # The plain attribute is what a viewer shows that does not animate.
        element.set(name, keys[0])
        if len(set(keys.values())) > 1:
            times = {"keyTimes": ";".join(number(time, 6) for time in keys), "values": ";".join(keys.values())}
            element.append(new_element("animate", {"attributeName": name} | self._clock | mode | times))


def _turning_points(rows: Numbers, first: int, last: int, tolerance: float) -> list[int]:
    """The ticks after `first` between which straight blending stays within the tolerance."""
    misses = np.abs(rows[first : last + 1] - np.linspace(rows[first], rows[last], last - first + 1)).max(axis=1)
    if misses.max() <= tolerance:
        return [last]
    worst = first + int(misses.argmax())
    return _turning_points(rows, first, worst, tolerance) + _turning_points(rows, worst, last, tolerance)
