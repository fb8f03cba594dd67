"""Evens out soft shading, so that it becomes one color and not facets."""

import cv2
import numpy as np

from bauform.fit.pixels import calmness, shrunk
from bauform.raster.jit import Plane

_SIDE = 256
_SMOOTH = 0.72
_FEATURE = 0.4
"""A small part of a region that differs this much from the rest is a blurred feature, not shading."""
_SMALL = 0.12


def flattened(channels: Plane, spare_wide: bool) -> Plane:
    """Each region that no edge divides takes its mean color. With `spare_wide`, long blends stay as they are."""
    small = shrunk(channels, min(_SIDE / max(channels.shape[:2]), 1))
    smooth = calmness(small) > _SMOOTH
    count, regions = cv2.connectedComponents(smooth.view(np.uint8), connectivity=4)
    labels = regions.ravel()

    def means(values: Plane, weights: Plane | None = None) -> Plane:
        weighted = values if weights is None else values * weights
        totals = np.bincount(labels, None if weights is None else weights.ravel(), count)
        return np.asarray(
            (np.bincount(labels, weighted.ravel(), count) / np.maximum(totals, 1e-9))[regions], np.float32
        )

    def shading(weights: Plane | None) -> Plane:
        return small - np.dstack([means(small[..., channel], weights) for channel in range(4)])

    far = (np.linalg.norm(shading(None), axis=2) > _FEATURE).astype(np.float32)
    wide = means(far) > _SMALL
    kept = cv2.dilate(far * ~wide, None, iterations=2)
    shade = shading(1 - kept)
    # Where a region is mostly clear, the rest of it is a soft shadow, and all of it becomes clear.
    shade = np.where((small - shade)[..., 3:] < 0.15, small, shade)
    shade *= ((1 - kept) * smooth * ~(wide & spare_wide))[..., None]

    # Edge pixels blend their neighbors, and so blend their neighbors' shading.
    known = smooth.astype(np.float32)
    for _ in range(3):
        near = cv2.blur(known, (3, 3))
        shade = np.where(known[..., None] > 0, shade, cv2.blur(shade, (3, 3)) / np.maximum(near, 1e-6)[..., None])
        known = (near > 0.01).astype(np.float32)
    return np.asarray(channels - cv2.resize(shade, channels.shape[1::-1]), np.float32)
