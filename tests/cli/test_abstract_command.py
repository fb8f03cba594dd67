import os

import pytest

from bauform import Settings, abstract, load
from support.command import bauform, complaint_of, succeeds
from support.drawing import art, error, kinds, render, root_of

QUICK = ("--effort", "preview", "--time-limit", 600)


@pytest.fixture
def smiley(tmp_path):
    art("smiley").save(path := tmp_path / "smiley.png")
    return path


def test_one_picture_gives_one_standalone_file_like_the_librarys(smiley, tmp_path):
    run = succeeds("abstract", smiley, "-o", result := tmp_path / "new" / "out.svg", *QUICK)
    assert "4 shapes" in run.stdout
    assert root_of(result).get("viewBox") == "0 0 256 256"
    assert error(render(abstract(smiley, Settings(effort="preview"))), result) == 0


def test_the_first_run_compiles_says_so_and_gives_the_same_bytes(tmp_path):
    art("logo").save(logo := tmp_path / "logo.png")
    fresh = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kernels")}
    options = ("--preset", "logo", "--time-limit", 600)
    first, second = (succeeds("abstract", logo, "-o", tmp_path / f"{n}.svg", *options, env=fresh) for n in (1, 2))
    assert ("Compiling" in first.stderr, second.stderr) == (True, "")
    assert (tmp_path / "1.svg").read_bytes() == (tmp_path / "2.svg").read_bytes()


def test_a_batch_goes_on_past_a_bad_file_and_overwrites_nothing(tmp_path):
    (folder := tmp_path / "in").mkdir()
    art("smiley").save(folder / "顔.PNG")
    art("boat").save(folder / "same.png")
    art("smiley").save(folder / "same.webp", lossless=True)
    (folder / "broken.png").write_bytes((folder / "same.png").read_bytes()[:300])
    (folder / "notes.txt").write_text("no picture")
    run = bauform("abstract", folder, "-o", tmp_path / "out", "--jobs", 2, *QUICK)
    assert run.returncode == 1
    assert ["broken.png" in line for line in run.stderr.splitlines()] == [True]
    assert sorted(each.name for each in (tmp_path / "out").iterdir()) == ["same.png.svg", "same.webp.svg", "顔.svg"]
    assert len(run.stdout.splitlines()) == 3
    assert "star" in kinds(load(tmp_path / "out" / "same.png.svg"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--shapes", "0"), "shapes must be"),
        (("--shapes", "many"), "shapes must be"),
        (("--shapes", "5000"), "2000"),
        (("--kinds", "cirlce"), "did you mean circle"),
        (("--palette", "nocolor"), "nocolor"),
        (("--palette", "missing.gpl"), "missing.gpl"),
        (("--time-limit", "0"), "time-limit"),
        (("--jobs", "0"), "jobs"),
    ],
)
def test_a_bad_option_is_one_line(smiley, tmp_path, options, cause):
    assert cause in complaint_of("abstract", smiley, "-o", tmp_path / "out.svg", *options)
    assert not (tmp_path / "out.svg").exists()


def test_bad_files_are_named_and_the_old_result_stays(smiley, tmp_path):
    (old := tmp_path / "out.svg").write_text("old")
    (tmp_path / "empty.png").touch()
    for name in ("missing.png", "empty.png"):
        assert name in complaint_of("abstract", tmp_path / name, "-o", old)
    assert old.read_text() == "old"
    assert "ends in .svg" in complaint_of("abstract", smiley, "-o", smiley)
    assert "cannot be written" in complaint_of("abstract", smiley, "-o", old / "below.svg", *QUICK)


def test_variants_as_a_sheet_and_as_a_folder(smiley, tmp_path):
    for output in ("sheet.svg", "folder"):
        succeeds("variants", smiley, "-o", tmp_path / output, "--counts", "1,4", *QUICK)
    assert len(root_of(tmp_path / "sheet.svg").findall("*[@data-bauform]")) == 4
    assert [len(load(tmp_path / "folder" / f"00{at}.svg").shapes) for at in range(4)] == [1, 4, 1, 4]


def test_refine_finds_the_picture_beside_the_result(smiley, tmp_path):
    succeeds("abstract", smiley, "-o", result := tmp_path / "smiley.svg", *QUICK)
    result.write_text(result.read_text().replace("<ellipse ", '<ellipse transform="translate(4 3)" id="nudged" ', 1))
    assert error(art("smiley"), result) > 3e-4
    succeeds("refine", result, "-o", refined := tmp_path / "refined.svg", "--time-limit", 600)
    assert error(art("smiley"), refined) < 3e-5
    assert 'id="nudged"' in refined.read_text()
    smiley.unlink()
    assert "--source" in complaint_of("refine", result, "-o", refined)


def test_doctor_reports_a_broken_extension(tmp_path):
    environment = os.environ | {"INKSCAPE_PROFILE_DIR": str(tmp_path)}
    assert "not installed" in succeeds("doctor", env=environment).stdout
    (tmp_path / "extensions" / "bauform").mkdir(parents=True)
    run = bauform("doctor", env=environment)
    assert (run.returncode, "install.py" in run.stdout) == (1, True)
