import pytest

from support.command import complaint_of, succeeds
from support.drawing import error, render, root_of


def test_a_series_is_numbered_and_each_seed_repeats_alone(tmp_path):
    succeeds("generate", "-o", tmp_path / "all", "--seed", 5, "--count", 3, "--size", "50x70cm")
    succeeds("generate", "-o", tmp_path / "one.svg", "--seed", 7, "--size", "50x70cm")
    assert (tmp_path / "all" / "002.svg").read_bytes() == (tmp_path / "one.svg").read_bytes()
    assert (root_of(tmp_path / "one.svg").get("width"), root_of(tmp_path / "one.svg").get("height")) == ("50cm", "70cm")


def test_a_sheet_labels_each_with_its_seed(tmp_path):
    succeeds("generate", "-o", tmp_path / "sheet.svg", "--layout", "poster", "--count", 2)
    assert [each.text for each in root_of(tmp_path / "sheet.svg").iter("{*}text")] == [
        "poster, seed 0",
        "poster, seed 1",
    ]


def test_a_variation_keeps_the_chosen_shape(tmp_path):
    first, second = tmp_path / "first.svg", tmp_path / "second.svg"
    succeeds("generate", "-o", first, "--layout", "diagonal", "--size", "200x280", "--palette", "riso")
    succeeds("generate", "-o", second, "--vary", first, "--keep", 0)
    discs = [
        [each.get(name) for name in ("cx", "cy", "r", "fill")]
        for path in (first, second)
        for each in root_of(path).iter("{*}circle")
    ]
    assert discs.count(discs[0]) == 2
    assert error(render(first), second) > 0.005


def test_titled_layouts_morph_with_their_text(play, tmp_path):
    for seed, name in enumerate("ab"):
        succeeds("generate", "-o", tmp_path / f"{name}.svg", "--seed", seed, "--size", "200x200", "--title", "Form")
    succeeds("interpolate", tmp_path / "a.svg", tmp_path / "b.svg", "-o", tmp_path / "morph.svg")
    for key, played in zip("ab", play(tmp_path / "morph.svg", [0, 1.999], 200), strict=True):
        assert error(played, play(tmp_path / f"{key}.svg", [0], 200)[0]) < 3e-4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--size", "big"], "size must be"),
        (["--size", "0x100"], "sides must be"),
        (["--palette", "red"], "two or more"),
        (["--margin", "2m"], "margin must be"),
        (["--margin", "900"], "no room"),
        (["--count", 10**9], "count must be"),
        (["--layout", "mosaic"], "needs a picture"),
        (["--like", "lost.png"], "lost.png"),
    ],
)
def test_bad_options_are_named(tmp_path, options, cause):
    assert cause in complaint_of("generate", "-o", tmp_path / "out", *options)
    assert not (tmp_path / "out").exists()
