import numpy as np
import pytest
import torch

from bauform.network.slots import Prediction
from bauform.training.rendering import by_diffvg, by_kernels, by_tensors, drawn
from support.drawing import render
from support.stacks import cosine, gradients_of, random_slots

GROUND = torch.tensor([[0.9, 0.8, 0.7, 1.0]])


@pytest.mark.parametrize("ground", [GROUND, 0 * GROUND])
def test_a_training_render_is_what_the_result_shows(ground):
    slots = random_slots(6, seed=1)
    weights = torch.nn.functional.one_hot(slots.logits.argmax(-1), 4).float()
    ours = drawn(slots, weights, True, ground, 64, by_kernels)[0].detach().numpy()
    result = Prediction(*(each[0].detach().numpy() for each in slots)).composition(64, 64, ground[0].numpy())
    theirs = np.asarray(render(result).convert("RGBa")).transpose(2, 0, 1) / 255
    assert np.mean((ours - theirs) ** 2) < 4e-5


@pytest.mark.parametrize("renderer", [by_kernels, by_tensors])
@pytest.mark.parametrize("inside_out", [False, True])
def test_gradients_agree_with_finite_differences(renderer, inside_out):
    slots = random_slots(4, seed=2)
    slots.poses.data[:, :, 0] *= -1 if inside_out else 1
    _, gradients, loss_of = gradients_of(slots, renderer, 48)
    for at, gradient in enumerate(gradients):
        step = 2e-3 * gradient / gradient.norm()
        with torch.no_grad():
            ahead, behind = (loss_of(slots._replace(**{slots._fields[at]: slots[at] + way * step})) for way in (1, -1))
        assert float(ahead - behind) == pytest.approx(2 * float((gradient * step).sum()), rel=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_the_renderer_for_gpus_agrees_with_the_kernels(seed):
    slots = random_slots(5, seed)
    (image, gradients, _), (other, others, _) = (gradients_of(slots, each, 40) for each in (by_kernels, by_tensors))
    assert (image - other).abs().max() < 1e-3
    assert min(map(cosine, gradients, others)) > 0.999


def test_diffvg_agrees():
    pytest.importorskip("pydiffvg", reason="needs diffvg, which has no wheel")
    slots = random_slots(5, 0)
    (image, gradients, _), (other, others, _) = (gradients_of(slots, each, 96) for each in (by_kernels, by_diffvg))
    assert (image - other).square().mean() < 2e-4
    assert min(map(cosine, gradients, others)) > 0.9
