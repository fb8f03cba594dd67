from dataclasses import replace

import pytest

from bauform import Color, Settings, abstract, refine, variants
from bauform.shapes.pose import Affine
from support.drawing import art, error


@pytest.fixture(scope="module")
def fox():
    return abstract(art("fox"), Settings(time_limit=600))


def test_refine_undoes_nudges_and_keeps_the_construction(fox):
    nudged = replace(
        fox, shapes=tuple(each.transformed(Affine(origin=2 + 1j + 1j**at)) for at, each in enumerate(fox.shapes))
    )
    refined = refine(nudged, art("fox"), time_limit=600)
    assert [(each.kind, each.tags) for each in refined.shapes] == [(each.kind, each.tags) for each in fox.shapes]
    assert error(art("fox"), refined) < error(art("fox"), nudged) / 50


def test_refine_keeps_a_chosen_color_unless_asked(fox):
    at = max(range(len(fox.shapes)), key=lambda index: fox.shapes[index].pose.scale_x)
    green = replace(fox.shapes[at], paint=Color(0, 0.6, 0.3))
    edited = replace(fox, shapes=(*fox.shapes[:at], green, *fox.shapes[at + 1 :]))
    kept = refine(edited, art("fox"), time_limit=600).shapes[at]
    assert kept.paint == green.paint
    assert kept.pose == pytest.approx(green.pose, abs=0.3)
    assert refine(edited, art("fox"), recolor=True, time_limit=600).shapes[at].paint == fox.shapes[at].paint


def test_variants_cover_each_count_in_each_style():
    results = variants(art("owl"), Settings(effort="preview", time_limit=600), (2, 6), ("regular", "free"))
    assert [(used.style, len(each.shapes)) for used, each in results] == [
        *(("regular", 2), ("regular", 6), ("free", 2), ("free", 6))
    ]
