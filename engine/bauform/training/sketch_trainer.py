"""Trains the default recogniser's network."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.nn.functional import cross_entropy, one_hot

from bauform.recognition.lines import TRAIL, Lines, trail_of
from bauform.training.devices import best_device, is_quick_in_bfloat
from bauform.training.exporting import in_bytes, traced
from bauform.training.sketch_network import Namer, Reader, direction_maps, in_square
from bauform.training.sketch_variation import jolted, varied

_RATE, _DECAY, _SMOOTHING, _MIXING, _UNORDERED = 3e-3, 0.1, 0.1, 0.1, 0.4
_SHARPNESS = 1.0
_BALANCE = 0.85


def trained_reader(
    sketches: Sequence[Lines], classes: Sequence[int], steps: int, batch: int, seed: int, on_step: Callable[[int], None]
) -> Reader:
    torch.manual_seed(seed)
    random, device = np.random.default_rng(seed), best_device()
    trails = zip(*map(trail_of, sketches), strict=True)
    all_points, all_down = (torch.from_numpy(np.array(each)).to(device) for each in trails)
    truths = torch.tensor(classes, device=device)
    counts = truths.bincount().float()
    chances = counts[truths] ** -_BALANCE
    # Large classes are drawn a little more often, for their variety. This takes that bias out of the logits again.
    prior = (1 - _BALANCE) * counts.log()
    namer = Namer(len(counts)).to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    groups = [
        {"params": [each for each in namer.parameters() if (each.ndim > 1) == decays], "weight_decay": _DECAY * decays}
        for decays in (True, False)
    ]
    optimizer = torch.optim.AdamW(groups, _RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.04 * steps), (1 + math.cos(math.pi * step / steps)) / 2)
    )
    for step in range(steps):
        chosen = torch.multinomial(chances, batch, replacement=True)
        points, is_down = varied(all_points[chosen], all_down[chosen])
        ordered = (torch.rand(batch, device=device) > _UNORDERED).float()
        maps = direction_maps(jolted(in_square(points, is_down)), is_down, ordered)
        targets, share = one_hot(truths[chosen], len(counts)).float(), float(random.beta(_MIXING, _MIXING))
        maps, targets = (torch.lerp(each, each.roll(1, 0), share) for each in (maps, targets))
        with torch.autocast(device.type, torch.bfloat16, enabled=is_quick_in_bfloat(maps)):
            logits = namer(maps.contiguous(memory_format=torch.channels_last))[0]
        optimizer.zero_grad()
        cross_entropy(logits.float() + prior, targets, label_smoothing=_SMOOTHING).backward()
        optimizer.step()
        schedule.step()
        on_step(step + 1)
    return Reader(namer, _SHARPNESS).eval()


def exported_reader(reader: Reader) -> bytes:
    example = {"points": torch.rand(1, TRAIL, 2), "is_down": torch.ones(1, TRAIL - 1)}
    return in_bytes(traced(reader, example, ("probabilities", "traits")))
