"""Render plus backward beside diffvg, which must be importable as pydiffvg, on the same polygons."""

import time

from bauform.training.rendering import by_diffvg, by_kernels
from benchmarks.measures import print_head, print_row
from support.stacks import cosine, gradients_of, random_slots


def run(data, out, wanted):
    print_head("shapes", "px", "ms", "diffvg", "ratio", "MSE between them", "least cosine of gradients")
    for count, side in ((10, 128), (40, 256)):
        slots, seconds, found = random_slots(count, 0), [], []
        for renderer in (by_kernels, by_diffvg):
            found.append(gradients_of(slots, renderer, side, only_best=True))
            started = time.perf_counter()
            for _ in range(5):
                gradients_of(slots, renderer, side, only_best=True)
            seconds.append((time.perf_counter() - started) / 5)
        (image, gradients, _), (other, others, _) = found
        print_row(
            *(count, side, *(f"{1000 * each:.1f}" for each in seconds), f"{seconds[1] / seconds[0]:.0f}"),
            *(f"{(image - other).square().mean():.5f}", f"{min(map(cosine, gradients, others)):.3f}"),
        )
