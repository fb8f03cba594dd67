"""Error, shape count and recovered shapes at normal effort, with a contact sheet for each row."""

import numpy as np

from bauform import Settings, abstract_files
from benchmarks.measures import contact_sheet, mean_errors, pictures_in, print_head, print_row, share_recovered

_TEN = {"shapes": 10, "style": "affine"}
ROWS = {
    "emoji affine": _TEN,
    "emoji free": _TEN | {"style": "free"},
    "icons affine": _TEN,
    "icons free": _TEN | {"style": "free"},
    "faces gradients": _TEN | {"gradients": True},
    "faces defaults": {},
    "colour-icons affine": _TEN,
    "bauhaus affine": _TEN,
    "bauhaus auto": {"style": "affine"},
    "posters affine": _TEN | {"shapes": 32},
    "photos affine": _TEN | {"shapes": 100},
}


def run(data, out, wanted):
    print_head("set", "MSE over white", "over black", "median shapes", "with 9 to 11", "recovered", "seconds each")
    for row, options in ROWS.items():
        folder, results = data / row.split()[0], out / row.replace(" ", "-")
        if not (wanted(row) and (pictures := pictures_in(folder))):
            continue
        outcomes = list(abstract_files([folder], results, Settings(**options)))
        counts = np.array([each.shapes for each in outcomes])
        truths = [each.with_suffix(".svg") for each in pictures if each.with_suffix(".svg").exists()]
        print_row(
            row,
            *(f"{each:.5f}" for each in mean_errors(pictures, results)),
            f"{np.median(counts):g}",
            f"{np.mean(abs(counts - 10) <= 1):.0%}" if truths and "shapes" not in options else "",
            f"{np.mean([share_recovered(each, results / each.name) for each in truths]):.1%}" if truths else "",
            f"{np.mean([each.seconds for each in outcomes]):.2f}",
        )
        contact_sheet(pictures, results, results.with_suffix(".png"))
