"""Differentiable renderers. Each draws polygons, in pixels, over a ground.

All take corners (pictures, layers, corners, 2), colors (pictures, layers, 3), opacities (pictures, layers), grounds
(pictures, 4) and the side, and give premultiplied RGBA (pictures, 4, side, side).
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from bauform.errors import BauformError
from bauform.network.slots import TEMPLATES
from bauform.raster.soft import draw_stacks, edges_around, stack_gradients
from bauform.shapes.curves import flatten
from bauform.training.architecture import Slots

Renderer = Callable[[Tensor, Tensor, Tensor, Tensor, int], Tensor]
_STEPS, _HOVER = 9, 1e-3


@cache
def _geometry(device: torch.device) -> tuple[Tensor, Tensor]:
    """The templates, and the matrix that flattens one."""
    units = np.eye(TEMPLATES[0].size, dtype=complex).reshape(-1, *TEMPLATES.shape[1:])
    flattening = np.array([flatten(each, _STEPS).real for each in units]).T
    templates = np.stack((TEMPLATES.real, TEMPLATES.imag), axis=-1)
    return torch.tensor(templates, dtype=torch.float32, device=device), torch.tensor(
        flattening, dtype=torch.float32, device=device
    )


def drawn(slots: Slots, weights: Tensor, only_best: bool, grounds: Tensor, side: int, render: Renderer) -> Tensor:
    """Every kind of every slot with its weight as its opacity, in one rasterization; or only each slot's best kind."""
    templates, flattening = _geometry(grounds.device)
    if only_best:
        weights, best = weights.max(dim=-1, keepdim=True)
        templates = templates[best]
    units = flattening @ (templates + slots.offsets[:, :, None]).flatten(-3, -2)
    corners = (units @ slots.poses[:, :, None, :2] + slots.poses[:, :, None, 2:] + 1) * (side / 2)
    colors = slots.colors.repeat_interleave(weights.shape[-1], dim=1)
    return render(corners.flatten(1, 2), colors, weights.flatten(1), grounds, side)


class _Kernels(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, corners: Tensor, inks: Tensor, opacities: Tensor, images: Tensor) -> Tensor:
        polygons, colors, shares = (each.detach().contiguous().numpy() for each in (corners, inks, opacities))
        context.scene, context.grounds = (edges := edges_around(polygons), colors, shares), images
        result = images.clone(memory_format=torch.contiguous_format)
        draw_stacks(edges, colors, shares, result.numpy())
        return result

    @staticmethod
    def backward(context: Any, *pulls: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        spent = (each.clone(memory_format=torch.contiguous_format).numpy() for each in (context.grounds, *pulls))
        corners, inks, opacities = map(torch.from_numpy, stack_gradients(*context.scene, *spent))
        return torch.view_as_real(corners).float(), inks, opacities, None


def by_kernels(corners: Tensor, colors: Tensor, opacities: Tensor, grounds: Tensor, side: int) -> Tensor:
    """The fitter's rasteriser. It runs on the CPU."""
    images = grounds[..., None, None].expand(-1, -1, side, side)
    return _Kernels.apply(corners, pad(colors, (0, 1), value=1.0), opacities, images)


def by_tensors(corners: Tensor, colors: Tensor, opacities: Tensor, grounds: Tensor, side: int) -> Tensor:
    """The same signed areas in torch's own operations, so that a step can stay on a GPU."""
    start, run = corners.flatten(0, 1), (corners.roll(-1, dims=2) - corners).flatten(0, 1)
    # Where each edge crosses the grid lines that it may reach.
    lines = torch.arange(min(int(run.detach().abs().max()), side) + 2, device=corners.device)
    first = torch.minimum(start, start + run).detach().floor().clamp(0, side)
    crossings = (
        (first[..., None] + lines - start[..., None]) / torch.where(run.abs() < 1e-6, 1e-6, run)[..., None]
    ).flatten(2)
    cuts = pad(pad(crossings.clamp(0, 1), (1, 0)), (0, 1), value=1.0).sort().values
    x, y = (start[..., None] + run[..., None] * (cuts[:, :, None, 1:] + cuts[:, :, None, :-1]) / 2).unbind(2)
    rise = -run[..., 1:] * cuts.diff() * ((y >= 0) & (y < side))
    x = x.clamp(0, side)
    cells = (y.long().clamp(0, side - 1) * (side + 2) + x.long()).flatten(1)
    areas = corners.new_zeros(len(start), side * (side + 2))
    areas = areas.scatter_add(1, cells, (rise * (1 - x.frac())).flatten(1)).scatter_add(
        1, cells + 1, (rise * x.frac()).flatten(1)
    )
    winding = areas.view(*opacities.shape, side, side + 2).cumsum(dim=-1)[..., :side]
    # The winding hovers around 0 and 1, where the slopes of abs and clamp would be a matter of rounding.
    level = winding.detach()
    slope = torch.where(level < -_HOVER, -1.0, 1.0) * (level.abs() < 1 + _HOVER)
    alphas = (level.abs().clamp(max=1) + slope * (winding - level)) * opacities[..., None, None]
    image = grounds[..., None, None]
    for alpha, ink in zip(alphas.unbind(1), pad(colors, (0, 1), value=1.0).unbind(1), strict=True):
        image = torch.lerp(image, ink[..., None, None], alpha[:, None])
    return image


def by_diffvg(corners: Tensor, colors: Tensor, opacities: Tensor, grounds: Tensor, side: int) -> Tensor:
    import pydiffvg

    images = []
    for polygons, paints in zip(corners.cpu(), torch.cat((colors, opacities[..., None]), dim=-1).cpu(), strict=True):
        shapes = [pydiffvg.Polygon(each.contiguous(), is_closed=True) for each in polygons]
        groups = [
            pydiffvg.ShapeGroup(torch.tensor([at]), each, use_even_odd_rule=False) for at, each in enumerate(paints)
        ]
        scene = pydiffvg.RenderFunction.serialize_scene(side, side, shapes, groups)
        images.append(pydiffvg.RenderFunction.apply(side, side, 2, 2, 0, None, *scene).permute(2, 0, 1))
    color, alpha = torch.stack(images).to(grounds.device).split([3, 1], dim=1)
    return torch.cat((color * alpha, alpha), dim=1) + (1 - alpha) * grounds[..., None, None]


def renderer_for(name: str, device: torch.device) -> Renderer:
    if name != "diffvg":
        return by_kernels if device.type == "cpu" else by_tensors
    try:
        import pydiffvg  # noqa: F401
    except ImportError as error:
        raise BauformError(f"The renderer diffvg cannot be used ({error}).") from error
    return by_diffvg
