"""The default recogniser's network: maps of the pen's directions, summed from the vectors, feed a residual CNN."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, linear, normalize, pad, silu

_SIDE, _ORIENTATIONS, _IN_ORDER = 32, 6, 4
_WIDTHS, _BLOCKS = (48, 96, 192), (1, 1, 1)
_SPREAD, _STRETCH, _FILLED = 0.9, 0.4, 0.9
_SKIPPING, _DROPOUT = 0.05, 0.2
_TRAITS, _COSINE_SCALE, _SHRUNK = 768, 15.0, 0.93


def in_square(points: Tensor, is_down: Tensor) -> Tensor:
    """Within -1 and 1. The short side is stretched a little, so that a flat sketch keeps its details."""
    lifted = 1e3 * (1 - torch.maximum(pad(is_down, (0, 1)), pad(is_down, (1, 0))))[..., None]
    low, high = (points + lifted).amin(dim=1, keepdim=True), (points - lifted).amax(dim=1, keepdim=True)
    longest = (high - low).amax(dim=2, keepdim=True).clamp(min=1e-3)
    stretch = ((high - low) / longest).clamp(min=0.1) ** -_STRETCH
    return (points - (low + high) / 2) * (2 * _FILLED * stretch / longest)


def direction_maps(points: Tensor, is_down: Tensor, ordered: Tensor) -> Tensor:
    """Length by orientation, and stroke ends. Where `ordered` is 1, also which way and how late the pen passed."""
    steps, middles = (points[:, 1:] - points[:, :-1]) * (_SIDE / 2), (points[:, 1:] + points[:, :-1]) / 2
    lengths = steps.square().sum(dim=-1, keepdim=True).add(1e-8).sqrt()
    angles = torch.arange(_ORIENTATIONS, device=points.device) * (math.pi / _ORIENTATIONS)
    along = ((steps / lengths) @ torch.stack((angles.cos(), angles.sin()))).square() ** 4
    starts, ends = (1 - each[..., None] for each in (pad(is_down[:, :-1], (1, 0)), pad(is_down[:, 1:], (0, 1))))
    times = torch.linspace(-1, 1, steps.shape[1], device=points.device)[:, None]
    in_order = torch.cat((steps, lengths * times, 2 * (starts - ends)), dim=-1) * ordered[:, None, None]
    values = torch.cat((lengths * along, 2 * (starts + ends), lengths, in_order), dim=-1) * is_down[..., None]
    cells = torch.arange(_SIDE, device=points.device) + 0.5
    gaps = ((middles[..., None] + 1) * (_SIDE / 2) - cells) / _SPREAD
    # The cap keeps out denormal numbers, which are slow.
    across, down = torch.exp(-0.5 * gaps.square().clamp(max=40)).unbind(2)
    maps = (values[..., None] * down[:, :, None]).flatten(2).transpose(1, 2) @ across
    # A line that is drawn over and over counts for little more than one that is drawn once.
    return torch.tanh(maps.unflatten(1, (-1, _SIDE)) / 2)


def _convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False), nn.BatchNorm2d(outputs)
    )


class _Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = nn.Sequential(_convolution(width, width), nn.SiLU(), _convolution(width, width))

    def forward(self, state: Tensor) -> Tensor:
        change = self.change(state)
        if self.training:
            change = change * ((torch.rand_like(state[:, :1, :1, :1]) > _SKIPPING) / (1 - _SKIPPING)).to(change.dtype)
        return silu(state + change)


class Namer(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for inputs, width, blocks in zip((_ORIENTATIONS + 2 + _IN_ORDER, *_WIDTHS), _WIDTHS, _BLOCKS, strict=False):
            layers += [_convolution(inputs, width, 3 if layers else 4, 2), nn.SiLU()]
            layers += [_Block(width) for _ in range(blocks)]
        self.body = nn.Sequential(*layers, _convolution(_WIDTHS[-1], _TRAITS, 1), nn.SiLU())
        self.centered = nn.Sequential(nn.BatchNorm1d(_TRAITS), nn.Dropout(_DROPOUT))
        self.prototypes = nn.Parameter(0.02 * torch.randn(classes, _TRAITS))

    def forward(self, maps: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, and the traits that they are read from."""
        traits = self.body(maps).mean(dim=(2, 3))
        # By angle alone, so that a class of twenty drawings can score as high as one of five hundred.
        return _COSINE_SCALE * linear(normalize(self.centered(traits)), normalize(self.prototypes)), traits


class Reader(nn.Module):
    """What is exported. It reads a sketch as drawn and mirrored, each with and without its order."""

    def __init__(self, namer: Namer, sharpness: float) -> None:
        super().__init__()
        self.namer, self.sharpness = namer, sharpness

    def forward(self, points: Tensor, is_down: Tensor) -> tuple[Tensor, Tensor]:
        """The probabilities; and traits, of unit length, that also tell a symbol from its mirror image."""
        points, ones = in_square(points, is_down), torch.ones_like(is_down[:, 0])
        mirrored = torch.cat((-points[..., :1], points[..., 1:]), dim=-1)
        views = torch.cat((points, mirrored, _SHRUNK * mirrored, _SHRUNK * points))
        maps = direction_maps(views, is_down.repeat(4, 1), torch.cat((ones, 0 * ones)).repeat(2))
        logits, traits = (each.unflatten(0, (4, -1)) for each in self.namer(maps))
        layout = avg_pool2d(maps[: len(points), :_ORIENTATIONS], _SIDE // 4, _SIDE // 8).flatten(1).clamp(min=0).sqrt()
        traits = torch.cat((normalize(traits[1]), normalize(layout)), dim=1)
        return torch.softmax(self.sharpness * logits.mean(dim=0), dim=1), normalize(traits)
