"""Where training runs."""

import torch
from torch import Tensor


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def is_quick_in_bfloat(like: Tensor) -> bool:
    return torch.cuda.is_bf16_supported() if like.is_cuda else bool(torch.cpu.get_capabilities().get("avx512_bf16"))
