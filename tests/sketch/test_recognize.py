import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bauform import BauformError, recognize
from bauform.recognition.recognizer import QUICK_DRAW
from support.command import complaint_of, succeeds
from support.doodles import group_of, house, ladder, sun
from support.drawing import root_of, svg
from support.hand import pairs, path, smiley, through

LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def guess_for(strokes):
    return recognize([pairs(np.asarray(each)) for each in strokes])


def answers_to(file, *options):
    return [json.loads(line) for line in succeeds("recognize", file, "--json", *options).stdout.splitlines()]


@pytest.mark.parametrize(("word", "draw"), [("house", house), ("sun", sun), ("ladder", ladder), ("face", smiley)])
def test_plain_drawings_are_named_in_any_order_of_strokes(word, draw):
    guess = guess_for(draw())
    assert (guess.labels[0].split()[-1], guess.sure, len(guess.labels)) == (word, True, 10)
    assert guess.scores == sorted(guess.scores, reverse=True)
    assert guess_for([each[::-1] for each in reversed(draw())]).labels[0].endswith(word)


def test_place_size_dots_specks_and_doubled_nodes_change_nothing():
    strays = [[900 + 900j], [70 + 30j, 70 + 30j], [-300, -299 + 1j]]
    untidy = [3 * np.repeat(each, 2) + 50j for each in (*house(), *strays)]
    assert guess_for(untidy).scores == pytest.approx(guess_for(house()).scores, abs=1e-3)


def test_it_says_when_it_is_unsure():
    doubts = [
        guess_for([through(*corners) for corners in np.random.default_rng(seed).uniform(0, 99, (4, 3, 2)) @ [1, 1j]])
        for seed in range(5)
    ]
    assert sum(str(each).startswith("unsure") for each in doubts) >= 3


@given(
    st.lists(st.lists(st.tuples(*[st.floats(-1e4, 1e4, width=16)] * 2), min_size=1, max_size=6), min_size=1, max_size=5)
)
def test_any_scribble_gets_ten_scores(strokes):
    scores = recognize(strokes).scores
    assert len(scores) == 10
    assert 0 < sum(scores) < 1.001


@pytest.mark.parametrize("strokes", [[], [[]], [[(0, 0), (1, float("nan"))]]])
def test_what_is_no_sketch_is_refused(strokes):
    with pytest.raises(BauformError):
        recognize(strokes)


def test_ndjson_gives_a_line_for_each_drawing(tmp_path):
    drawings = [[pairs(each).T.tolist() for each in strokes] for strokes in (house(), [], sun())]
    (file := tmp_path / "some.ndjson").write_text("".join(json.dumps({"drawing": each}) + "\n" for each in drawings))
    assert [each["labels"][:1] for each in answers_to(file)] == [["house"], [], ["sun"]]


@pytest.mark.parametrize(
    "body",
    [
        group_of(house(), "a") + group_of(sun(), "b", 125),
        f'<g transform="scale(2)">{group_of(house(), "a")}{group_of(sun(), "b", 125)}</g>',
        "".join(map(path, (*house(), *(each + 300 for each in sun())))),
    ],
    ids=["groups", "wrapped", "loose"],
)
def test_each_sketch_of_a_file_is_labelled_and_no_stroke_changes(tmp_path, body):
    (file := tmp_path / "two.svg").write_text(svg(body, 500, 300))
    answers = answers_to(file, "-o", done := tmp_path / "done.svg")
    assert [each["labels"][0] for each in answers] == ["house", "sun"]
    for captions, texts in (("--captions", 4), ("--no-captions", 0)):
        answers_to(done, "-o", done, captions)
        root = root_of(done)
        assert [each.getparent().get(LABEL) for each in root.iter("{*}title")] == ["house", "sun"]
        assert root.findtext(".//{*}title").count("%") == 4
        assert len(root.findall(".//{*}text")) == texts
        assert root.xpath("//@d") == root_of(file).xpath("//@d")


def test_bad_input_is_named(tmp_path):
    (file := tmp_path / "box.svg").write_text(svg('<rect width="9" height="9"/>'))
    assert "box.svg: holds no strokes" in complaint_of("recognize", file)
    assert "box.svg: is not a model" in complaint_of("recognize", file, "--model", file)


def test_the_recogniser_is_small_and_loads_no_heavy_library():
    script = """import sys, bauform
bauform.recognize([[(0, 0), (5, 5)]])
sys.exit(bool({"torch", "numba", "sklearn"} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
    assert QUICK_DRAW.stat().st_size < 10**7
