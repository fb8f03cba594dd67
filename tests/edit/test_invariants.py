"""What each action promises for any composition."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bauform import ReplaceSettings, Settings, abstract, outline_files, recolor, replace, save, tag
from bauform.files.palettes import read_colors
from support.drawing import error, render, root_of
from support.strategies import compositions


def geometry_of(composition):
    return [(each.kind.name, each.pose, each.values) for each in composition.shapes]


@given(compositions(), st.integers(0, 5))
def test_recolor_moves_nothing_and_keeps_to_the_palette(composition, rotate):
    changed = recolor(composition, "riso", rotate)
    assert geometry_of(changed) == geometry_of(composition)
    assert {each.paint.hex for each in changed.shapes} <= {each.hex for each in read_colors("riso")}


@given(compositions())
def test_tag_changes_no_pixel_and_gives_each_shape_its_own_slot(composition):
    tagged = tag(composition)
    assert error(render(composition), tagged) < 1e-6
    assert len({each.tags.slot for each in tagged.shapes}) == len(composition.shapes)


@given(compositions())
def test_replace_by_kind_leaves_the_other_shapes_alone(composition):
    kind = composition.shapes[0].kind.name
    changed = replace(composition, ReplaceSettings(kind=kind, shape="heart"))
    for before, after in zip(geometry_of(composition), geometry_of(changed), strict=True):
        assert after[0] == "heart" if before[0] == kind else after == before


@settings(max_examples=15)
@given(compositions().filter(lambda each: each.backdrop is None))
def test_an_outline_lies_under_all_of_the_art(tmp_path_factory, composition):
    save(composition, path := tmp_path_factory.mktemp("outline") / "art.svg")
    list(outline_files([path], path, 1))
    for shape in (border := root_of(path)).xpath("//*[@data-slot][not(@data-role='outline')]"):
        shape.getparent().remove(shape)
    assert np.abs(np.asarray(render(path), int) - np.asarray(render(border)))[..., 3].max() < 16


@settings(max_examples=10)
@given(compositions(), st.integers(1, 4))
def test_abstract_keeps_to_its_budget_and_its_frame(composition, budget):
    found = abstract(render(composition), Settings(shapes=budget, effort="preview", time_limit=600))
    assert len(found.shapes) <= budget
    assert (found.width, found.height) == (composition.width, composition.height)
