"""A trained model. Its file is a zip of a network in ONNX and a note in JSON, and holds no code."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from bauform.errors import BauformError
from bauform.network.slots import OUTPUTS, Prediction, framed
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition, Tags

VERSION = 1
FACES = Path(__file__).with_name("faces.bauform")
_NETWORK, _NOTE = "network.onnx", "model.json"
_MOST_BYTES = 200_000_000


@dataclass(frozen=True)
class Model:
    network: bytes = field(repr=False)
    slots: int
    parts: dict[int, Tags] = field(default_factory=dict)
    """What some slots stand for."""
    about: dict[str, Any] = field(default_factory=dict)
    """How and on what it was trained."""

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> "Model":
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(each.file_size for each in archive.infolist()) > _MOST_BYTES:
                    raise ValueError("too large")
                note = json.loads(archive.read(_NOTE))
                if note["format"] > VERSION:
                    raise BauformError(f"{name}: is in format {note['format']}, which is newer than this Bauform.")
                parts = {int(slot): Tags(int(slot), each["part"], each["role"]) for slot, each in note["parts"].items()}
                return cls(archive.read(_NETWORK), int(note["slots"]), parts, note["about"])
        except BauformError:
            raise
        except (zipfile.BadZipFile, KeyError, TypeError, ValueError, AttributeError, EOFError, zlib.error) as error:
            raise BauformError(f"{name}: is not a model that 'bauform train' wrote, or is damaged.") from error

    def to_bytes(self) -> bytes:
        parts = {slot: {"part": tags.part, "role": tags.role} for slot, tags in sorted(self.parts.items())}
        note = json.dumps({"format": VERSION, "slots": self.slots, "parts": parts, "about": self.about}, indent=1)
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            # An entry made this way has a fixed date, so equal models have equal bytes.
            archive.writestr(zipfile.ZipInfo(_NOTE), note)
            archive.writestr(zipfile.ZipInfo(_NETWORK), self.network)
        return buffer.getvalue()

    def predict(self, picture: Picture) -> Composition:
        """Every slot's likeliest shape, in slot order."""
        planes, ground = framed(picture)
        session, name = _opened(self.network)
        outputs = session.run(list(OUTPUTS), {"picture": planes[None], "ground": ground[None]})
        raw = Prediction(*(each[0] for each in outputs)).composition(picture.width, picture.height, ground)
        shapes = tuple(shape.tagged(self.parts.get(slot, shape.tags)) for slot, shape in enumerate(raw.shapes))
        return replace(raw, shapes=shapes, set_name=name)


@lru_cache(maxsize=2)
def _opened(network: bytes) -> tuple[Any, str]:
    """A session, and the name of the set that its results form."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    try:
        session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
    except Exception as error:
        # Its errors share no narrower class.
        raise BauformError("The model's network cannot be loaded; train it again.") from error
    return session, hashlib.sha256(network).hexdigest()[:6]
