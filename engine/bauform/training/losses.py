"""How a slot's kinds are mixed, and how a render is compared with its picture."""

import torch
from torch import Tensor
from torch.nn.functional import gumbel_softmax, one_hot

from bauform.settings import Assignment


def kind_weights(logits: Tensor, assignment: Assignment, sharpness: float) -> Tensor:
    """The opacity of each kind. Only `soft` draws more than one kind of a slot."""
    probabilities = torch.softmax(sharpness * logits, dim=-1)
    best = one_hot(logits.argmax(dim=-1), logits.shape[-1]).to(logits.dtype)
    if assignment == "gumbel":
        return gumbel_softmax(sharpness * logits, hard=True)
    if assignment == "hard":
        return best + probabilities - probabilities.detach()
    return probabilities if assignment == "soft" else best


def doubt(logits: Tensor) -> Tensor:
    """Without this loss, slots tie their kinds to be translucent, and flicker between them once only one is drawn."""
    return -torch.log_softmax(logits, dim=-1).amax(dim=-1).mean()


def filtered_error(renders: Tensor, pictures: Tensor, sigma: float, reach: int) -> Tensor:
    """The mean squared error after a Gaussian filter that is cut off `reach` pixels from its middle.

    A blurred edge pulls at an outline from farther away.
    """
    misses = renders - pictures
    if sigma > 0.1:
        places = torch.arange(misses.shape[-1], device=misses.device)
        gaps = (places[:, None] - places).abs()
        blur = torch.exp(-0.5 * (gaps / sigma).square().clamp(max=60)) * (gaps <= reach)
        blur = blur / blur.sum(dim=1, keepdim=True)
        misses = blur @ misses @ blur.T
    return errors_of(misses).mean()


def errors_of(misses: Tensor) -> Tensor:
    """For each picture, the mean of its errors over white and over black, as results are scored."""
    color, alpha = misses.split([3, 1], dim=-3)
    return (color - alpha / 2).square().mean(dim=(-3, -2, -1)) + alpha.square().mean(dim=(-3, -2, -1)) / 4
