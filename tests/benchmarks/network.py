"""Trains on each set with the defaults, and scores raw and polished predictions beside the fitter alone.

The row `faces model` is of the shipped one, on DATA/unseen-faces.
"""

import time
from collections import Counter

import cv2
import numpy as np
from PIL import Image

import bauform
from bauform.actions.abstraction import as_picture
from bauform.actions.prediction import read_model
from bauform.parts.pairing import traits_of
from bauform.training.examples import random_perspective
from benchmarks.measures import contact_sheet, pictures_in, print_head, print_row
from support.drawing import render

_MOST_SCORED = 26


def _warped(pictures, folder):
    """Each twice, with its corners pulled inward by up to 15% of its side."""
    folder.mkdir(exist_ok=True)
    random = np.random.default_rng(2027)
    for at, path in enumerate(2 * pictures):
        pixels = np.asarray(Image.open(path).convert("RGB"))
        height, width = pixels.shape[:2]
        to_pixels = np.array([[width / 2, 0, width / 2], [0, height / 2, height / 2], [0, 0, 1]])
        warp = to_pixels @ np.linalg.inv(random_perspective(random, 0.3)) @ np.linalg.inv(to_pixels)
        Image.fromarray(cv2.warpPerspective(pixels, warp, (width, height), borderValue=(255,) * 3)).save(
            folder / f"{at}.png"
        )
    return folder


def _designs(folder):
    folder.mkdir(exist_ok=True)
    for seed in range(200):
        settings = bauform.GenerateSettings(("poster", "diagonal")[seed % 2], seed // 2, size="128x128", density=0)
        render(bauform.generate(settings)).convert("RGB").save(folder / f"{seed:03}.png")
    return folder


def _eye_share(results):
    """How often the shape that stands for an eye lies in that eye's usual slot. A face without found eyes fails."""
    faces, slots = (
        list(map(bauform.load, sorted(results.glob("*.svg")))),
        {"left-eye": Counter(), "right-eye": Counter()},
    )
    for face in faces:
        for shape, leads in zip(face.shapes, traits_of(face).leads, strict=True):
            if leads and shape.tags.part in slots:
                slots[shape.tags.part][shape.tags.slot] += 1
    return min(max(each.values(), default=0) for each in slots.values()) / len(faces)


def _score(row, folder, model, out):
    (chosen := out / row / "pictures").mkdir(parents=True, exist_ok=True)
    for path in pictures_in(folder)[: None if row == "faces model" else _MOST_SCORED]:
        (chosen / path.name).write_bytes(path.read_bytes())
    network = {"method": "network", "model": str(model)}
    cells = []
    for name, options in {"raw": network | {"effort": "preview"}, "polished": network, "fitted": {}}.items():
        results = out / row / name
        list(
            bauform.abstract_files(
                [chosen], results, bauform.Settings(shapes=10, style="affine", time_limit=99, **options)
            )
        )
        scores = bauform.evaluate(chosen, results, clip=name == "polished")
        contact_sheet(pictures_in(chosen), results, results.with_suffix(".png"), side=96, columns=6)
        cells += [
            f"{scores.mse:.5f}",
            *([f"{scores.retrieval:.0%}", f"{_eye_share(results):.0%}"] if name == "polished" else []),
        ]
    print_row(row, *cells)


def run(data, out, wanted):
    print_head("set", "raw MSE", "polished", "retrieval", "eyes in their slots", "fitter alone")
    for row in filter(wanted, ("emoji", "icons", "designs")):
        folder, model = _designs(out / "generated") if row == "designs" else data / row, out / f"{row}.bauform"
        if not model.exists():
            bauform.train(folder, model, resume=True)
        _score(row, folder, model, out)
        if row == "emoji":
            _score("emoji, unseen warps", _warped(pictures_in(folder), out / "warps"), model, out)
    if wanted("faces model") and (pictures := pictures_in(data / "unseen-faces")):
        _score("faces model", data / "unseen-faces", "", out)
        model, picture = read_model(""), as_picture(pictures[0])
        model.predict(picture)
        started = time.perf_counter()
        for _ in range(50):
            model.predict(picture)
        print(f"\nOne prediction: {20 * (time.perf_counter() - started):.1f} ms")
