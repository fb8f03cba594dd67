"""A trained network as ONNX, which onnxruntime runs without torch."""

import copy
import io
import warnings
from collections.abc import Sequence

import numpy as np
import onnx
import torch
from onnx.helper import make_node
from onnx.numpy_helper import from_array, to_array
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
    return traced(_Predictor(network), {"picture": torch.zeros(1, 4, SIDE, SIDE), "ground": torch.zeros(1, 4)}, OUTPUTS)


def traced(network: nn.Module, example: dict[str, Tensor], outputs: Sequence[str]) -> bytes:
    network, buffer = copy.deepcopy(network).cpu().eval(), io.BytesIO()
    # The tracing exporter: the newer one writes the paths of source files into the model.
    with warnings.catch_warnings(action="ignore"):
        inputs, names = tuple(example.values()), list(example)
        torch.onnx.export(network, inputs, buffer, input_names=names, output_names=outputs, dynamo=False)  # type: ignore[arg-type]
    return buffer.getvalue()


def in_bytes(network: bytes) -> bytes:
    """With one byte for each weight. onnxruntime turns them back into floats when it loads the network."""
    model = onnx.load_from_string(network)
    for weight in [each for each in model.graph.initializer if len(each.dims) > 1]:
        values, name = to_array(weight), weight.name
        scale = np.abs(values).max(axis=tuple(range(1, values.ndim)), keepdims=True).clip(min=1e-12) / 127
        weight.CopyFrom(from_array((values / scale).round().astype(np.int8), f"{name}.bytes"))
        model.graph.initializer.append(from_array(scale, f"{name}.scale"))
        model.graph.node.insert(0, make_node("Mul", [f"{name}.floats", f"{name}.scale"], [name]))
        model.graph.node.insert(0, make_node("Cast", [f"{name}.bytes"], [f"{name}.floats"], to=onnx.TensorProto.FLOAT))
    return model.SerializeToString()
