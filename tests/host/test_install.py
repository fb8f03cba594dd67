import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from bauform import load
from bauform.profile import usual_profile
from support.doodles import group_of, house
from support.drawing import CHECKOUT, art, error, sticker_sheet, svg
from support.inkscape import Host


def test_the_demo_says_where_its_result_is(installed):
    result = Path(installed.installation.stdout.splitlines()[-1].partition(": ")[2])
    assert error(art("owl"), load(result)) < 1e-4


def test_no_option_compiles_anything_after_installing(installed, tmp_path):
    script = """
import sys, bauform
for options in ({"style": "free"}, {"translucent": True, "gradients": True}, {"content": "photo", "palette": "3"},
                {"trace": True, "mirror": "vertical", "regularity": "strict", "palette": "riso"}):
    result = bauform.abstract(sys.argv[1], bauform.Settings(shapes=6, effort="preview", **options))
bauform.refine(result, sys.argv[1])
"""
    python = (installed.extension / "engine.txt").read_text().strip()
    command = [python, "-I", "-c", script, CHECKOUT / "docs/pictures/owl.png"]
    run = subprocess.run(command, env=installed.environment, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


def test_installing_again_mends_the_extension(installed):
    (installed.extension / "abstract.inx").unlink()
    (installed.extension / "stale.inx").touch()
    assert installed.install().returncode == 0
    assert sorted(each.name for each in installed.extension.glob("*.inx")) == sorted(
        each.name for each in (CHECKOUT / "inkscape_ext").glob("*.inx")
    )


def test_uninstalling_leaves_everything_else(tmp_path):
    for folder in ("bauform/environment", "extensions/bauform", "extensions/other"):
        (tmp_path / folder).mkdir(parents=True)
    for _ in range(2):
        assert Host(tmp_path).install("--uninstall").returncode == 0
    assert [str(each.relative_to(tmp_path)) for each in sorted(tmp_path.rglob("*"))] == [
        "extensions",
        "extensions/other",
    ]


def test_each_system_has_its_own_paths(monkeypatch):
    monkeypatch.setenv("APPDATA", "/roaming")
    monkeypatch.setenv("XDG_CONFIG_HOME", "/config")
    assert (usual_profile("win32"), usual_profile("linux")) == (Path("/roaming/inkscape"), Path("/config/inkscape"))
    assert "Application Support/org.inkscape.Inkscape" in str(usual_profile("darwin"))
    spec = importlib.util.spec_from_file_location("install", CHECKOUT / "install.py")
    spec.loader.exec_module(installer := importlib.util.module_from_spec(spec))
    assert installer.program(Path("p"), "python", "win32").parts[-2:] == ("Scripts", "python.exe")


def test_the_installed_wheel_runs_every_action_outside_the_checkout(installed, tmp_path):
    sticker_sheet().save(tmp_path / "sheet.png")
    (tmp_path / "sketch.svg").write_text(svg(group_of(house(), "house")))
    python = (installed.extension / "engine.txt").read_text().strip()
    for line in (
        "split sheet.png -o items",
        "abstract items -o faces --preset face --effort preview --jobs 1",
        "abstract items/001.png -o predicted.svg --method network --effort preview",
        *(
            f"{action} faces/001.svg -o {action}.svg"
            for action in ("replace", "recolor", "tag", "outline", "flatten", "clean")
        ),
        "interpolate faces/000.svg faces/001.svg -o morph.gif --steps 3",
        "generate -o poster.svg",
        "tidy sketch.svg -o tidy.svg",
        "recognize sketch.svg",
    ):
        command = [python, "-I", "-m", "bauform", *line.split()]
        run = subprocess.run(command, cwd=tmp_path, env=installed.environment, capture_output=True, text=True)
        assert (line, run.returncode, run.stderr) == (line, 0, "")
    assert run.stdout.startswith("house")


def test_the_bridge_renders_and_complains_with_inkex_1_4(host, tmp_path):
    wanted = ["inkex==1.4.1", "cssselect", "pyparsing"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path, *wanted], check=True
    )
    (document := tmp_path / "disc.svg").write_text(svg('<circle id="disc" cx="64" cy="64" r="40"/>'))
    newer = {"PYTHONPATH": str(tmp_path), "PATH": os.pathsep.join((str(Path(sys.executable).parent), os.defpath))}
    run = host.bridge(document, ["disc"], {"effort": "preview"}, newer)
    assert ("data-bauform" in run.stdout, run.stderr) == (True, "")
    assert host.bridge(document, [], {}, newer).stderr.startswith("Select")
