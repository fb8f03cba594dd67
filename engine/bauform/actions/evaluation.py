"""Scores results against their pictures, with a renderer that is not the fitter's."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from bauform.actions.learning import NEEDS_EXTRA
from bauform.actions.planning import plan_files
from bauform.errors import BauformError
from bauform.files.bitmaps import read_picture
from bauform.files.document import Document
from bauform.files.movies import png_of
from bauform.network.slots import Singles, framed
from bauform.shapes.picture import Picture

_SUPERSAMPLED_SIDE, _CLIP_SIDE = 1024, 224


class Scores(NamedTuple):
    """Means over the pictures."""

    pictures: int
    mse: float
    """Over white, with RGB from 0 to 1."""
    mse_dark: float
    clip_distance: float | None = None
    """1 less the cosine between the embeddings of a result and its picture."""
    retrieval: float | None = None
    """The share of the results whose nearest picture, by that cosine, is their own."""


def evaluate(pictures: str | Path, results: str | Path, clip: bool = True) -> Scores:
    """Each is a folder, or each is a file. Results have the names that Abstract gives them."""
    plan = plan_files([pictures], results)
    if problem := next((each.error for each in plan if each.error), ""):
        raise BauformError(problem)
    embed, errors, embeddings = _embedder() if clip else None, [], []
    for each in plan:
        picture = read_picture(each.source, str(each.source))
        pair = picture, _rendered(each.result, picture)
        wanted, found = (cv2.cvtColor(one.pixels, cv2.COLOR_RGBA2mRGBA) / 255 for one in pair)
        misses = wanted - found
        errors.append([np.mean((misses[..., :3] - ground * misses[..., 3:]) ** 2) for ground in (1, 0)])
        embeddings += [embed(np.array([framed(one, _CLIP_SIDE)[0] for one in pair]))] if embed else []
    scores = Scores(len(plan), *np.mean(errors, axis=0).tolist())
    if not embeddings:
        return scores
    originals, abstractions = np.array(embeddings).transpose(1, 0, 2)
    cosines = abstractions @ originals.T
    found_again = cosines.argmax(axis=1) == np.arange(len(plan))
    return scores._replace(clip_distance=float(1 - cosines.diagonal().mean()), retrieval=float(found_again.mean()))


def _embedder() -> Callable[[Singles], Singles]:
    try:
        import torch

        from bauform.training.devices import best_device
        from bauform.training.perception import Clip
    except ImportError as error:
        raise BauformError(f"Give --no-clip for the error alone. CLIP {NEEDS_EXTRA}") from error
    clip = Clip(device := best_device())
    return lambda pictures: clip.embeddings(torch.from_numpy(pictures).to(device)).cpu().numpy()


def _rendered(path: Path, like: Picture) -> Picture:
    document, (height, width) = Document.read(path), like.pixels.shape[:2]
    samples, view = max(_SUPERSAMPLED_SIDE // max(width, height), 1), document.viewport
    box = document.root.get("viewBox") or f"0 0 {view.real} {view.imag}"
    size = {"width": str(width * samples), "height": str(height * samples)}
    document.root.attrib.update(list(({"viewBox": box, "preserveAspectRatio": "none"} | size).items()))
    with Image.open(io.BytesIO(png_of(document))) as drawn:
        return Picture(np.asarray(drawn.convert("RGBA").reduce(samples)), like.width, like.height)
