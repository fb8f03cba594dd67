"""The paper's ablations: short runs on the emoji, one on each core, that differ from the first in one thing."""

import joblib

import bauform
from benchmarks.measures import print_head, print_row

BASE = {"steps": 300, "augment": 0, "annealing": 50, "clip": False}
ROWS = {
    "soft assignment, annealed filter, 10 shapes, offsets": {},
    "another seed": {"seed": 1},
    "no opacity link": {"assignment": "unlinked"},
    "hard assignment": {"assignment": "hard"},
    "Gumbel assignment": {"assignment": "gumbel"},
    "no filter": {"sigma": 0},
    "fixed filter": {"annealing": 0},
    "sigma 1": {"sigma": 1},
    "sigma 8": {"sigma": 8},
    "kernel 1/16": {"kernel": 1 / 16},
    "kernel 1": {"kernel": 1},
    "annealing 3 times faster": {"annealing": 17},
    "annealing 3 times slower": {"annealing": 150},
    "5 shapes": {"shapes": 5},
    "no offsets": {"offsets": False},
    "no revival": {"revive": False},
    "with CLIP": {"clip": True},
}


def _raw_error(folder, out, options):
    bauform.train(folder, out / "model", bauform.TrainSettings(**BASE | options))
    settings = bauform.Settings(method="network", model=str(out / "model"), effort="preview")
    list(bauform.abstract_files([folder], out, settings, jobs=1))
    return bauform.evaluate(folder, out, clip=False).mse


def run(data, out, wanted):
    rows = list(filter(wanted, ROWS))
    runs = (joblib.delayed(_raw_error)(data / "emoji", out / str(at), ROWS[row]) for at, row in enumerate(rows))
    print_head("run", "raw MSE")
    for row, error in zip(rows, joblib.Parallel(-1, return_as="generator")(runs), strict=True):
        print_row(row, f"{error:.4f}")
