import shutil

import pytest
from PIL import ExifTags, Image

from bauform import Settings, abstract, load, save
from bauform.files.markup import LABEL
from support.drawing import NAMESPACES, art, error, photograph, render, root_of, svg
from support.inkscape import by_id, embedded

QUICK = {"effort": "preview", "time-limit": 100}
SMILEY = embedded(art("smiley"))


def image(attributes="", name="img", link=SMILEY, size='width="128" height="128"'):
    return f'<image id="{name}" {size} {attributes} xlink:href="{link}"/>'


def written(tmp_path, text):
    (path := tmp_path / "drawing.svg").write_text(text)
    return path


def canvas(host, document):
    """The page as Inkscape shows it."""
    png = document.with_suffix(".png")
    host.act(document, "export-area-page", "export-width:300", f"export-filename:{png}", "export-do")
    return Image.open(png).copy()


def results_in(drawing):
    return root_of(drawing).findall(".//*[@data-bauform]")


def test_the_defaults_give_the_librarys_shapes_selected_over_a_hidden_original(host, tmp_path):
    document = written(tmp_path, svg(image(size='width="256" height="256"'), 256, 256))
    result = host.apply("abstract", document, "img", then=["object-set-attribute:data-selected,yes"])
    (group,) = results_in(result)
    assert (group.get("id"), group.get("data-selected")) == ("img", "yes")
    assert "display:none" in by_id(result, "img-original").get("style")
    assert error(render(abstract(art("smiley"))), result) < 1e-7


def test_one_undo_restores_everything(host, tmp_path):
    document = written(tmp_path, svg(image()))
    undone = host.apply("abstract", document, "img", QUICK, then=["undo"])
    assert not results_in(undone)
    assert dict(by_id(undone, "img").attrib).keys() == dict(by_id(document, "img").attrib).keys()


def test_results_lie_exactly_over_every_sort_of_picture(host, tmp_path):
    art("smiley").save(tmp_path / "linked face.png")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    phone = embedded(art("boat").convert("RGB").transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95)
    body = f"""
      <defs>{image(name="kept", size='width="1" height="1"')}
        <clipPath id="clip"><rect x="0" y="2" width=".6" height="1"/></clipPath></defs>
      <g transform="translate(.1 .05)">
        {image(name="plain", size='width="1" height="1"')}
        <g transform="rotate(20 1.5 .5) scale(1 .8)">
          {image('x="1.1"', "turned", "linked%20face.png", 'width="1" height=".7"')}</g>
        {image('x="-3.1" transform="scale(-1 1)" preserveAspectRatio="none"', "flipped", size='width=".8" height="1"')}
        <use id="clone" xlink:href="#kept" y="1"/>
        {image('x="1.1" y="1"', "phone", phone, 'width="1" height="1"')}
        {image('y="2" clip-path="url(#clip)"', "clipped", size='width="1" height="1"')}
        <g id="drawn"><circle cx="1.6" cy="2.5" r=".4" fill="teal"/><path d="M1.5 2.4h.9v.3h-.9Z" fill="red"/></g>
      </g>"""
    document = written(tmp_path, f'<svg {NAMESPACES} width="3.4in" height="3.2in" viewBox="0 0 3.4 3.2">{body}</svg>')
    names = ["plain", "turned", "flipped", "clone", "phone", "clipped", "drawn"]
    result = host.apply("abstract", document, ",".join(names), {"time-limit": 100})
    assert sorted(group.get("id") for group in results_in(result)) == sorted(names)
    assert by_id(result, "turned").get(LABEL) == "linked face"
    assert error(canvas(host, document), canvas(host, result)) < 6e-4


def test_an_original_with_a_clone_leaves_the_clone_showing(host, tmp_path):
    document = written(tmp_path, svg(image() + '<use xlink:href="#img" x="128"/>', 256))
    result = host.apply("abstract", document, "img", QUICK | {"original": "delete"})
    assert error(canvas(host, document), canvas(host, result)) < 6e-4


def test_the_original_can_stay_beside_or_go(host, tmp_path):
    document = written(tmp_path, svg(image(), 300))
    beside = canvas(host, host.apply("abstract", document, "img", QUICK | {"original": "beside"}))
    assert beside.getpixel((64, 64)) == beside.getpixel((202, 64)) != (0, 0, 0, 0)
    assert not root_of(host.apply("abstract", document, "img", QUICK | {"original": "delete"})).findall(".//{*}image")


def test_a_result_is_refitted_in_its_present_place_and_hand_edits_are_kept(host, tmp_path):
    first = host.apply("abstract", written(tmp_path, svg(image(), 300)), "img", QUICK, ["transform-translate:100,0"])
    again = host.apply("abstract", first, "img", QUICK | {"shapes": 1})
    (group,) = results_in(again)
    assert len(group) == 1
    assert canvas(host, again).getbbox() == pytest.approx((108, 8, 220, 120), abs=1)
    edited = host.edit(again, f"select-by-id:{group[0].get('id')}", "object-set-property:fill,#00ff00")
    assert [len(each) for each in results_in(host.apply("abstract", edited, "img", QUICK))] == [1, 4]


def test_variants_and_refine(host, tmp_path):
    document = written(tmp_path, svg(image()))
    assert len(results_in(host.apply("variants", document, "img", QUICK))) == 6
    result = host.apply("abstract", document, "img", QUICK)
    eye = root_of(result).find(".//{*}ellipse").get("id")
    nudged = host.edit(result, f"select-by-id:{eye}", "transform-translate:2,2", "object-to-path")
    refined = host.apply("refine", nudged, "img", {"time-limit": 100})
    assert error(art("smiley"), refined) < 3e-5 < error(art("smiley"), nudged)


def test_a_shape_marks_the_focus_of_a_photo_and_a_short_limit_shows_in_the_label(host, tmp_path):
    document = written(tmp_path, svg(image(link=embedded(photograph())) + '<circle id="mark" cx="40" cy="80" r="20"/>'))
    result = host.apply("abstract", document, "img,mark", {"preset": "photo", "photo-shapes": 2000, "time-limit": 0.5})
    (group,) = results_in(result)
    assert "cut short" in group.get(LABEL)
    assert len(group) > 1
    assert by_id(result, "mark").tag.endswith("circle")


def test_inkscape_rebuilds_native_shapes_as_they_were_written(host, tmp_path):
    save(abstract(art("boat"), Settings(time_limit=600)), path := tmp_path / "boat.svg")
    converted = host.edit(path, "select-by-selector:[data-slot]", "object-to-path")
    assert error(art("boat"), converted) < 5e-5
    assert [(each.kind, each.points) for each in load(converted).shapes] == [
        (each.kind, None) for each in load(path).shapes
    ]


@pytest.mark.parametrize(
    ("body", "ids", "cause"),
    [
        (image(), [], "Select a bitmap"),
        ('<text id="img">hello</text>', ["img"], "Select a bitmap"),
        (image(link="gone.png"), ["img"], "gone.png"),
        (image(link="data:image/png;base64,AAAA"), ["img"], "is not a PNG"),
        ('<path id="img"/>', ["img"], "shows nothing"),
    ],
)
def test_a_wrong_selection_is_one_sentence_and_no_change(host, tmp_path, body, ids, cause):
    run = host.bridge(written(tmp_path, svg(body)), ids)
    (line,) = run.stderr.splitlines()
    assert (cause in line, run.stdout) == (True, "")


def test_a_foreign_python_path_does_not_reach_the_engine(host, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError")
    run = host.bridge(written(tmp_path, svg(image())), ["img"], QUICK, {"PYTHONPATH": str(tmp_path)})
    assert (len(results_in(run.stdout)), run.stderr) == (1, "")


@pytest.mark.parametrize("engine", ["/no/such/python", shutil.which("false")])
def test_a_broken_install_names_the_remedy(host, tmp_path, engine):
    broken = type(host)(tmp_path / "profile")
    shutil.copytree(host.extension, broken.extension)
    (broken.extension / "engine.txt").write_text(engine)
    run = broken.bridge(written(tmp_path, svg(image())), ["img"])
    (line,) = run.stderr.splitlines()
    assert ("install.py" in line, run.stdout) == (True, "")


def test_the_advanced_page_runs_the_faces_model(host, tmp_path):
    (document := tmp_path / "face.svg").write_text(
        svg(f'<image id="face" xlink:href="{embedded(art("smiley", 128))}"/>')
    )
    done = host.apply("abstract", document, "face", {"preset": "advanced", "advanced-method": "network"})
    assert '"method":"network"' in by_id(done, "face").get("data-settings")
    assert error(art("smiley", 128), done) < 0.002
