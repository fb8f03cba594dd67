import json
import zipfile

import numpy as np
import pytest
import torch

from bauform import BauformError, Settings, TrainSettings, abstract, label, train
from bauform.actions.abstraction import as_picture
from bauform.actions.prediction import read_model
from bauform.network.model import Model
from bauform.network.slots import Prediction, framed
from bauform.training.examples import Examples
from bauform.training.exporting import exported
from bauform.training.perception import Clip
from bauform.training.trainer import Trainer
from support.command import complaint_of, succeeds
from support.drawing import error, picture, render

CPU = torch.device("cpu")
QUICK = TrainSettings(steps=4, shapes=3, clip=False)


def scene(at):
    disc = f'<circle cx="{24 + 4 * at}" cy="28" r="{14 + at}" fill="#d22"/>'
    bar = f'<rect x="8" y="48" width="{48 - 8 * at}" height="9" fill="#14a"/>'
    return picture(
        f'<rect width="64" height="64" fill="#fff"/>{disc}{bar}',
        64,
        64,
    )


def examples():
    return Examples([as_picture(scene(at)) for at in range(4)], CPU)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "set").mkdir()
    for at in range(4):
        scene(at).save(tmp_path / "set" / f"{at}.png")
    return tmp_path / "set"


def test_with_clip_the_loss_falls_and_the_export_agrees_with_torch():
    trainer = Trainer(examples(), TrainSettings(steps=120, shapes=3, augment=0, annealing=20), CPU, Clip(CPU))
    pixels, restoring, clip = np.array(list(trainer.steps())).T
    clip = clip[np.isfinite(clip)]
    assert pixels[-1] < pixels[0] / 5
    assert restoring[-1] < restoring[0] / 2
    assert clip[-3:].mean() < clip[:3].mean()

    planes, ground = framed(source := as_picture(scene(1)))
    with torch.no_grad():
        slots, _ = trainer.network.eval()(torch.tensor(planes)[None], torch.tensor(ground)[None])
    by_torch = Prediction(*(each[0].numpy() for each in slots)).composition(64, 64, ground)
    by_onnx = Model(exported(trainer.network), 3).predict(source)
    assert error(render(by_torch), by_onnx) < 1e-6
    assert error(scene(1), by_onnx) < 0.02


@pytest.mark.parametrize(
    ("assignment", "learns"), [("soft", True), ("hard", True), ("gumbel", True), ("unlinked", False)]
)
def test_kinds_learn_through_opacity(assignment, learns):
    trainer = Trainer(examples(), TrainSettings(steps=9, assignment=assignment), CPU, None)
    next(trainer.steps())
    gradient = trainer.network.kind[-1].weight.grad
    assert (gradient is not None and bool(gradient.any())) == learns


def test_a_resumed_run_ends_like_an_unbroken_one(folder, tmp_path):
    def interrupt(done, error):
        if done == 3:
            raise KeyboardInterrupt

    train(folder, tmp_path / "whole", QUICK)
    with pytest.raises(KeyboardInterrupt):
        train(folder, tmp_path / "broken", QUICK, on_step=interrupt)
    with pytest.raises(BauformError, match="--resume"):
        train(folder, tmp_path / "broken", QUICK)
    with pytest.raises(BauformError, match="other options"):
        train(folder, tmp_path / "broken", TrainSettings(clip=False), resume=True)
    train(folder, tmp_path / "broken", QUICK, resume=True)
    assert (tmp_path / "broken").read_bytes() == (tmp_path / "whole").read_bytes()
    assert not list(tmp_path.glob("*.checkpoint"))


def test_the_commands_train_label_predict_and_evaluate(folder, tmp_path):
    model, results = tmp_path / "<b>.bauform", tmp_path / "results"
    succeeds("train", folder, "-o", model, "--steps", 4, "--shapes", 3, "--no-clip")
    report = model.with_name(f"{model.name}.html").read_text()
    assert ("slot 2" in report, "<b>" in report) == (True, False)
    succeeds("label", model, "--slot", 0, "--role", "sun")
    succeeds("abstract", folder, "-o", results, "--method", "network", "--model", model, "--jobs", 1)
    assert all('data-role="sun"' in each.read_text() for each in results.iterdir())
    scores = json.loads(succeeds("evaluate", folder, results).stdout)
    assert (scores["mse"] < 1e-3, scores["clip_distance"] < 0.1, scores["retrieval"] >= 0.5) == (True, True, True)
    assert "has the slots 0 to 2" in complaint_of("label", model, "--slot", 3, "--role", "sun")
    assert "not a folder with pictures" in complaint_of("train", tmp_path / "none", "-o", model)


def test_a_label_can_be_taken_away_and_leaves_the_network_alone(tmp_path):
    (path := tmp_path / "faces.bauform").write_bytes(read_model("").to_bytes())
    label(path, 0, "skin")
    assert (
        abstract(scene(0), Settings(method="network", model=str(path))).set_name
        == read_model("").predict(as_picture(scene(0))).set_name
    )
    label(path, 0, "none")
    assert 0 not in read_model(str(path)).parts


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        (None, "not a model"),
        ("{", "not a model"),
        ('{"format": 2}', "newer"),
        ('{"format": 1, "slots": 1, "parts": {}, "usual": {}, "about": {}}', "cannot be loaded"),
    ],
)
def test_a_bad_model_is_named(tmp_path, note, cause):
    (path := tmp_path / "model").write_bytes(b"\x80\x04 a pickle")
    if note:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("model.json", note)
            archive.writestr("network.onnx", "nonsense")
    with pytest.raises(BauformError, match=cause):
        abstract(scene(0), Settings(method="network", model=str(path)))
