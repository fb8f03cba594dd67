"""The trained network as ONNX, which onnxruntime runs without torch."""

import copy
import io
import warnings

import torch
from torch import Tensor, nn

from bauform.network.slots import OUTPUTS, SIDE
from bauform.training.architecture import Assembler


class _Predictor(nn.Module):
    def __init__(self, network: Assembler) -> None:
        super().__init__()
        self.network = network

    def forward(self, picture: Tensor, ground: Tensor) -> tuple[Tensor, ...]:
        logits, *others = self.network(picture, ground)[0]
        return torch.softmax(logits, dim=-1), *others


def exported(network: Assembler) -> bytes:
    predictor, buffer = _Predictor(copy.deepcopy(network).cpu()).eval(), io.BytesIO()
    # The tracing exporter: the newer one writes the paths of source files into the model.
    with warnings.catch_warnings(action="ignore"):
        example = torch.zeros(1, 4, SIDE, SIDE), torch.zeros(1, 4)
        names = ["picture", "ground"]
        torch.onnx.export(predictor, example, buffer, input_names=names, output_names=OUTPUTS, dynamo=False)  # type: ignore[arg-type]
    return buffer.getvalue()
