import subprocess
import sys

import pytest

from bauform import InterpolateSettings, ReplaceSettings, Settings, abstract, interpolate, replace
from bauform.network.model import FACES
from support.drawing import error, picture
from support.faces import face, with_role

EYES = ("dots", "wink", "two colors")


def predicted(eyes, **options):
    return abstract(picture(face(eyes)), Settings(method="network", time_limit=600, **options))


@pytest.mark.parametrize(("effort", "most"), [("preview", 0.03), ("normal", 0.001)])
def test_faces_are_drawn_with_their_eyes_in_the_same_slots(effort, most):
    results = [predicted(each, effort=effort) for each in EYES]
    assert all(error(picture(face(eyes)), each) < most for eyes, each in zip(EYES, results, strict=True))
    assert len({each.set_name for each in results}) == 1
    assert set.intersection(*({shape.tags.slot for shape in with_role(each, "eye")} for each in results))


def test_a_budget_holds_and_results_can_be_edited():
    assert len(predicted("dots", effort="preview", shapes=2).shapes) == 2
    first, second = predicted("dots"), predicted("wink")
    eye = with_role(first, "eye")[0]
    swapped = replace(first, ReplaceSettings(slot=eye.tags.slot, shape="rectangle", keep_pose=True))
    assert [each.kind.name for each in swapped.shapes if each.tags.slot == eye.tags.slot] == ["rectangle"]
    middle = interpolate([first, second], InterpolateSettings(at=0.5))[0]
    assert {each.tags.slot for each in middle.shapes} >= {each.tags.slot for each in first.shapes}


def test_the_model_is_small_and_needs_no_torch():
    script = """import sys, bauform; from PIL import Image
bauform.abstract(Image.new("RGB", (1, 1)), bauform.Settings(method="network", effort="preview"))
sys.exit("torch" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
    assert FACES.stat().st_size < 10**7
