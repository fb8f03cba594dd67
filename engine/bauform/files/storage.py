"""Reading and writing whole files, with errors that name the cause."""

import gzip
import os
import zlib
from pathlib import Path

from bauform.errors import BauformError

MOST_BYTES = 500_000_000
_PACKED = ".svgz"


def read_file(path: Path) -> bytes:
    try:
        with gzip.open(path) if path.suffix.lower() == _PACKED else path.open("rb") as file:
            if file.seekable():
                # Measured by seeking, which holds nothing in memory.
                file.seek(MOST_BYTES)
                if file.read(1):
                    raise BauformError(f"{path}: is larger than {MOST_BYTES // 10**6} MB.")
                file.seek(0)
            return file.read()
    except (OSError, EOFError, zlib.error) as error:
        raise BauformError(f"{path}: cannot be read ({getattr(error, 'strerror', None) or error}).") from error


def write_file(path: Path, content: bytes) -> None:
    """Either the whole file arrives or the old one stays."""
    unfinished = path.with_name(f".bauform-{os.getpid()}-{id(content)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            unfinished.write_bytes(gzip.compress(content, mtime=0) if path.suffix.lower() == _PACKED else content)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise BauformError(f"{path}: cannot be written ({error.strerror}).") from error
