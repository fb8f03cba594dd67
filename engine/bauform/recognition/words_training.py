"""Trains the method of Hattab and Hays, with scikit-learn."""

from collections.abc import Sequence

import numpy as np
import sklearn
from sklearn.cluster import MiniBatchKMeans
from sklearn.svm import SVC

from bauform.errors import BauformError
from bauform.recognition.lines import Lines, Numbers
from bauform.recognition.matching import cloud_of
from bauform.recognition.words import bag_of, described, global_features, patches_of, squared_gaps
from bauform.settings import RecognizerSettings

MOST_EXAMPLES = 25_000
"""The SVMs need the kernel between all of them in memory."""
_WORDS, _SAMPLED, _PATCHES_SAMPLED = 500, 1500, 60_000
_GLOBAL_SHARE = 0.3


def trained_words(sketches: Sequence[Lines], labels: Sequence[int], settings: RecognizerSettings) -> dict[str, Numbers]:
    classes, random = np.array(labels), np.random.default_rng(settings.seed)
    if (count := np.minimum(np.bincount(classes), settings.keep).sum()) > MOST_EXAMPLES:
        raise BauformError(f"This method keeps up to {MOST_EXAMPLES:,} examples, not {count:,}; lower --keep.")
    sampled = np.concatenate([patches_of(sketches[at], settings) for at in random.permutation(len(classes))[:_SAMPLED]])
    sampled = random.permutation(np.unique(sampled, axis=0))[:_PATCHES_SAMPLED]
    if not len(sampled):
        raise BauformError("The drawings hold only dots.")
    clusters = MiniBatchKMeans(min(_WORDS, len(sampled)), batch_size=4096, random_state=settings.seed).fit(sampled)
    bags = np.array([bag_of(patches_of(each, settings), clusters.cluster_centers_) for each in sketches])
    kept = np.concatenate([_best(np.flatnonzero(classes == each), bags, settings.keep) for each in np.unique(classes)])
    bags, classes, features = bags[kept], classes[kept], np.array([global_features(sketches[at]) for at in kept])
    arrays = {
        "vocabulary": clusters.cluster_centers_,
        "mean": features.mean(axis=0),
        "spread": features.std(axis=0) + 1e-6,
        "weight": np.sqrt(_GLOBAL_SHARE * bags.var(axis=0).sum(keepdims=True) / features.shape[1]),
        "classes": classes,
        "clouds": np.array([cloud_of(sketches[at]) for at in kept]),
    }
    for name, (examples, gamma) in described(bags, features, arrays, settings).items():
        weights, offsets = _one_against_all(np.exp(-gamma * squared_gaps(examples, examples)), classes, settings.cost)
        arrays |= {f"{name}.examples": examples, f"{name}.weights": weights, f"{name}.offsets": offsets}
    return arrays


def _best(members: Numbers, bags: Numbers, count: int) -> Numbers:
    """The most typical examples of one class."""
    roots = np.sqrt(bags[members])
    return members[np.argsort(-roots @ roots.mean(axis=0), kind="stable")[:count]]


def _one_against_all(kernel: Numbers, classes: Numbers, cost: float) -> tuple[Numbers, Numbers]:
    kernel = kernel.astype(float)
    weights, offsets = np.zeros((int(classes.max()) + 1, len(classes)), np.float32), []
    with sklearn.config_context(assume_finite=True):
        for each, own in enumerate(weights):
            machine = SVC(C=cost, kernel="precomputed", class_weight="balanced").fit(kernel, classes == each)
            own[machine.support_] = machine.dual_coef_[0]
            offsets.append(machine.intercept_[0])
    return weights, np.array(offsets)
