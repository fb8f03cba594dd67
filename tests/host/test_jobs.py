"""The five jobs of docs/how-to.md, step by step."""

import numpy as np
from PIL import Image

from bauform import load
from support.drawing import art, error, kinds, photograph, render, root_of, sticker_sheet, svg
from support.inkscape import by_id, embedded

UNHURRIED = {"time-limit": 300}


def page_with(tmp_path, size, **pictures):
    images = (
        f'<image id="{name}" x="{at * picture.width}" width="{picture.width}" height="{picture.height}"'
        f' xlink:href="{embedded(picture, "JPEG" if picture.mode == "RGB" else "PNG", quality=88)}"/>'
        for at, (name, picture) in enumerate(pictures.items())
    )
    (path := tmp_path / "job.svg").write_text(svg("".join(images), *size))
    return path


def is_vector_pdf(host, document):
    host.act(document, f"export-filename:{(pdf := document.with_suffix('.pdf'))}", "export-do")
    return pdf.read_bytes().startswith(b"%PDF") and b"/Subtype /Image" not in pdf.read_bytes()


def test_a_logo_is_cleaned_up_and_made_ready_for_a_cutter(host, tmp_path):
    scan = Image.alpha_composite(Image.new("RGBA", (256, 256), "white"), art("logo")).convert("RGB")
    logo = host.apply("abstract", page_with(tmp_path, (256, 256), scan=scan), "scan", {"preset": "logo", **UNHURRIED})
    assert len(load(logo).shapes) <= 8
    assert np.asarray(render(logo))[0, 0, 3] == 0
    assert is_vector_pdf(host, logo)
    flat = host.apply("flatten", host.apply("clean", logo, "scan"), "scan")
    fills = [each.get("fill") for each in by_id(flat, "scan")]
    assert len(fills) == len(set(fills)) > 1
    assert root_of(flat).find(".//{*}image") is None
    assert error(render(logo), flat) < 1e-4


def test_a_sheet_becomes_stickers_with_star_eyes_and_borders(host, tmp_path):
    sheet = sticker_sheet()
    done = host.apply("split", page_with(tmp_path, sheet.size, sheet=sheet), "sheet")
    done = host.apply("abstract", done, "sheet", {"preset": "face", **UNHURRIED})
    for action in ("replace", "outline", "clean"):
        done = host.apply(action, done, "sheet")
    stickers = by_id(done, "sheet").findall("*[@data-bauform]")
    assert [each.xpath(".//*[@data-role='eye']/@data-primitive") for each in stickers] == [["star"] * 2] * 3
    assert [each.xpath(".//@data-role")[0] for each in stickers] == ["outline"] * 3
    assert root_of(done).find(".//{*}image") is None
    assert is_vector_pdf(host, done)


def test_a_poster_series_has_its_print_size_and_live_titles(host, tmp_path):
    (empty := tmp_path / "a4.svg").write_text(svg("", 794, 1123))
    options = {
        "layout": "poster",
        "palette": "dessau",
        "title": "Form & Farbe",
        "count": 3,
        "series": "pages",
        "seed": 1,
    }
    series = host.apply("generate", empty, "", options)
    posters = root_of(series).findall(".//*[@data-layout]")
    assert [each.get("data-frame") for each in posters] == ["794 1123"] * 3
    assert all("Farbe" in "".join(each.itertext()) for each in posters)
    assert len({tuple(each.xpath(".//@d | .//@cx | .//@x")) for each in posters}) == 3
    assert is_vector_pdf(host, series)


def test_a_photo_becomes_geometric_art_in_a_palette(host, tmp_path):
    photo = photograph(256, 192)
    options = {"preset": "photo", "photo-shapes": 30, "effort": "preview", **UNHURRIED}
    rough = host.apply("abstract", page_with(tmp_path, photo.size, photo=photo), "photo", options)
    fine = host.apply("abstract", rough, "photo", options | {"photo-shapes": 120})
    assert error(photo, fine) < error(photo, rough) < 0.004
    printed = host.apply("recolor", fine, "photo", {"palette": "riso"})
    assert kinds(load(printed)) == kinds(load(fine))
    assert len(set(root_of(printed).xpath("//@fill")) - {"none"}) <= 6
    assert is_vector_pdf(host, printed)


def test_two_faces_become_a_row_and_a_movie(host, tmp_path):
    page = page_with(tmp_path, (512, 256), fox=art("fox"), owl=art("owl"))
    faces = host.apply("abstract", page, "fox,owl", UNHURRIED)
    row = host.apply("interpolate", faces, "fox,owl", {"between": 3})
    frames = root_of(row).findall(".//*[@data-bauform]")
    assert [{"left-eye", "right-eye"} <= set(each.xpath(".//@data-part")) for each in frames] == [True] * 5
    host.apply("animate", faces, "fox,owl", {"file": tmp_path / "morph.webp", "kind": "webp"})
    with Image.open(tmp_path / "morph.webp") as movie:
        assert movie.n_frames > 20
        assert error(art("fox").resize(movie.size), movie) < 1e-3
