"""Rebuilds the shipped faces model: python tools/faces_model.py ICONIFY_FOLDER --without BENCHMARK_FACES

ICONIFY_FOLDER holds the npm packages @iconify-json/twemoji and @iconify-json/noto.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path
from random import Random

import resvg_py
from generated_faces import generated_face

import bauform
from bauform.network.model import FACES

SETTINGS = bauform.TrainSettings(steps=9000, offsets=False, revive=False, augment=0.15, annealing=1500)
CREDIT = "Trained on Twemoji (Twitter, CC BY 4.0), Noto Emoji (Google, Apache-2.0) and generated faces."
_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_GENERATED, _COPIES = 6000, 6
_FACE = re.compile(r"(?!.*(moon|wind|sun-with|massage|clock|dotted|clouds))(.*-)?face(-.*)?")


def drawings_in(iconify: Path, left_out: set[str]) -> dict[str, str]:
    """A face that a benchmark has is left out in both styles."""
    found: dict[str, str] = {}
    for style in ("twemoji", "noto"):
        icons = json.loads((iconify / style / "icons.json").read_text("utf-8"))
        head = f'<svg {_NAMESPACES} viewBox="0 0 {icons["width"]} {icons["height"]}">'
        for name, icon in icons["icons"].items():
            if _FACE.fullmatch(name) and name not in left_out:
                found |= {f"{style}-{name}-{copy}": f"{head}{icon['body']}</svg>" for copy in range(_COPIES)}
    random = Random(0)
    return found | {f"generated-{at:04}": generated_face(random) for at in range(_GENERATED)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("iconify", type=Path)
    parser.add_argument("--without", type=Path, required=True, help="a folder of STYLE-NAME.png not to learn from")
    arguments = parser.parse_args()
    left_out = {each.stem.partition("-")[2] for each in arguments.without.glob("*.png")}
    with tempfile.TemporaryDirectory() as scratch:
        pictures, model = Path(scratch, "pictures"), Path(scratch, FACES.name)
        pictures.mkdir()
        for name, drawing in drawings_in(arguments.iconify, left_out).items():
            png = resvg_py.svg_to_bytes(svg_string=drawing, width=128, height=128, skip_system_fonts=True)
            (pictures / f"{name}.png").write_bytes(bytes(png))
        bauform.train(pictures, model, SETTINGS, credit=CREDIT)
        FACES.write_bytes(model.read_bytes())


if __name__ == "__main__":
    main()
