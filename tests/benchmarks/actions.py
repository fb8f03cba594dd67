"""Large jobs as commands, start-up included; and how well a set agrees on its slots."""

import shutil
from collections import Counter

from bauform import load
from benchmarks.measures import BAUFORM, cost_of, pictures_in, print_head, print_row


def _eye_agreement(results):
    """The share of the faces that have each eye in its usual slot."""
    faces = [load(each).shapes for each in sorted(results.glob("*.svg"))]
    slots = [
        Counter(s.tags.slot for each in faces for s in each if s.tags.part == eye) for eye in ("left-eye", "right-eye")
    ]
    return min(each.most_common(1)[0][1] for each in slots) / len(faces)


def run(data, out, wanted):
    def row(name, *arguments):
        if wanted(name):
            cost = cost_of(*BAUFORM, *arguments)
            print_row(name, f"{cost.wall:.2f}", f"{cost.cpu:.2f}", f"{cost.megabytes:.0f}")

    cost_of(*BAUFORM, "doctor")
    print_head("command", "seconds", "CPU s", "MB")
    for count in (100, 500, 2000):
        photo = data / "photos" / "astronaut.png"
        row(
            f"abstract, a photo, {count} shapes",
            "abstract",
            photo,
            "-o",
            out / "photo.svg",
            "--shapes",
            count,
            "--time-limit",
            99,
        )
    row("abstract, 24 faces as a set", "abstract", data / "faces", "-o", out / "faces", "--as-set")
    if faces := sorted((out / "faces").glob("*.svg")):
        (out / "hundred").mkdir(exist_ok=True)
        for at in range(100):
            shutil.copy(faces[at % len(faces)], out / "hundred" / f"{at}.svg")
        row("replace, 100 files", "replace", out / "hundred", "-o", out / "starry")
    icons = pictures_in(data / "icons")
    for count in (100, 1000):
        (folder := out / f"icons-{count}").mkdir(exist_ok=True)
        for at in range(count):
            shutil.copy(icons[at % len(icons)], folder / f"{at}.png")
        row(f"abstract, {count} icons, preview", "abstract", folder, "-o", out / "icons", "--effort", "preview")
    if faces:
        print(f"\nEyes in their usual slots: {_eye_agreement(out / 'faces'):.0%}")
