"""Each recogniser, trained on the train split of Quick, Draw! and scored on its test split."""

import lzma
import time

from bauform import RecognizerSettings
from bauform.actions.recognizing import read_recognizer
from bauform.actions.teaching import accuracy_of, labelled_sketches, trained
from benchmarks.measures import print_head, print_row

PLAIN = {"spatial": False, "join": "none", "rerank": False}
ROWS = {
    "vector HOG, as published": PLAIN,
    "bitmap HOG in its place": PLAIN | {"hog": "bitmap"},
    "vector HOG, 20 best examples": PLAIN | {"keep": 20},
    "with spatial interpolation": {"join": "none", "rerank": False},
    "and global features, multiplied": {"join": "multiply", "rerank": False},
    "or concatenated": {"rerank": False},
    "and ICP re-ranking": {},
    "shipped network": None,
}


def _split(data, out, name):
    packed = data / "sketches" / f"quickdraw-{name}.ndjson.xz"
    (plain := out / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
    return labelled_sketches(plain)


def run(data, out, wanted):
    train, test = (_split(data, out, name) for name in ("train", "test"))
    print_head("method", "top-1", "top-10", "CPU ms a sketch", "training CPU s", "sure", "right when sure")
    for row in filter(wanted, ROWS):
        started, options = time.process_time(), ROWS[row]
        recognizer = read_recognizer() if options is None else trained(train, RecognizerSettings("words", **options))
        seconds = "" if options is None else round(time.process_time() - started)
        found = accuracy_of([(recognizer, test)])
        shares = [f"{each:.1%}" for each in (found.top1, found.top10, found.sure, found.top1_when_sure)]
        print_row(row, *shares[:2], found.milliseconds, seconds, *shares[2:])
