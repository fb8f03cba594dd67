"""Train a model on a folder of pictures, and name its slots."""

import pickle
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from bauform.actions.abstraction import as_picture
from bauform.actions.planning import PICTURES, files_in
from bauform.actions.prediction import read_model, usual_parts
from bauform.errors import BauformError
from bauform.files.report import report_of
from bauform.files.storage import write_file
from bauform.network.model import Model
from bauform.settings import TrainSettings
from bauform.shapes.shape import Tags

if TYPE_CHECKING:
    from bauform.training.trainer import Trainer

NEEDS_EXTRA = "needs torch; in Bauform's folder, run: pip install '.[train]'"
_STEPS_BETWEEN_CHECKPOINTS, _REPORTED = 200, 200


def train(
    folder: str | Path,
    output: str | Path,
    settings: TrainSettings = TrainSettings(),
    resume: bool = False,
    credit: str = "",
    on_step: Callable[[int, float], None] = lambda done, error: None,
) -> Path:
    """Writes the model and returns the path of its report. Until then a checkpoint lies beside them."""
    folder, output = Path(folder), Path(output)
    if not (paths := files_in(folder, PICTURES)):
        raise BauformError(f"{folder}: is not a folder with pictures in it.")
    check_model_file(output)
    checkpoint, report = (output.with_name(output.name + suffix) for suffix in (".checkpoint", ".html"))
    if checkpoint.exists() and not resume:
        raise BauformError(f"{checkpoint}: holds an unfinished run; go on with --resume, or delete it.")
    try:
        from bauform.training.devices import best_device
        from bauform.training.examples import Examples
        from bauform.training.exporting import exported
        from bauform.training.perception import Clip
        from bauform.training.trainer import Trainer
    except ImportError as error:
        raise BauformError(f"Training {NEEDS_EXTRA}") from error

    device = best_device()
    trainer = Trainer(
        Examples(map(as_picture, paths), device), settings, device, Clip(device) if settings.clip else None
    )
    if checkpoint.exists():
        _resume(trainer, checkpoint)
    for losses in trainer.steps():
        # The first one also shows early that the folder can be written.
        if len(trainer.history) % _STEPS_BETWEEN_CHECKPOINTS == 1:
            write_file(checkpoint, trainer.checkpoint())
        on_step(len(trainer.history), losses.pixels)

    about = asdict(settings) | {"pictures": len(paths)} | ({"credit": credit} if credit else {})
    model = Model(exported(trainer.network), settings.shapes, about=about)
    samples = [(picture, model.predict(picture)) for picture in map(as_picture, paths[:: -(-len(paths) // _REPORTED)])]
    write_file(output, replace(model, usual=usual_parts([each for _, each in samples])).to_bytes())
    curves = dict(zip(("render", "auto-encoder", "CLIP"), zip(*trainer.history, strict=True), strict=True))
    write_file(report, report_of(output.name, about, curves, samples).encode(errors="replace"))
    checkpoint.unlink(missing_ok=True)
    return report


def check_model_file(output: Path) -> None:
    if output.is_dir() or output.suffix.lower() in (*PICTURES, ".svg", ".ndjson"):
        raise BauformError(f"{output}: name a file for the model, such as mine.bauform.")


def _resume(trainer: "Trainer", checkpoint: Path) -> None:
    import torch

    try:
        state = torch.load(checkpoint, "cpu", weights_only=True)
        is_ours = (state["settings"], state["pictures"]) == (asdict(trainer.settings), len(trainer.examples))
    except (OSError, RuntimeError, KeyError, EOFError, pickle.UnpicklingError) as error:
        raise BauformError(f"{checkpoint}: is damaged; delete it to start afresh.") from error
    if not is_ours:
        raise BauformError(f"{checkpoint}: is of a run with other options or pictures; give those, or delete it.")
    trainer.resume(state)


def label(path: str | Path, slot: int, role: str, part: str = "") -> None:
    """Gives a slot a role in all that the model predicts from now on; `none` takes it away."""
    model = read_model(str(path))
    if not 0 <= slot < model.slots:
        raise BauformError(f"{path}: has the slots 0 to {model.slots - 1}, not {slot}.")
    if not all(re.fullmatch(r"[\w-]+", each) for each in (role, part or role)):
        raise BauformError(f"A role or a part is one word, not {(part or role)!r}.")
    parts = {at: tags for at, tags in model.parts.items() if at != slot}
    if role != "none":
        parts[slot] = Tags(slot, part or role, role)
    write_file(Path(path), replace(model, parts=parts).to_bytes())
