import multiprocessing
import os

import pytest

from bauform import Settings, abstract, to_svg
from bauform.actions.abstraction import as_picture, job_for
from bauform.actions.lanes import abstracted_together
from support.drawing import render, svg

SETTINGS = Settings(shapes=2, time_limit=600)


# Windows and macOS spawn their processes.
@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods()[:2])
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_pictures_fitted_side_by_side_are_as_if_each_were_alone(monkeypatch, start):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(multiprocessing, "Pool", multiprocessing.get_context(start).Pool)
    pictures = [render(svg(f'<circle cx="64" cy="64" r="{radius}" fill="red"/>')) for radius in (20, 30, 40)]
    together = abstracted_together([(as_picture(each), job_for(SETTINGS)) for each in pictures], 600)
    assert list(map(to_svg, together)) == [to_svg(abstract(each, SETTINGS)) for each in pictures]
