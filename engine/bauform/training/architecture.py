"""The network: an auto-encoder's tokens feed a transformer with one query for each slot."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import grid_sample

from bauform.network.slots import KINDS, SIDE, TEMPLATES
from bauform.training.devices import is_quick_in_bfloat
from bauform.training.examples import pixel_centers

WIDTH, DEPTH, HEADS = 128, 3, 4
_LOW_SIDE, _HIGH_SIDE = SIDE // 8, SIDE // 16
_GLIMPSE = 8
_LARGEST, _MOST_SHEAR, _MOST_OFFSET = 1.6, 0.9, 0.7


class Slots(NamedTuple):
    """Each is (pictures, slots, ...), as in `Prediction`."""

    logits: Tensor
    poses: Tensor
    colors: Tensor
    offsets: Tensor


def _halving(inputs: int, outputs: int, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, 2, 1), nn.BatchNorm2d(outputs), nn.ReLU())


class _Attention(nn.Module):
    """In plain products: for so few tokens, torch's fused attention is several times slower on a CPU."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.query, self.key, self.value, self.out = (nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(4))

    def forward(self, state: Tensor, source: Tensor | None = None) -> Tensor:
        own = self.norm(state)
        source = own if source is None else source
        query, key, value = (
            each.unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for each in (self.query(own), self.key(source), self.value(source))
        )
        shares = torch.softmax((query * (WIDTH / HEADS) ** -0.5) @ key.transpose(2, 3), dim=-1)
        return state + self.out((shares @ value).transpose(1, 2).flatten(2))


class _Layer(nn.Module):
    def __init__(self, reads: bool) -> None:
        super().__init__()
        self.among, self.reading = _Attention(), _Attention() if reads else None
        self.each = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, state: Tensor, tokens: Tensor | None = None) -> Tensor:
        state = self.among(state)
        state = self.reading(state, tokens) if self.reading else state
        return state + self.each(state)


class Assembler(nn.Module):
    def __init__(self, slots: int, has_offsets: bool) -> None:
        super().__init__()
        self.has_offsets = has_offsets
        self.low = nn.Sequential(_halving(8, 32, 4), _halving(32, 64), _halving(64, WIDTH))
        self.high = _halving(WIDTH, WIDTH)
        self.restore = nn.Sequential(
            nn.ConvTranspose2d(WIDTH, 64, 2, 2), nn.ReLU(), nn.Conv2d(64, 4 * 64, 1), nn.PixelShuffle(8)
        )
        self.positions = nn.Parameter(0.5 * torch.randn(_LOW_SIDE**2 + _HIGH_SIDE**2, WIDTH))
        self.queries = nn.Parameter(torch.randn(slots, WIDTH))
        self.encoder = nn.ModuleList(_Layer(reads=False) for _ in range(DEPTH))
        self.decoder = nn.ModuleList(_Layer(reads=True) for _ in range(DEPTH))
        self.encoded, self.decoded = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.glimpse = nn.Sequential(nn.Linear(5 * _GLIMPSE**2, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.kind, self.pose, self.offsets, self.color = map(_head, (len(KINDS), 7, 2 * TEMPLATES[0].size, 3))
        self.start = nn.Parameter(_spread_out(slots))

    def forward(self, picture: Tensor, ground: Tensor) -> tuple[Slots, Tensor]:
        """Also the auto-encoder's reconstruction."""
        quickly = torch.autocast(
            picture.device.type, torch.bfloat16, enabled=self.training and is_quick_in_bfloat(picture)
        )
        with quickly:
            both = torch.cat((2 * picture - 1, 2 * (picture - ground[..., None, None])), dim=1)
            low = self.low(both.contiguous(memory_format=torch.channels_last))
            high = self.high(low)
            tokens = torch.cat((low.flatten(2), high.flatten(2)), dim=2).transpose(1, 2)
            tokens = (tokens + self.positions.to(tokens.dtype)).contiguous()
            for layer in self.encoder:
                tokens = layer(tokens)
            tokens, restored = self.encoded(tokens), self.restore(high)
        state, numbers = self.queries.expand(len(picture), -1, -1), self.start.expand(len(picture), -1, -1)
        for layer in self.decoder:
            state = state + self.glimpse(_glimpses(picture, numbers.detach()))
            with quickly:
                state = layer(state, tokens)
            numbers = numbers + self.pose(self.decoded(state)) / 2
        state = self.decoded(state + self.glimpse(_glimpses(picture, numbers.detach())))
        offsets = _MOST_OFFSET * torch.tanh(self.offsets(state)).unflatten(-1, (*TEMPLATES.shape[1:], 2))
        colors = 1.1 * torch.sigmoid(2 * self.color(state)) - 0.05
        return Slots(self.kind(state), _poses(numbers), colors, offsets * float(self.has_offsets)), restored.float()


def _glimpses(picture: Tensor, numbers: Tensor) -> Tensor:
    """What lies around each slot as it now is. With this, learning to line up with an edge takes few steps."""
    reach = 0.14 + 1.2 * _LARGEST * torch.sigmoid(numbers[..., 1:3]).mean(dim=-1, keepdim=True)
    places = numbers[..., None, 3:5] + reach[..., None] * pixel_centers(_GLIMPSE, picture.device)
    seen = grid_sample(picture, places, padding_mode="border", align_corners=False).transpose(1, 2)
    unusual = (seen - seen.mean(dim=-1, keepdim=True)).abs().sum(dim=2)
    return torch.cat((2 * seen.flatten(2) - 1, 2 * unusual), dim=-1)


def _head(outputs: int) -> nn.Sequential:
    last = nn.Linear(WIDTH, outputs)
    with torch.no_grad():
        last.weight.mul_(0.05)
        last.bias.zero_()
    return nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), last)


def _spread_out(slots: int) -> Tensor:
    """The lowest slot starts large and in the middle; the others, smaller and smaller, around it."""
    rank = torch.arange(slots) / max(slots - 1, 1)
    turn, reach = 2.4 * torch.arange(slots), 0.62 * (1 - rank / 2) * (rank > 0)
    size = torch.logit((0.16 + 0.5 * torch.exp(-7 * rank)) * min((10 / slots) ** 0.3, 1) / _LARGEST)
    return torch.stack((turn / 2, size, size, reach * turn.cos(), reach * turn.sin(), 0 * rank, 0 * rank), dim=1)


def _poses(numbers: Tensor) -> Tensor:
    """From a turn, two scales, two translations and two shears."""
    cos, sin = torch.cos(2 * numbers[..., 0]), torch.sin(2 * numbers[..., 0])
    wide, high = (_LARGEST * torch.sigmoid(numbers[..., 1:3]) + 1e-3).unbind(-1)
    slant, tilt = (_MOST_SHEAR * torch.tanh(numbers[..., 5:7])).unbind(-1)
    across = wide[..., None] * torch.stack((cos - sin * tilt, sin + cos * tilt), dim=-1)
    down = high[..., None] * torch.stack((cos * slant - sin, sin * slant + cos), dim=-1)
    return torch.stack((across, down, numbers[..., 3:5]), dim=-2)
