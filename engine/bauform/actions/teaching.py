"""Train a recogniser on labelled sketches, and measure one."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bauform.actions.learning import NEEDS_EXTRA, check_model_file
from bauform.actions.planning import DRAWINGS, files_in
from bauform.actions.recognizing import guess_of, read_recognizer
from bauform.errors import BauformError
from bauform.files.clones import read_unlinked
from bauform.files.sketches import Sketch, is_ndjson, pen_strokes_in, read_ndjson
from bauform.files.storage import write_file
from bauform.recognition.lines import normalized
from bauform.recognition.recognizer import Recognizer, read_by
from bauform.settings import RecognizerSettings

FOLDS = 3


class Accuracy(NamedTuple):
    """Shares of right answers. Each class counts equally, except in `top1_of_all`."""

    top1: float
    top10: float
    top1_of_all: float
    sure: float
    """The share of answers that were given as sure."""
    top1_when_sure: float
    milliseconds: float
    sketches: int


def labelled_sketches(data: str | Path) -> list[Sketch]:
    """From ndjson, a folder of such files, or a folder with a folder of SVG files for each class."""
    data = Path(data)
    sketches = [
        each for path in ([data] if is_ndjson(data) else files_in(data, {".ndjson"})) for each in read_ndjson(path)
    ]
    for folder in sorted(data.glob("[!.]*/")):
        for path in files_in(folder, DRAWINGS):
            document = read_unlinked(path)
            if not (strokes := pen_strokes_in(document.root, document)):
                raise BauformError(f"{path}: holds no strokes to learn from.")
            sketches.append(Sketch(folder.name, strokes))
    if len({each.name for each in sketches if each.strokes}) < 2:
        raise BauformError(f"{data}: needs drawings of two or more things, as NAME/*.svg or in .ndjson files.")
    return [each for each in sketches if each.strokes]


def trained(
    sketches: Sequence[Sketch],
    settings: RecognizerSettings,
    credit: str = "",
    on_step: Callable[[int], None] = lambda done: None,
) -> Recognizer:
    names, indices = np.unique([each.name for each in sketches], return_inverse=True)
    labels, classes = names.tolist(), indices.tolist()
    lines = [normalized([stroke.points for stroke in each.strokes]) for each in sketches]
    if settings.method == "symbols":
        shipped = read_recognizer()
        symbols = np.add.reduceat(
            [read_by(shipped.network, lines[at])[1] for at in np.argsort(indices)],
            np.searchsorted(np.sort(indices), range(len(labels))),
        )
        symbols /= np.linalg.norm(symbols, axis=1, keepdims=True)
        return Recognizer(labels, settings, {"symbols": symbols}, shipped.network, f"{credit} {shipped.credit}".strip())
    if settings.method == "words":
        from bauform.recognition.words_training import trained_words

        return Recognizer(labels, settings, trained_words(lines, classes, settings), credit=credit)
    try:
        from bauform.training.sketch_trainer import exported_reader, trained_reader
    except ImportError as error:
        raise BauformError(f"This method {NEEDS_EXTRA}") from error
    reader = trained_reader(lines, classes, settings.steps, settings.batch, settings.seed, on_step)
    return Recognizer(labels, settings, network=exported_reader(reader), credit=credit)


def train_recognizer(
    data: str | Path,
    output: str | Path,
    settings: RecognizerSettings = RecognizerSettings(),
    credit: str = "",
    on_step: Callable[[int], None] = lambda done: None,
) -> list[str]:
    """Writes the recogniser, and returns its labels."""
    check_model_file(Path(output))
    recognizer = trained(labelled_sketches(data), settings, credit, on_step)
    write_file(Path(output), recognizer.to_bytes())
    return recognizer.labels


def evaluate_recognizer(data: str | Path, model: str | Path | RecognizerSettings = "") -> Accuracy:
    """Scores a trained recogniser; or, given settings, trains and scores one for each of three folds."""
    sketches = labelled_sketches(data)
    if not isinstance(model, RecognizerSettings):
        return accuracy_of([(read_recognizer(model), sketches)])
    name, count = Counter(each.name for each in sketches).most_common()[-1]
    if count < FOLDS:
        raise BauformError(f"{data}: {FOLDS} folds need {FOLDS} drawings of each thing, and {name} has {count}.")
    shuffled = (sketches[at] for at in np.random.default_rng(model.seed).permutation(len(sketches)))
    dealt = sorted(shuffled, key=lambda each: each.name)
    rests = ([each for at, each in enumerate(dealt) if at % FOLDS != fold] for fold in range(FOLDS))
    return accuracy_of([(trained(rest, model), dealt[fold::FOLDS]) for fold, rest in enumerate(rests)])


def accuracy_of(trials: Sequence[tuple[Recognizer, Sequence[Sketch]]]) -> Accuracy:
    started = time.process_time()
    answers = [(each.name, guess_of(each.strokes, recognizer)) for recognizer, own in trials for each in own]
    milliseconds = 1000 * (time.process_time() - started) / len(answers)
    sizes = Counter(name for name, _ in answers)
    weights = np.array([1 / sizes[name] for name, _ in answers]) / len(sizes)
    first, listed, sure = np.array(
        [(name == each.labels[0], name in each.labels, each.sure) for name, each in answers]
    ).T
    shares = (
        weights @ first,
        weights @ listed,
        first.mean(),
        weights @ sure,
        weights @ (first & sure) / (weights @ sure or 1),
    )
    return Accuracy._make([*(round(float(each), 4) for each in shares), round(milliseconds, 1), len(answers)])
