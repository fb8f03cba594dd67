"""From click to result in real Inkscape, after a real install: a run with the action, less one without."""

import statistics
import time

from PIL import Image

from bauform.files.results import sheet_of
from benchmarks.measures import cost_of, pictures_in, print_head, print_row, scattered
from support.drawing import photograph, svg
from support.inkscape import Host, embedded


def document_of(pictures, path):
    images = (
        f'<image id="p{at}" x="{at * 260}" width="256" height="256" xlink:href="{embedded(image)}"/>'
        for at, image in enumerate(pictures)
    )
    path.write_text(svg("".join(images), 260 * len(pictures), 256))
    return path


def groups_in(path, *compositions):
    document = sheet_of([(each, "group", None) for each in compositions], columns=2)
    for at, group in enumerate(document.root.iterfind("{*}g")):
        group.set("id", f"p{at}")
    document.save(path)
    return path


def seconds_for(host, action, document, ids, parameters):
    def timed(*actions):
        host.set_parameters(action, parameters)
        started = time.perf_counter()
        host.act(document, *[f"select-by-id:{ids}"] * bool(ids), *actions)
        return time.perf_counter() - started

    idle = min(timed(), timed())
    return timed(f"org.bauform.{action}.noprefs") - idle


def megabytes_for(host, action, document, ids, parameters):
    options = [*(f"--id={name}" for name in ids.split(",") if name), *(f"--{k}={v}" for k, v in parameters.items())]
    script = host.extension / "bauform_bridge.py"
    return cost_of("python3", script, f"--action={action}", *options, document, env=host.environment).megabytes


def run(data, out, wanted):
    host = Host(out / "profile")
    assert host.install().returncode == 0
    chosen = [each for name in ("faces", "colour-icons", "bauhaus") for each in pictures_in(data / name)[1::8]]
    many = document_of([Image.open(each) for each in (chosen * 3)[:20]], out / "many.svg")
    few = [document_of([Image.open(each)], out / f"{each.stem}.svg") for each in chosen]
    large = document_of([photograph(3000, 2250)], out / "large.svg")

    def row(name, action, documents, ids="p0", **parameters):
        if wanted(name):
            seconds = [seconds_for(host, action, each, ids, parameters) for each in documents]
            memory = megabytes_for(host, action, documents[0], ids, parameters)
            print_row(name, len(seconds), f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}", f"{memory:.0f}")

    print_head("click", "runs", "median s", "slowest s", "MB")
    row("Abstract, preview, first after installing", "abstract", few[:1], effort="preview")
    row("Abstract, preview", "abstract", few, effort="preview")
    row("Abstract, normal", "abstract", few)
    if wanted(twentieth := "Abstract, preview, twentieth in a document"):
        used = host.apply("abstract", many, ",".join(f"p{at}" for at in range(1, 20)), {"effort": "preview"})
        row(twentieth, "abstract", [used] * 3, effort="preview")
    row("Abstract, Photo page, 3000 x 2250", "abstract", [large], preset="photo")
    keys = groups_in(out / "keys.svg", *(scattered(500, seed) for seed in (1, 2)))
    row("Interpolate, 30 frames of 500 shapes", "interpolate", [keys] * 3, "p0,p1", between=30)
    (empty := out / "empty.svg").write_text(svg("", 794, 1123))
    row("Generate, a sheet of 24", "generate", [empty] * 3, "", count=24)
