#!/usr/bin/env python3
"""Installs Bauform into Inkscape, with a private environment for its engine. Safe to run again."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Bauform needs Python 3.11 or newer; install one from python.org and run this with it.")

CHECKOUT = Path(__file__).resolve().parent
sys.path.insert(0, str(CHECKOUT / "engine"))
sys.dont_write_bytecode = True

from bauform.profile import extension_folder, find_profile, remove_folder  # noqa: E402


def home_of(profile: Path) -> Path:
    # Outside the extensions folder, all of which Inkscape scans at every start.
    return profile / "bauform"


def program(profile: Path, name: str, platform: str = sys.platform) -> Path:
    environment = home_of(profile) / "environment"
    return environment / "Scripts" / f"{name}.exe" if platform == "win32" else environment / "bin" / name


def succeeds(*command: object, quiet: bool = False) -> bool:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    try:
        return subprocess.run([str(word) for word in command], env=environment, capture_output=quiet).returncode == 0
    except OSError:
        return False


def install(profile: Path) -> None:
    python = program(profile, "python")
    if not succeeds(python, "-I", "-m", "pip", "--version", quiet=True):
        print("Making a private environment...", flush=True)
        try:
            venv.create(python.parent.parent, clear=True, symlinks=os.name != "nt", with_pip=True)
        except subprocess.CalledProcessError:
            sys.exit("This Python cannot make environments; on Debian or Ubuntu, install python3-venv.")
    print("Installing the engine and its libraries...", flush=True)
    pip = (python, "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", CHECKOUT)
    if not succeeds(*pip):
        sys.exit("The libraries could not be installed; pip's message above says why.")
    if not succeeds(python, "-I", "-c", "import bauform.actions.selection, bauform.cli.command", quiet=True):
        print("Repairing the libraries...", flush=True)
        succeeds(*pip, "--force-reinstall")

    if not succeeds(python, "-I", "-m", "bauform", "install"):
        sys.exit("Bauform was installed but does not work; the lines above say why.")
    print(f"The command is {program(profile, 'bauform')}", flush=True)


def demo(profile: Path) -> None:
    result = home_of(profile) / "demo.svg"
    if not succeeds(
        program(profile, "python"), "-I", "-m", "bauform", "abstract", CHECKOUT / "docs/pictures/owl.png", "-o", result
    ):
        sys.exit("The demo failed; the line above says why.")
    print(f"Open the result in Inkscape or a browser: {result}")


def uninstall(profile: Path) -> None:
    remove_folder(extension_folder(profile))
    remove_folder(home_of(profile))
    print(f"Removed Bauform from {profile}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--demo", action="store_true", help="also abstract a bundled picture; needs no Inkscape")
    choice.add_argument("--uninstall", action="store_true", help="remove the extension and the environment")
    arguments, profile = parser.parse_args(), find_profile()
    try:
        (uninstall if arguments.uninstall else install)(profile)
    except OSError as error:
        sys.exit(f"Could not change {error.filename or profile}: {error.strerror}.")
    if arguments.demo:
        demo(profile)


if __name__ == "__main__":
    main()
