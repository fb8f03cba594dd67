from dataclasses import replace

import numpy as np
import pytest

from bauform import Color, Gradient, Settings, Shape, abstract, to_svg
from bauform.actions.abstraction import as_picture, job_for
from bauform.fit.fitter import fit_picture
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import CIRCLE
from support.drawing import art, error, kinds, over, photograph, picture, render

STOPS = '<stop stop-color="#ffd84a"/><stop offset="1" stop-color="#f08c1e"/>'


def fitted(image, **options):
    return abstract(image, Settings(time_limit=600, **options))


def inks(composition):
    return {paint.hex for paint in (*(shape.paint for shape in composition.shapes), composition.backdrop) if paint}


@pytest.mark.parametrize("server", ["linearGradient", "radialGradient"])
def test_shading_is_one_color_or_one_gradient(server):
    image = picture(f'<{server} id="g">{STOPS}</{server}><circle cx="64" cy="64" r="54" fill="url(#g)"/>')
    (flat,) = fitted(image).shapes
    assert isinstance(flat.paint, Color)
    (shaded,) = (result := fitted(image, gradients=True)).shapes
    assert isinstance(shaded.paint, Gradient)
    assert shaded.paint.radial == (server == "radialGradient")
    assert error(image, result) < 1e-4


def test_translucent_discs_stay_three():
    places = ((48, 50, "red"), (80, 50, "blue"), (64, 80, "lime"))
    discs = "".join(f'<circle cx="{x}" cy="{y}" r="32" fill="{fill}" opacity=".5"/>' for x, y, fill in places)
    image = picture(f'<rect width="128" height="128" fill="#fff"/>{discs}')
    result = fitted(image, translucent=True)
    assert kinds(result) == ["circle"] * 3
    assert error(image, result) < 1e-4


def test_every_fill_is_from_the_palette():
    ramp = '<linearGradient id="g"><stop stop-color="red"/><stop offset=".5" stop-color="yellow"/>'
    ramp += '<stop offset="1" stop-color="blue"/></linearGradient>'
    image = picture(f'{ramp}<rect width="128" height="128" fill="url(#g)"/>')
    assert inks(fitted(image, palette="red,yellow,blue")) == {"#ff0000", "#ffff00", "#0000ff"}
    assert inks(fitted(photograph(), palette="black,white", shapes=20)) == {"#000000", "#ffffff"}


def test_a_number_of_inks():
    assert len(inks(fitted(art("owl"), palette="3", effort="preview"))) == 3


def test_a_photo_gets_better_with_more_shapes():
    results = [fitted(photograph(), shapes=count) for count in (12, 150)]
    assert [len(each.shapes) for each in results] == [12, pytest.approx(145, abs=5)]
    few, many = (error(photograph(), each) for each in results)
    assert many < min(few / 3, 1e-3)


def test_a_photo_does_not_depend_on_the_number_of_cores():
    job = job_for(Settings(shapes=40))
    results = [fit_picture(as_picture(photograph()), replace(job, threads=count), 600) for count in (1, 3)]
    assert to_svg(results[0]) == to_svg(results[1])


def test_a_focus_gets_the_detail():
    def error_in_corner(*focus):
        result = abstract(photograph(), Settings(shapes=40, time_limit=600), focus)
        return np.mean((over(render(result), 1) - over(photograph(), 1))[85:135, 15:65] ** 2)

    assert error_in_corner(Shape(CIRCLE, Pose(40, 110, 0, 32, 32))) < 0.7 * error_in_corner()
