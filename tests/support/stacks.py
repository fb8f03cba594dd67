"""Random slots, and the gradients that a renderer gives them."""

import torch

from bauform.training.architecture import Slots
from bauform.training.rendering import drawn


def random_slots(count, seed):
    """For one picture. Some shapes reach out of it."""
    random = torch.Generator().manual_seed(seed)

    def numbers(*shape):
        return torch.rand(1, count, *shape, generator=random)

    turn, sizes = 6.3 * numbers(), (0.5 + numbers(2, 1)) / count**0.5
    axes = torch.stack((torch.stack((turn.cos(), turn.sin()), -1), torch.stack((-turn.sin(), turn.cos()), -1)), -2)
    poses = torch.cat((axes * sizes * 0.8, 1.8 * numbers(1, 2) - 0.9), dim=-2)
    return Slots(*(each.requires_grad_() for each in (3 * numbers(4), poses, numbers(3), 0.1 * numbers(4, 3, 2))))


def gradients_of(slots, renderer, side, only_best=False):
    """The image; the gradient of a smooth loss for each of the slots' numbers; and that loss."""
    ramp = torch.linspace(0, 1, side)
    target = torch.stack([wave.expand(side, side) for wave in (ramp, ramp[:, None], 1 - ramp, 1 + 0 * ramp)])

    def image_of(slots):
        return drawn(slots, slots.logits.softmax(-1), only_best, torch.ones(1, 4), side, renderer)

    def loss_of(image):
        return (image - target).double().square().mean()

    image = image_of(slots)
    return image.detach(), torch.autograd.grad(loss_of(image), slots), lambda other: loss_of(image_of(other))


def cosine(a, b):
    return float(torch.cosine_similarity(a.flatten(), b.flatten(), dim=0, eps=1e-20))
