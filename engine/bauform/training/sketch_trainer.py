"""Trains the default recogniser's network."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from bauform.recognition.lines import TRAIL, Lines, trail_of
from bauform.training.devices import best_device, is_quick_in_bfloat
from bauform.training.exporting import in_bytes, traced
from bauform.training.muon import Muon
from bauform.training.sketch_network import Namer, Reader, direction_maps, in_square
from bauform.training.sketch_variation import jolted, partly_erased, spliced, varied

_KERNEL_RATE, _KERNEL_DECAY, _RATE, _DECAY, _WARM_UP = 0.025, 0.1, 3e-3, 0.2, 0.03
_SMOOTHING, _MIXING, _SPLICED, _UNORDERED = 0.08, 0.15, 0.4, 0.4
_SHARPNESS = 1.1
_BALANCE = 0.9


class _Drawings:
    def __init__(self, sketches: Sequence[Lines], classes: Sequence[int], device: torch.device) -> None:
        order = np.argsort(classes, kind="stable")
        trails = zip(*(trail_of(sketches[at]) for at in order), strict=True)
        self._points, self._is_down = (torch.from_numpy(np.array(each)).to(device) for each in trails)
        self._truths = torch.tensor(np.array(classes)[order], device=device)
        self.counts = self._truths.bincount()
        self._chances = self.counts[self._truths] ** -_BALANCE

    def batch(self, size: int, mixed: float) -> tuple[Tensor, Tensor]:
        """Maps, and their shares of each class. Each has a share `mixed` of its neighbor."""
        chosen = torch.multinomial(self._chances, size, replacement=True)
        truths, count = self._truths[chosen], math.ceil(_SPLICED * size)
        luck = torch.rand(size + count, device=truths.device)
        kin = self.counts.cumsum(0)[truths[:count]] - 1 - (luck[size:] * self.counts[truths[:count]]).long()
        both, ordered = torch.cat((chosen, kin)), (luck[:size] > _UNORDERED).float()
        points, is_down = varied(self._points[both], self._is_down[both])
        maps = direction_maps(jolted(in_square(points, is_down)), is_down, torch.cat((ordered, ordered[:count])))
        # Halves of two drawings of one thing make a new drawing of it.
        maps = partly_erased(torch.cat((spliced(maps[:count], maps[size:]), maps[count:size])))
        targets = one_hot(truths, len(self.counts)).float()
        return maps.lerp(maps.roll(1, 0), mixed), targets.lerp(targets.roll(1, 0), mixed)


def trained_reader(
    sketches: Sequence[Lines], classes: Sequence[int], steps: int, batch: int, seed: int, on_step: Callable[[int], None]
) -> Reader:
    torch.manual_seed(seed)
    random, device = np.random.default_rng(seed), best_device()
    drawings = _Drawings(sketches, classes, device)
    # Large classes are drawn a little more often, for their variety. This takes that bias out of the logits again.
    prior = (1 - _BALANCE) * drawings.counts.log()
    namer = Namer(len(prior)).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    kernels, tables, scales = ([each for each in namer.parameters() if each.ndim == axes] for axes in (4, 2, 1))
    muon = Muon(kernels, _KERNEL_DECAY)
    adam = torch.optim.AdamW(tables, weight_decay=_DECAY)
    adam.add_param_group({"params": scales, "weight_decay": 0})
    for step in range(steps):
        maps, targets = drawings.batch(batch, float(random.beta(_MIXING, _MIXING)))
        with torch.autocast(device.type, torch.bfloat16, enabled=is_quick_in_bfloat(maps)):
            logits = namer(maps.contiguous(memory_format=torch.channels_last))[0]
        namer.zero_grad()
        cross_entropy(logits.float() + prior, targets, label_smoothing=_SMOOTHING).backward()
        pace = min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
        for group in adam.param_groups:
            group["lr"] = _RATE * pace
        adam.step()
        muon.step(_KERNEL_RATE * pace)
        on_step(step + 1)
    return Reader(namer, _SHARPNESS).eval()


def exported_reader(reader: Reader) -> bytes:
    example = {"points": torch.rand(1, TRAIL, 2), "is_down": torch.ones(1, TRAIL - 1)}
    return in_bytes(traced(reader, example, ("probabilities", "traits")))
