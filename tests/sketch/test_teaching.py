import json

import numpy as np
import pytest

from bauform import RecognizerSettings, evaluate_recognizer, recognize, train_recognizer
from bauform.recognition.hog import BINS, clipped, descriptors, gradients
from bauform.recognition.lines import normalized
from bauform.recognition.matching import cloud_of, icp_distances
from bauform.recognition.words import global_features
from bauform.sketch.pen import length_of
from support.command import complaint_of, succeeds
from support.doodles import SYMBOLS, house, sun, symbols_in
from support.hand import pairs


def guess_for(strokes, model):
    return recognize(list(map(pairs, strokes)), model)


def test_three_drawings_teach_a_symbol_and_a_stranger_is_doubted(tmp_path):
    succeeds("train-recognizer", symbols_in(tmp_path / "symbols", 3), "-o", model := tmp_path / "mine.bauform")
    for name, draw in SYMBOLS.items():
        guess = guess_for(draw(17), model)
        assert (guess.labels[0], guess.sure) == (name, True)
    assert not guess_for(sun(), model).sure


@pytest.mark.parametrize(
    "options",
    [{}, {"hog": "bitmap", "join": "none", "keep": 2}, {"spatial": False, "join": "multiply", "rerank": False}],
)
def test_words_pass_three_folds(tmp_path, options):
    accuracy = evaluate_recognizer(symbols_in(tmp_path, 6), RecognizerSettings("words", **options))
    assert (accuracy.sketches, accuracy.top10) == (24, 1)
    assert accuracy.top1 > 0.9


@pytest.mark.parametrize("settings", [RecognizerSettings("words"), RecognizerSettings("network", steps=70, batch=8)])
def test_a_saved_recogniser_knows_new_drawings(tmp_path, settings):
    assert train_recognizer(symbols_in(tmp_path / "symbols", 3), model := tmp_path / "model", settings) == sorted(
        SYMBOLS
    )
    assert [guess_for(SYMBOLS[name](23), model).labels[0] for name in ("up", "haus")] == ["up", "haus"]
    assert json.loads(succeeds("evaluate-recognizer", tmp_path / "symbols", "--model", model).stdout)["top1"] >= 0.5


def test_too_few_drawings_are_refused(tmp_path):
    assert "two or more" in complaint_of("train-recognizer", tmp_path, "-o", tmp_path / "model")
    assert "has 2" in complaint_of("evaluate-recognizer", symbols_in(tmp_path, 2), "--method", "words")


def test_clipping_keeps_all_length():
    lines = normalized(house())
    assert np.abs(clipped(lines)[1]).sum() == pytest.approx(sum(map(length_of, lines)))


@pytest.mark.parametrize("source", [clipped, gradients])
@pytest.mark.parametrize(("degrees", "shares"), [(0, [1, 0, 0, 0]), (67.5, [0, 0.5, 0.5, 0]), (135, [0, 0, 0, 1])])
def test_length_goes_to_the_nearest_orientations(source, degrees, shares):
    patches = descriptors(*source(normalized([np.array([0, np.exp(1j * np.radians(degrees))])])), True)
    totals = patches.reshape(-1, BINS, 16).sum(axis=(0, 2))
    assert totals / totals.sum() == pytest.approx(shares, abs=0.08)


def test_hu_moments_ignore_a_turn():
    upright, turned = (global_features(normalized([way * each for each in house()])) for way in (1, 1j))
    assert upright == pytest.approx(turned, abs=0.02)


def test_icp_sees_through_a_slant():
    slanted = [each + 0.25 * each.imag for each in house(5)]
    near, far = icp_distances(cloud_of(slanted), np.array([cloud_of(house()), cloud_of(sun())]))
    assert near < far / 2
