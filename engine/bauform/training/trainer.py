"""The training loop, which can stop after any step and go on from there."""

import io
import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import avg_pool2d, mse_loss

from bauform.network.slots import SIDE
from bauform.settings import TrainSettings
from bauform.training.architecture import Assembler
from bauform.training.examples import Examples
from bauform.training.losses import doubt, filtered_error, kind_weights
from bauform.training.perception import Clip
from bauform.training.rendering import drawn, renderer_for
from bauform.training.revival import idleness

_RATE, _WARM_UP = 1.5e-3, 40
_ENTERING = 0.28
_SHARPENING, _HARD = 0.35, 0.55
"""The shares of the run at which kinds start to harden, and from which only the likeliest is drawn."""
_CLIP_WEIGHT, _RESTORING_WEIGHT, _OFFSET_WEIGHT = 0.002, 0.1, 1e-4
_DOUBT_WEIGHT = 0.003
_REVIVING, _IDLE_WEIGHT = (0.03, 0.7), 0.01
_CLIP_EVERY_ON_CPU = 8
_PAPER_SIDE = 128


class Losses(NamedTuple):
    pixels: float
    restoring: float
    clip: float
    """Not a number in a step that did without."""


class Trainer:
    def __init__(self, examples: Examples, settings: TrainSettings, device: torch.device, clip: Clip | None) -> None:
        torch.manual_seed(settings.seed)
        self.examples, self.settings, self._clip = examples, settings, clip
        self.network = Assembler(settings.shapes, settings.offsets).to(device)
        self.history: list[Losses] = []
        self._render = renderer_for(settings.renderer, device)
        self._clip_pictures, self._clip_every = (1, _CLIP_EVERY_ON_CPU) if device.type == "cpu" else (settings.batch, 1)
        self._optimizer = torch.optim.AdamW(
            self.network.parameters(), _RATE, (0.9, 0.98), weight_decay=0.01, fused=True
        )

    def steps(self) -> Iterator[Losses]:
        """Those that are still to do."""
        while len(self.history) < self.settings.steps:
            self.history.append(self._step(len(self.history)))
            yield self.history[-1]

    def _step(self, step: int) -> Losses:
        settings, done = self.settings, step / self.settings.steps
        # Seeded by the step, so that a resumed run goes the way of an unbroken one.
        random = np.random.default_rng([settings.seed, step])
        torch.manual_seed(int(random.integers(2**31)))
        indices = np.resize(random.permutation(len(self.examples)), settings.batch)
        # Late in the run, renders are compared at twice the size, where thin strokes count for what they are.
        side = SIDE * (2 if done > _REVIVING[1] else 1)
        targets, grounds = self.examples.batch(indices, side, random, settings.augment)
        pictures = avg_pool2d(targets, side // SIDE)
        slots, restored = self.network.train()(pictures, grounds)

        assignment = settings.assignment if done < _HARD else "unlinked"
        hardening = min(max(done - _SHARPENING, 0) / (_HARD - _SHARPENING), 1)
        # Slots enter one by one. All at once, they would share out the largest area and leave none for the details.
        entered = max(math.ceil(settings.shapes * (done - 0.02) / _ENTERING), 1) if settings.revive else settings.shapes
        present = torch.arange(settings.shapes, device=grounds.device) < entered
        weights = kind_weights(slots.logits, assignment, 8**hardening) * present[:, None]
        renders = drawn(slots, weights, assignment != "soft", grounds, side, self._render)
        # A step stands for one of the paper's epochs, whose sets fit in a batch.
        sigma = (
            settings.sigma * side / _PAPER_SIDE * (math.exp(-step / settings.annealing) if settings.annealing else 1)
        )
        error = filtered_error(renders, targets, sigma, int(settings.kernel * side / 2))
        restoring = mse_loss(restored, pictures - 0.5)
        loss = error + _RESTORING_WEIGHT * restoring + _OFFSET_WEIGHT * slots.offsets.square().mean()
        if settings.revive and _REVIVING[0] < done < _REVIVING[1] and step % 2:
            loss = loss + _IDLE_WEIGHT * idleness(slots, present, pictures, grounds, self._render)
        if settings.assignment != "unlinked":
            loss = loss + _DOUBT_WEIGHT * hardening * doubt(slots.logits)
        distance = torch.tensor(math.nan)
        if self._clip and step % self._clip_every == 0:
            distance = self._clip.geometric_distance(renders[: self._clip_pictures], targets[: self._clip_pictures])
            loss = loss + _CLIP_WEIGHT * distance

        self.network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 0.05, foreach=True)
        self._optimizer.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARM_UP, 1, 1.6 * (1 - done))
        self._optimizer.step()
        plain = filtered_error(renders.detach(), targets, 0, 0)
        return Losses(plain.item(), restoring.item(), distance.item())

    def checkpoint(self) -> bytes:
        state = {
            "settings": asdict(self.settings),
            "pictures": len(self.examples),
            "network": self.network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "history": [list(each) for each in self.history],
        }
        torch.save(state, buffer := io.BytesIO())
        return buffer.getvalue()

    def resume(self, state: dict[str, Any]) -> None:
        self.network.load_state_dict(state["network"])
        self._optimizer.load_state_dict(state["optimizer"])
        self.history = [Losses(*each) for each in state["history"]]
