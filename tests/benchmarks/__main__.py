"""Benchmarks: python tests/benchmarks NAME --data DIR. See docs/measurements.md."""

import argparse
import importlib
import sys
import tempfile
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parents[1])

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "name",
        choices=[
            "quality",
            "peers",
            "speed",
            "clicks",
            "actions",
            "network",
            "ablations",
            "renderers",
            "sketches",
            "recognizers",
        ],
    )
    parser.add_argument("--data", type=Path, required=True, help="a folder with one folder of PNG files for each set")
    parser.add_argument("--out", type=Path, help="keeps the results and their contact sheets here")
    parser.add_argument("--only", nargs="*", default=[], help="the rows whose names begin like this")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (out := arguments.out or Path(scratch)).mkdir(parents=True, exist_ok=True)
        benchmark = importlib.import_module(f"benchmarks.{arguments.name}")
        benchmark.run(arguments.data.resolve(), out.resolve(), lambda row: row.startswith((*arguments.only,) or ""))
