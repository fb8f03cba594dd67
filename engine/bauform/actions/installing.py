"""Puts the extension into Inkscape, with this Python as its engine."""

import shutil
import sys
from importlib.resources import files
from pathlib import Path

from bauform.errors import BauformError
from bauform.profile import ENGINE_NOTE, extension_folder, find_profile, remove_folder


def install() -> Path:
    """Safe to call again. Returns the extension's folder."""
    folder = extension_folder(find_profile())
    try:
        remove_folder(folder)
        folder.mkdir(parents=True)
        for each in files("bauform_inkscape").iterdir():
            if each.is_file():
                shutil.copyfile(str(each), folder / each.name)
        (folder / ENGINE_NOTE).write_text(f"{sys.executable}\n", "utf-8")
    except OSError as error:
        raise BauformError(f"Could not change {error.filename or folder}: {error.strerror}.") from error
    return folder
