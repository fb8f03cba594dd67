"""Colors as the kernels see them, and the best ink for a given coverage.

A pixel has four channels, linear in premultiplied RGBA and chosen so that squared distance is the
mean of the squared errors over white and over black. An ink is such a pixel followed by the share
of what lies beneath that it hides. A hole is the ink that hides everything and adds nothing.
"""

import math

import numpy as np

from bauform.raster.jit import Floats, kernel

ALPHA, HIDES = 3, 4
OPAQUE = math.sqrt(3) / 2
"""The alpha channel of an opaque pixel."""
LEAST_OPACITY, NEARLY_OPAQUE = 0.1, 0.94

# With q the share of a pixel that a shape controls, `miss` what the pixel lacks without the shape and
# `under` what lies beneath, a shape's gain depends on these sums alone.
Q_MISS, QQ_UNDER, QQ, Q_MISS_UNDER, QQ_UNDER_UNDER, SUM_COUNT = 0, 4, 8, 9, 10, 11


@kernel
def _slope_and_curve(sums: Floats, ink: Floats) -> tuple[float, float]:
    """Laying on `strength` times the ink gains `2 * slope * strength - curve * strength ** 2`."""
    hides = ink[HIDES]
    slope, curve = -hides * sums[Q_MISS_UNDER], hides * hides * sums[QQ_UNDER_UNDER]
    for channel in range(4):
        slope += ink[channel] * sums[Q_MISS + channel]
        curve += ink[channel] * (ink[channel] * sums[QQ] - 2 * hides * sums[QQ_UNDER + channel])
    return slope, curve


@kernel
def _opacity(slope: float, curve: float, weight: float) -> float:
    """Opaque, unless what lies beneath varies enough to tell and says otherwise."""
    if curve <= 1e-3 * weight or slope >= NEARLY_OPAQUE * curve:
        return 1.0
    return max(slope / curve, LEAST_OPACITY)


@kernel
def best_ink(sums: Floats, choices: Floats, translucent: bool) -> tuple[float, Floats]:
    """The gain and the ink that gains most: one of `choices`, or any color if there are none."""
    ink = np.zeros(5)
    weight = sums[QQ] + 1e-9
    if len(choices) == 0:
        opacity = 1.0
        if translucent:
            slope = OPAQUE * sums[Q_MISS + ALPHA] - sums[Q_MISS_UNDER]
            curve = sums[QQ_UNDER_UNDER] - 2 * OPAQUE * sums[QQ_UNDER + ALPHA] + OPAQUE**2 * weight
            for channel in range(3):
                slope += sums[Q_MISS + channel] * sums[QQ_UNDER + channel] / weight
                curve -= sums[QQ_UNDER + channel] ** 2 / weight
            opacity = _opacity(slope, curve, weight)
        for channel in range(3):
            wanted = (sums[Q_MISS + channel] + opacity * sums[QQ_UNDER + channel]) / weight
            ink[channel] = min(max(wanted, -opacity / 2), opacity / 2)
        ink[ALPHA], ink[HIDES] = opacity * OPAQUE, opacity
        slope, curve = _slope_and_curve(sums, ink)
        return 2 * slope - curve, ink
    best = -math.inf
    for choice in range(len(choices)):
        slope, curve = _slope_and_curve(sums, choices[choice])
        strength = _opacity(slope, curve, weight) if translucent and choices[choice, ALPHA] > 0 else 1.0
        gain = (2 * slope - curve * strength) * strength
        if gain > best:
            best = gain
            for channel in range(5):
                ink[channel] = choices[choice, channel] * strength
    return best, ink
