"""The distance between two sketches once one is laid over the other by iterated closest points (ICP)."""

import numpy as np

from bauform.recognition.lines import Lines, Numbers, trail_of
from bauform.shapes.curves import Points
from bauform.shapes.points import as_points

_POINTS, _ROUNDS, _STIFFNESS = 96, 5, 0.5


def cloud_of(lines: Lines) -> Points:
    """Evenly along the ink, around the origin, and of unit spread."""
    trail = as_points(trail_of(lines)[0])
    cloud = trail[np.linspace(0, len(trail) - 1, _POINTS).astype(int)] - trail.mean()
    return (cloud / (cloud.std() or 1)).astype(np.complex64)


def icp_distances(cloud: Points, examples: Points) -> Numbers:
    """To each example, under an affine map. Points pair up both ways, so that neither sketch can shrink away."""
    moved = np.broadcast_to(cloud, examples.shape)
    # An affine map of z is a z + b conj(z) + c.
    terms = np.stack((cloud, cloud.conj(), np.ones_like(cloud)), axis=-1)
    pull = _STIFFNESS * _POINTS * np.diag(np.array([1, 1, 0], np.complex64))
    for _ in range(_ROUNDS):
        gaps = np.abs(moved[:, :, None] - examples[:, None])
        sources = np.concatenate((np.broadcast_to(terms, (*examples.shape, 3)), terms[gaps.argmin(axis=1)]), axis=1)
        targets = np.concatenate((np.take_along_axis(examples, gaps.argmin(axis=2), 1), examples), axis=1)
        adjoint = sources.conj().transpose(0, 2, 1)
        moved = (terms @ np.linalg.solve(adjoint @ sources + pull, adjoint @ targets[..., None] + pull[:, :1]))[..., 0]
    gaps = np.abs(moved[:, :, None] - examples[:, None])
    return (gaps.min(axis=1).mean(axis=1) + gaps.min(axis=2).mean(axis=1)) / 2
