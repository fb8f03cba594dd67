"""How many of the circles, squares, triangles and stars that Quick, Draw! recognised become exactly that."""

import json
import lzma

import numpy as np

from bauform import tidy
from benchmarks.measures import print_head, print_row
from support.drawing import kinds

KINDS = {"circle": "circle", "square": "rectangle", "triangle": "triangle", "star": "star"}


def run(data, out, wanted):
    print_head("split", *KINDS, "all")
    for split in filter(wanted, ("train", "test")):
        hits = {word: [] for word in KINDS}
        with lzma.open(data / "sketches" / f"quickdraw-{split}.ndjson.xz") as lines:
            for entry in map(json.loads, lines):
                if entry["word"] in KINDS and entry["recognized"]:
                    found = kinds(tidy([np.transpose(each[:2]) for each in entry["drawing"]]))
                    hits[entry["word"]].append(found == [KINDS[entry["word"]]])
        share = np.concatenate(list(hits.values())).mean()
        print_row(split, *(f"{sum(each)} of {len(each)}" for each in hits.values()), f"{share:.0%}")
