"""Where Bauform lives in Inkscape's profile. The installer uses this too, so it needs no library."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ENGINE_NOTE = "engine.txt"
"""The file, beside the bridge, that names the engine's Python."""


def find_profile() -> Path:
    if chosen := os.environ.get("INKSCAPE_PROFILE_DIR"):
        return Path(chosen).absolute()
    if inkscape := shutil.which("inkscape"):
        try:
            answer = subprocess.run([inkscape, "--user-data-directory"], capture_output=True, timeout=30, check=True)
            if lines := os.fsdecode(answer.stdout).strip().splitlines():
                return Path(lines[-1])
        except (OSError, subprocess.SubprocessError):
            pass
    return usual_profile(sys.platform)


def usual_profile(platform: str) -> Path:
    if platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming") / "inkscape"
    if platform == "darwin":
        return Path.home() / "Library/Application Support/org.inkscape.Inkscape/config/inkscape"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "inkscape"


def remove_folder(folder: Path) -> None:
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        shutil.rmtree(folder)


def extension_folder(profile: Path) -> Path:
    return profile / "extensions" / "bauform"
