"""Draws stacks of translucent polygons, and takes a gradient back through that, for training."""

import numpy as np
from numpy.typing import NDArray

from bauform.raster.coverage import cut, fill, pixel_box
from bauform.raster.jit import Plane, kernel
from bauform.shapes.curves import Points, following
from bauform.shapes.points import as_points

Singles = NDArray[np.float32]


def edges_around(polygons: Singles) -> Points:
    """From (..., corners, x and y) to (..., edges, start and end)."""
    corners = np.moveaxis(as_points(polygons), -1, 0)
    return np.ascontiguousarray(np.moveaxis(np.stack((corners, following(corners)), axis=-1), 0, -2))


@kernel
def _over(image: Plane, left: int, top: int, coverage: Plane, ink: Singles, opacity: float) -> None:
    for channel in range(4):
        for y in range(coverage.shape[0]):
            row = image[channel, top + y, left:]
            for x in range(coverage.shape[1]):
                row[x] += np.float32(opacity) * coverage[y, x] * (ink[channel] - row[x])


@kernel
def _gains(edges: Points) -> Singles:
    """The coverage won where each edge moves outward. An inside-out loop loses it, and a double one wins none."""
    gains = np.zeros(len(edges), np.float32)
    for at in range(len(edges)):
        inside = (edges[at, 0] + edges[at, 1]) / 2 + 1e-4j * (edges[at, 1] - edges[at, 0])
        winding = 0
        for other in range(len(edges)):
            start, end = edges[other, 0] - inside, edges[other, 1] - inside
            way = int(end.imag > 0) - int(start.imag > 0)
            winding += way * (way * (start.conjugate() * end).imag > 0)
        gains[at] = int(winding == 1) - int(winding == 0)
    return gains


@kernel
def draw_stacks(edges: Points, inks: Singles, opacities: Singles, images: Plane) -> None:
    """Over `images`, (pictures, 4, height, width). The others are (pictures, layers, ...); inks are RGBA."""
    frame = (0, 0, images.shape[3], images.shape[2])
    for at in range(len(images)):
        for layer in range(edges.shape[1]):
            box = pixel_box(edges[at, layer], frame)
            cells, spans = cut(edges[at, layer], box)
            coverage = fill(edges[at, layer], box, cells, spans)[0]
            _over(images[at], box[0], box[1], coverage, inks[at, layer], opacities[at, layer])


@kernel
def stack_gradients(
    edges: Points, inks: Singles, opacities: Singles, images: Plane, pulls: Plane
) -> tuple[Points, Singles, Singles]:
    """For the corners, inks and opacities, given `pulls` on the result. Uses up `images`, the grounds, and `pulls`."""
    by_corner, by_ink, by_opacity = (
        np.zeros(edges.shape[:3], np.complex128),
        np.zeros_like(inks),
        np.zeros_like(opacities),
    )
    frame, count = (0, 0, images.shape[3], images.shape[2]), edges.shape[2]
    for at in range(len(images)):
        drawn = []
        for layer in range(edges.shape[1]):
            box = pixel_box(edges[at, layer], frame)
            cells, spans = cut(edges[at, layer], box)
            coverage = fill(edges[at, layer], box, cells, spans)[0]
            drawn.append((box, cells, spans, coverage, images[at, :, box[1] : box[3], box[0] : box[2]].copy()))
            _over(images[at], box[0], box[1], coverage, inks[at, layer], opacities[at, layer])
        for layer in range(edges.shape[1] - 1, -1, -1):
            box, cells, spans, coverage, under = drawn[layer]
            opacity, by_alpha = opacities[at, layer], np.zeros_like(coverage)
            for channel in range(4):
                ink, total = inks[at, layer, channel], np.float32(0)
                for y in range(coverage.shape[0]):
                    pull = pulls[at, channel, box[1] + y, box[0] :]
                    for x in range(coverage.shape[1]):
                        by_alpha[y, x] += pull[x] * (ink - under[channel, y, x])
                        taken = pull[x] * opacity * coverage[y, x]
                        total += taken
                        pull[x] -= taken
                by_ink[at, layer, channel] = total
            by_opacity[at, layer] = (by_alpha * coverage).sum()
            # Coverage changes only where an edge crosses a pixel, by the edge's outward speed there.
            gains = opacity * _gains(edges[at, layer])
            for piece in range(len(cells)):
                edge, x, y = cells[piece, 0], cells[piece, 1], cells[piece, 2]
                if x >= 0:
                    outward = -1j * (edges[at, layer, edge, 1] - edges[at, layer, edge, 0])
                    push = gains[edge] * by_alpha[y, x] * (spans[piece, 1] - spans[piece, 0]) * outward
                    middle = (spans[piece, 0] + spans[piece, 1]) / 2
                    by_corner[at, layer, edge] += push * (1 - middle)
                    by_corner[at, layer, (edge + 1) % count] += push * middle
    return by_corner, by_ink, by_opacity
