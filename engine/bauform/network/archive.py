"""How anything trained is stored: a zip of a note in JSON and of networks or numbers, and never code."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from bauform.errors import BauformError

NETWORK, _NOTE = "network.onnx", "model.json"
_MOST_BYTES = 500_000_000


def packed(note: Mapping[str, Any], members: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in {_NOTE: json.dumps(note, indent=1).encode(), **members}.items():
            # An entry made this way has a fixed date, so equal models have equal bytes.
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


@contextmanager
def unpacked(content: bytes, name: str, version: int, command: str) -> Iterator[tuple[Any, dict[str, bytes]]]:
    """The note and the members. What the caller finds missing in them is reported as damage too."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                raise ValueError("too large")
            members = {each: archive.read(each) for each in archive.namelist()}
        note = json.loads(members.pop(_NOTE))
        if note["format"] > version:
            raise BauformError(f"{name}: is in format {note['format']}, which is newer than this Bauform.")
        yield note, members
    except BauformError:
        raise
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError, AttributeError, EOFError, zlib.error) as error:
        raise BauformError(f"{name}: is not a model that 'bauform {command}' wrote, or is damaged.") from error


@lru_cache(maxsize=2)
def opened(network: bytes) -> tuple[Any, str]:
    """A session of onnxruntime, and a short name for the network."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    try:
        session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
    except Exception as error:
        # Its errors share no narrower class.
        raise BauformError("The model's network cannot be loaded; train it again.") from error
    return session, hashlib.sha256(network).hexdigest()[:6]
