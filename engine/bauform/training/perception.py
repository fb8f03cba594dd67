"""How alike two pictures look to CLIP."""

import logging

import open_clip
import torch
from torch import Tensor
from torch.nn.functional import interpolate, mse_loss, normalize

from bauform.errors import BauformError

MODEL, WEIGHTS = "ViT-B-32-quickgelu", "openai"
_LAYERS = (2, 3)
"""The third and the fourth, whose activations CLIPasso found to hold geometry."""


class Clip:
    """Takes premultiplied RGBA, which it lays over white."""

    def __init__(self, device: torch.device) -> None:
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        try:
            model = open_clip.create_model(MODEL, pretrained=WEIGHTS, device=device)
        except (OSError, RuntimeError) as error:
            raise BauformError(f"CLIP's weights could not be fetched ({str(error).splitlines()[0]}).") from error
        self._visual = model.visual.eval().requires_grad_(False)
        statistics = (open_clip.OPENAI_DATASET_MEAN, open_clip.OPENAI_DATASET_STD)
        self._mean, self._spread = torch.tensor(statistics, device=device)[..., None, None]

    def _prepared(self, pictures: Tensor) -> Tensor:
        over_white = pictures[:, :3] + 1 - pictures[:, 3:]
        return (
            interpolate(over_white, (224, 224), mode="bilinear", antialias=pictures.shape[-1] > 224) - self._mean
        ) / self._spread

    def _activations(self, pictures: Tensor) -> Tensor:
        found = self._visual.forward_intermediates(
            self._prepared(pictures), list(_LAYERS), stop_early=True, intermediates_only=True, output_fmt="NLC"
        )
        return torch.stack(found["image_intermediates"])

    def geometric_distance(self, renders: Tensor, pictures: Tensor) -> Tensor:
        with torch.no_grad():
            wanted = self._activations(pictures)
        return mse_loss(self._activations(renders), wanted)

    @torch.no_grad()
    def embeddings(self, pictures: Tensor) -> Tensor:
        return normalize(self._visual(self._prepared(pictures)), dim=-1)
