"""Rebuilds the pictures of the manual from the drawings in art/. It needs the `dev` extra."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

import bauform
from bauform.settings import FAMILIES

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from support import hand  # noqa: E402
from support.drawing import art, outlines, photograph, render, sheet, sticker_sheet, svg  # noqa: E402

SQUARE = (160, 160)


def keep(name, rows):
    sheet(rows).convert("RGB").quantize(128, dither=Image.Dither.NONE).save(HERE / f"{name}.png", optimize=True)


def jobs(folder):
    def after(action, composition):
        bauform.save(composition, path := folder / "job.svg")
        return next(action([path], path)).result

    Image.alpha_composite(Image.new("RGBA", (128, 128), "white"), art("logo", 128)).convert("RGB").save(
        scan := folder / "scan.jpg", quality=60
    )
    logo = bauform.abstract(scan, bauform.Settings.of("logo"))
    cells = [Image.open(scan).resize(SQUARE, Image.Resampling.NEAREST), render(logo, SQUARE), outlines(logo, SQUARE)]
    keep("job-logo", [[*cells, outlines(after(bauform.flatten_files, logo), SQUARE)]])

    sticker_sheet().save(whole := folder / "sheet.png")
    items = bauform.split(whole, folder / "items")
    faces = (bauform.replace(bauform.abstract(each, bauform.Settings.of("face"))) for each in items)
    stickers = [ImageOps.pad(render(after(bauform.outline_files, each)), SQUARE) for each in faces]
    keep("job-stickers", [[ImageOps.pad(sticker_sheet(), (520, 176))], [sheet([stickers], "#8fa8b8", 10)]])

    photo = photograph(256, 192)
    rough, fine = (bauform.abstract(photo, bauform.Settings.of("photo", shapes=count)) for count in (30, 200))
    keep("job-photo", [[photo, render(rough), render(fine), render(bauform.recolor(fine, "earth"))]])


def main():
    pictures = {name: art(name) for name in ("owl", "fox", "robot", "smiley", "boat", "logo")}
    results = {name: bauform.abstract(picture) for name, picture in pictures.items()}
    pictures["photo"] = photograph(256, 256)
    results["photo"] = bauform.abstract(pictures["photo"], bauform.Settings(shapes=40, content="photo"))
    owl, large = results["owl"], (220, 220)
    keep(
        "before-after",
        [
            [
                art("owl", 220),
                outlines(owl, large),
                render(owl, large),
                render(bauform.replace(owl, bauform.ReplaceSettings(color="#f4bf1f")), large),
            ]
        ],
    )
    before = [each.resize(SQUARE) for each in pictures.values()]
    keep("gallery", [before, *([draw(each, SQUARE) for each in results.values()] for draw in (render, outlines))])

    edits = (
        lambda face: bauform.replace(face),
        lambda face: bauform.replace(face, bauform.ReplaceSettings(shape="heart", color="#d12b2b")),
        lambda face: bauform.recolor(face, "bauhaus"),
        lambda face: bauform.recolor(face, "riso"),
    )
    faces = [results[name] for name in ("fox", "robot", "smiley")]
    keep("editing", [[render(each, SQUARE) for each in (face, *(edit(face) for edit in edits))] for face in faces])

    poster = bauform.generate(bauform.GenerateSettings("diagonal", size="256x256"))
    pairs = ((results["fox"], owl), (results["logo"], results["boat"]), (poster, results["smiley"]))
    steps = bauform.InterpolateSettings(steps=8)
    keep("strips", [[render(each, (120, 120)) for each in bauform.interpolate(pair, steps)] for pair in pairs])

    house = [
        hand.through(30 + 60j, 98 + 62j, 96 + 116j, 31 + 114j, 30 + 56j),
        hand.through(20 + 52j, 64 + 10j, 110 + 54j, 18 + 54j),
    ]
    star = [hand.through(*(64 + 68j - 54j * np.exp(4j * np.pi * np.arange(6) / 5)), wobble=2.5)]
    cells = []
    for strokes in (house, star, hand.smiley()):
        tidy = replace(bauform.tidy(list(map(hand.pairs, strokes))), width=128, height=128)
        cells += [render(svg("".join(map(hand.path, strokes)))), render(tidy)]
    keep("tidy", [[*cells, render(bauform.replace(tidy))]])

    with tempfile.TemporaryDirectory() as scratch:
        jobs(Path(scratch))

    for family in FAMILIES:
        layouts = [render(bauform.generate(bauform.GenerateSettings(family, seed)), (140, 198)) for seed in range(12)]
        keep(f"layouts-{family}", [layouts[:6], layouts[6:]])


if __name__ == "__main__":
    main()
