"""Stacking coverages, and the view of the stack from one depth in it.

With all other shapes fixed, a pixel is `above + light * (under + coverage * (ink - hides * under))`.
A context holds what that formula needs over a window, so that a trial costs only its own box.
"""

import numpy as np

from bauform.raster.ink import HIDES, Q_MISS, Q_MISS_UNDER, QQ, QQ_UNDER, QQ_UNDER_UNDER, SUM_COUNT
from bauform.raster.jit import Bounds, Floats, Indices, Plane, kernel

# The planes of a context. A stack of shapes has five: four channels and the light that it lets through.
MISS, UNDER, LIGHT = 0, 4, 8


@kernel
def boxes_touching(boxes: Indices, window: Bounds) -> Indices:
    found, count = np.empty(len(boxes), np.int64), 0
    for at in range(len(boxes)):
        found[count] = at
        count += (
            boxes[at, 0] < window[2]
            and boxes[at, 2] > window[0]
            and boxes[at, 1] < window[3]
            and boxes[at, 3] > window[1]
        )
    return found[:count]


@kernel
def blank(ink: Floats, window: Bounds, planes: int) -> Plane:
    stack = np.empty((planes, window[3] - window[1], window[2] - window[0]), np.float32)
    for plane in range(planes):
        flat = stack[plane].reshape(-1)
        for at in range(len(flat)):
            flat[at] = ink[plane]
    return stack


@kernel
def lay(stack: Plane, window: Bounds, coverage: Plane, box: Bounds, ink: Floats) -> None:
    """Paints a shape on top of a stack."""
    left, right = max(window[0], box[0]), min(window[2], box[2])
    hides = np.float32(ink[HIDES])
    for plane in range(len(stack)):
        value = np.float32(ink[plane] if plane < HIDES else 0)
        for y in range(max(window[1], box[1]), min(window[3], box[3])):
            row = stack[plane, y - window[1], left - window[0] :]
            covered = coverage[y - box[1], left - box[0] :]
            for x in range(right - left):
                row[x] += covered[x] * (value - hides * row[x])


@kernel
def claim(remaining: Plane, window: Bounds, coverage: Plane, box: Bounds) -> float:
    """Takes from a map the part that a shape covers, and returns its sum."""
    left, right = max(window[0], box[0]), min(window[2], box[2])
    total = 0.0
    for y in range(max(window[1], box[1]), min(window[3], box[3])):
        row, covered = remaining[y - window[1], left - window[0] :], coverage[y - box[1], left - box[0] :]
        taken = np.float32(0)
        for x in range(right - left):
            taken += row[x] * covered[x]
            row[x] -= row[x] * covered[x]
        total += float(taken)
    return total


@kernel
def record(target: Plane, weight: Plane, stack: Plane, window: Bounds, shown: Plane, error: Plane) -> None:
    """Copies a repainted window into `shown`, and its weighted squared error into `error`."""
    left, width = window[0], window[2] - window[0]
    for y in range(window[1], window[3]):
        wrong, weights = error[y, left:], weight[y, left:]
        for x in range(width):
            wrong[x] = 0
        for channel in range(4):
            new, out, wanted = stack[channel, y - window[1]], shown[channel, y, left:], target[channel, y, left:]
            for x in range(width):
                out[x] = new[x]
                miss = (wanted[x] - new[x]) * weights[x]
                wrong[x] += miss * miss


@kernel
def context_of(target: Plane, weight: Plane, window: Bounds, under: Plane, above: Plane) -> Plane:
    """The context between two stacks. Its miss and light are multiplied by `weight`."""
    left, width = window[0], window[2] - window[0]
    context = np.empty((9, window[3] - window[1], width), np.float32)
    for y in range(window[3] - window[1]):
        light, weights, weighted = above[HIDES, y], weight[y + window[1], left:], context[LIGHT, y]
        for x in range(width):
            weighted[x] = light[x] * weights[x]
        for channel in range(4):
            wanted, over, beneath = target[channel, y + window[1], left:], above[channel, y], under[channel, y]
            miss, kept = context[MISS + channel, y], context[UNDER + channel, y]
            for x in range(width):
                miss[x] = (wanted[x] - over[x] - light[x] * beneath[x]) * weights[x]
            for x in range(width):
                kept[x] = beneath[x]
    return context


@kernel
def sums_over(context: Plane, window: Bounds, coverage: Plane, box: Bounds) -> Floats:
    """The sums that `best_ink` needs, for a coverage whose box lies within the window."""
    sums = np.zeros(SUM_COUNT)
    left, width = box[0] - window[0], box[2] - box[0]
    for y in range(box[3] - box[1]):
        at = y + box[1] - window[1]
        covered, light = coverage[y], context[LIGHT, at, left:]
        m0, m1 = context[MISS, at, left:], context[MISS + 1, at, left:]
        m2, m3 = context[MISS + 2, at, left:], context[MISS + 3, at, left:]
        u0, u1 = context[UNDER, at, left:], context[UNDER + 1, at, left:]
        u2, u3 = context[UNDER + 2, at, left:], context[UNDER + 3, at, left:]
        # Scalars, not an array: only these stay in registers, which lets the loop use SIMD.
        qm0 = qm1 = qm2 = qm3 = qu0 = qu1 = qu2 = qu3 = total = crossed = squared = np.float32(0)
        for x in range(width):
            q = covered[x] * light[x]
            qq = q * q
            qm0, qm1, qm2, qm3 = qm0 + q * m0[x], qm1 + q * m1[x], qm2 + q * m2[x], qm3 + q * m3[x]
            qu0, qu1, qu2, qu3 = qu0 + qq * u0[x], qu1 + qq * u1[x], qu2 + qq * u2[x], qu3 + qq * u3[x]
            total += qq
            crossed += q * (m0[x] * u0[x] + m1[x] * u1[x] + m2[x] * u2[x] + m3[x] * u3[x])
            squared += qq * (u0[x] * u0[x] + u1[x] * u1[x] + u2[x] * u2[x] + u3[x] * u3[x])
        for channel, (miss, under) in enumerate(((qm0, qu0), (qm1, qu1), (qm2, qu2), (qm3, qu3))):
            sums[Q_MISS + channel] += miss
            sums[QQ_UNDER + channel] += under
        sums[QQ] += total
        sums[Q_MISS_UNDER] += crossed
        sums[QQ_UNDER_UNDER] += squared
    return sums


@kernel
def gain_map(context: Plane, ink: Floats) -> Plane:
    """What each pixel would gain if it were fully painted with `ink`."""
    gain = np.zeros(context.shape[1:], np.float32)
    flat, light, hides = gain.reshape(-1), context[LIGHT].reshape(-1), np.float32(ink[HIDES])
    for channel in range(4):
        miss, under = context[MISS + channel].reshape(-1), context[UNDER + channel].reshape(-1)
        value = np.float32(ink[channel])
        for at in range(len(flat)):
            change = light[at] * (value - hides * under[at])
            flat[at] += change * (miss[at] + miss[at] - change)
    return gain


@kernel
def excuse_others(context: Plane, ink: Floats, harm: float, care: float) -> None:
    """Changes a context so that pixels which want some other ink count only as mildly harmful to paint.

    Their own shape has yet to come, and may lie above or beneath. Until then they must neither
    attract a shape of a similar color nor keep one from passing under them. Pixels that are
    right already count `care` times, which favors a shape that is exact over one that is large.
    """
    planes, hides, mild = context.reshape(9, -1), np.float32(ink[HIDES]), np.float32(np.sqrt(harm))
    i0, i1, i2, i3 = np.float32(ink[0]), np.float32(ink[1]), np.float32(ink[2]), np.float32(ink[3])
    kept, careful = np.empty(planes.shape[1], np.float32), np.float32(np.sqrt(care))
    light = planes[LIGHT]
    for at in range(len(kept)):
        c0, c1 = i0 - hides * planes[UNDER, at], i1 - hides * planes[UNDER + 1, at]
        c2, c3 = i2 - hides * planes[UNDER + 2, at], i3 - hides * planes[UNDER + 3, at]
        m0, m1, m2, m3 = planes[MISS, at], planes[MISS + 1, at], planes[MISS + 2, at], planes[MISS + 3, at]
        along, span = c0 * m0 + c1 * m1 + c2 * m2 + c3 * m3, c0 * c0 + c1 * c1 + c2 * c2 + c3 * c3
        share = min(max(along / (span + np.float32(1e-9)), np.float32(0)), light[at])
        left_over = m0 * m0 + m1 * m1 + m2 * m2 + m3 * m3 - share * (along + along - share * span)
        weight = careful if share < np.float32(0.03) else np.float32(1)
        kept[at] = weight if left_over < np.float32(0.004) + np.float32(0.008) * span else np.float32(0)
    for at in range(len(kept)):
        light[at] *= max(kept[at], mild)
    for channel in range(4):
        miss = planes[MISS + channel]
        for at in range(len(kept)):
            miss[at] *= kept[at]
