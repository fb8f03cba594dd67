"""A trained model of Neural Primitive Assembly, and its file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bauform.network.archive import NETWORK, opened, packed, unpacked
from bauform.network.slots import OUTPUTS, Prediction, framed
from bauform.shapes.picture import Picture
from bauform.shapes.shape import Composition, Tags

VERSION = 1
FACES = Path(__file__).with_name("faces.bauform")


@dataclass(frozen=True)
class Model:
    network: bytes = field(repr=False)
    slots: int
    parts: dict[int, Tags] = field(default_factory=dict)
    """What some slots stand for."""
    about: dict[str, Any] = field(default_factory=dict)
    """How and on what it was trained."""
    usual: dict[int, Tags] = field(default_factory=dict)
    """The parts of a face that some slots drew in training, most of the time."""

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> "Model":
        with unpacked(content, name, VERSION, "train") as (note, members):
            parts, usual = (
                {int(slot): Tags(int(slot), each["part"], each["role"]) for slot, each in note[name].items()}
                for name in ("parts", "usual")
            )
            return cls(members[NETWORK], int(note["slots"]), parts, note["about"], usual)

    def to_bytes(self) -> bytes:
        note = {"format": VERSION, "slots": self.slots, "about": self.about}
        for name, tagged in (("parts", self.parts), ("usual", self.usual)):
            note[name] = {slot: {"part": tags.part, "role": tags.role} for slot, tags in sorted(tagged.items())}
        return packed(note, {NETWORK: self.network})

    def predict(self, picture: Picture) -> Composition:
        """Every slot's likeliest shape, in slot order."""
        planes, ground = framed(picture)
        session, name = opened(self.network)
        outputs = session.run(list(OUTPUTS), {"picture": planes[None], "ground": ground[None]})
        raw = Prediction(*(each[0] for each in outputs)).composition(picture.width, picture.height, ground)
        shapes = tuple(shape.tagged(self.parts.get(slot, shape.tags)) for slot, shape in enumerate(raw.shapes))
        return replace(raw, shapes=shapes, set_name=name)
