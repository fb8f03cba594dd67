"""The method of Hattab and Hays: a bag of visual words and global features, classified by SVMs and re-ranked."""

from collections.abc import Mapping

import cv2
import numpy as np

from bauform.recognition.hog import clipped, descriptors, gradients
from bauform.recognition.lines import SIDE, Lines, Numbers
from bauform.recognition.matching import cloud_of, icp_distances
from bauform.settings import RecognizerSettings

Arrays = Mapping[str, Numbers]
GLOBAL_GAMMA = 0.1
_SOFTNESS, _SHARPNESS, _GLOBAL_SAY = 0.1, 3.5, 0.2
_RERANKED, _MATCHED, _MATCH_SAY = 10, 12, 120.0


def patches_of(lines: Lines, settings: RecognizerSettings) -> Numbers:
    return descriptors(*(clipped if settings.hog == "vector" else gradients)(lines), settings.spatial)


def squared_gaps(these: Numbers, those: Numbers) -> Numbers:
    return np.einsum("ij,ij->i", these, these)[:, None] + np.einsum("ij,ij->i", those, those) - 2 * these @ those.T


def softmax(logits: Numbers) -> Numbers:
    # The floor keeps out denormal numbers, which are slow.
    shares = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -60))
    return shares / shares.sum(axis=-1, keepdims=True)


def bag_of(patches: Numbers, vocabulary: Numbers) -> Numbers:
    """Each patch is shared out among the words that are near it."""
    return softmax(squared_gaps(patches, vocabulary) / (-2 * _SOFTNESS**2)).sum(axis=0) / max(len(patches), 1)


def global_features(lines: Lines) -> Numbers:
    """The length, the number of points and Hu's seven moments of the ink, on scales that suit a distance."""
    places, runs = clipped(lines)
    length = np.abs(runs).sum() + 1e-9
    shares = np.abs(runs) / length
    offsets = (places - shares @ places) / (SIDE / 2)
    orders = [(p, q) for p in range(4) for q in range(4) if 2 <= p + q <= 3]
    moments = {f"nu{p}{q}": float(shares @ (offsets.real**p * offsets.imag**q)) for p, q in orders}
    hu = np.abs(cv2.HuMoments(moments)[:, 0]) ** (1 / np.array([2, 4, 6, 6, 12, 8, 12]))
    return np.array([np.log1p(length), np.log(sum(map(len, lines))), *hu], np.float32)


def described(
    bags: Numbers, features: Numbers, arrays: Arrays, settings: RecognizerSettings
) -> dict[str, tuple[Numbers, float]]:
    """What each set of SVMs sees, with the gamma of its kernel."""
    standard = (features - arrays["mean"]) / arrays["spread"]
    if settings.join == "concatenate":
        return {"words": (np.hstack((bags, standard * arrays["weight"])), settings.gamma)}
    return {"words": (bags, settings.gamma)} | (
        {"global": (standard, GLOBAL_GAMMA)} if settings.join == "multiply" else {}
    )


def word_scores(lines: Lines, arrays: Arrays, settings: RecognizerSettings) -> Numbers:
    bag = bag_of(patches_of(lines, settings), arrays["vocabulary"])
    logits, likeness = np.zeros(len(arrays["words.offsets"])), {}
    for name, (own, gamma) in described(bag[None], global_features(lines)[None], arrays, settings).items():
        likeness[name] = np.exp(-gamma * squared_gaps(own, arrays[f"{name}.examples"])[0])
        margins = arrays[f"{name}.weights"] @ likeness[name] + arrays[f"{name}.offsets"]
        # Adding logits multiplies probabilities.
        logits += _SHARPNESS * margins * (_GLOBAL_SAY if name == "global" else 1)
    scores = softmax(logits)
    if settings.rerank:
        best, cloud = np.argsort(-scores)[:_RERANKED], cloud_of(lines)
        kin = (np.flatnonzero(arrays["classes"] == each) for each in best)
        nearest = (each[np.argsort(-likeness["words"][each])[:_MATCHED]] for each in kin)
        distances = np.array([np.sort(icp_distances(cloud, arrays["clouds"][each]))[:2].mean() for each in nearest])
        # The ten trade their scores, so that none of them falls behind the eleventh.
        scores[best[np.argsort(_MATCH_SAY * distances - logits[best])]] = scores[best]
    return scores
