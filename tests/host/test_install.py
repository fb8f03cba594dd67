import importlib.util
import subprocess
from pathlib import Path

from bauform import load
from bauform.profile import usual_profile
from support.drawing import CHECKOUT, art, error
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
