"""Reading and writing whole files, with errors that name the cause."""

import os
from pathlib import Path

from bauform.errors import BauformError


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BauformError(f"{path}: cannot be read ({error.strerror}).") from error


def write_file(path: Path, content: bytes) -> None:
    """Either the whole file arrives or the old one stays."""
    unfinished = path.with_name(f".bauform-{os.getpid()}-{id(content)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(content)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise BauformError(f"{path}: cannot be written ({error.strerror}).") from error
