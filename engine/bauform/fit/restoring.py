"""Takes JPEG's ripples and color fringes out of flat art, where every pixel is an ink or a blend of two."""

import itertools

import cv2
import numpy as np

from bauform.fit.inks import SAME_INK, common_pixels
from bauform.fit.pixels import calmness, squared
from bauform.raster.jit import Plane

_MOST_INKS, _FLAT, _RARE = 12, 0.93, 0.004
_REACH = 5
_TRUSTED = np.array([[0.52, 1.02, 0.2, 0], [-0.07, -0.13, 0.2, 0], [0.2, -0.17, -0.03, 0]], np.float32)
"""Brightness, which JPEG keeps well, and at a lower weight the two differences of color, which it blurs."""


def restored(channels: Plane, noise: float) -> Plane:
    """What noise does not explain stays as it is, and so does art that is not flat."""
    smooth = cv2.medianBlur(channels, 3)
    calm = calmness(smooth) > 0.6
    inks, shares = common_pixels(smooth[calm], 2 * SAME_INK)
    if shares[:_MOST_INKS].sum() < _FLAT:
        return channels
    # A rare color near a common one is its overshoot.
    is_echo = (np.linalg.norm(inks[:, None] - inks, axis=2) < noise) & (shares[:, None] < np.minimum(shares / 4, _RARE))
    inks = inks[~is_echo.any(axis=1)][:_MOST_INKS].astype(np.float32)
    solids = (calm & (squared(smooth - ink) < (2 * SAME_INK) ** 2) for ink in inks)
    near = [cv2.dilate(each.view(np.uint8), None, iterations=_REACH) > 0 for each in solids]
    seen, trusted_inks = cv2.transform(channels, _TRUSTED), inks @ _TRUSTED.T
    result, least = channels.copy(), np.full(calm.shape, noise, np.float32)
    for one, other in itertools.combinations_with_replacement(range(len(inks)), 2):
        if not (both := near[one] & near[other]).any():
            continue
        way, offsets = trusted_inks[other] - trusted_inks[one], seen[both] - trusted_inks[one]
        share = np.zeros(calm.shape, np.float32)
        share[both] = np.clip(offsets @ way / max(way @ way, 1e-9), 0, 1)
        miss = np.linalg.norm(offsets - share[both, None] * way, axis=1)
        # Away from the edge, a slight blend is a ripple.
        on_edge = cv2.morphologyEx((share > 0.5).view(np.uint8), cv2.MORPH_GRADIENT, None) > 0
        share = np.where(on_edge | (np.abs(share - 0.5) < 0.5 - noise), share, share.round())
        better = both.copy()
        better[both] = miss < least[both]
        least[both] = np.minimum(least[both], miss)
        result[better] = inks[one] + share[better, None] * (inks[other] - inks[one])
    return result
