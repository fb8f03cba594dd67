"""Random shapes and compositions in a frame of 64 by 64."""

from dataclasses import replace

from hypothesis import strategies as st

from bauform import Color, Composition, Shape
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import PRIMITIVES
from bauform.shapes.shape import Tags

SIDE = 64


def between(low, high):
    return st.integers(0, 1000).map(lambda step: low + (high - low) * step / 1000)


colors = st.tuples(*[st.integers(0, 255).map(lambda level: level / 255)] * 3).map(lambda channels: Color(*channels))


@st.composite
def poses(draw):
    size = draw(between(6, 20))
    stretch, shear = draw(st.just(1.0) | between(0.5, 1.6)), draw(st.just(0.0) | between(-0.5, 0.5))
    angle = draw(st.just(0.0) | between(-3.2, 3.2))
    return Pose(draw(between(16, 48)), draw(between(16, 48)), angle, size, size * stretch, shear)


@st.composite
def shapes(draw, kinds=PRIMITIVES):
    kind = draw(st.sampled_from(kinds))
    values = tuple(draw(between(min(each.starts), min(max(each.starts), each.high))) for each in kind.parameters)
    if kind.name == "arc":
        # Beyond this its ends would overlap.
        values = (min(values[0], 4.0), values[1])
    return Shape(kind, draw(poses()), values, draw(colors))


@st.composite
def compositions(draw, most=4):
    drawn = draw(st.lists(shapes(), min_size=1, max_size=most))
    tagged = tuple(replace(shape, tags=Tags(slot)) for slot, shape in enumerate(drawn))
    return Composition(SIDE, SIDE, tagged, draw(st.none() | colors))
