"""Runs a converted graph in eager PyTorch, on two threads, with the calls that torchvision's modules make."""

import torch
from torch.nn import functional

torch.set_num_threads(2)
torch.set_grad_enabled(False)


class Network:
    """As trained, a convolution is followed by batch normalisation. Tuning folds that in, and puts channels last."""

    def __init__(self, path, tuned, dtype):
        self.inputs, self.steps, self.outputs, constants = torch.load(path.with_suffix(".pt"))
        self.tuned, self.dtype = tuned, dtype
        self.constants = {name: self.prepared(value) for name, value in constants.items()}
        self.last_use = {name: step for step in self.steps for name in step[1]}

    def prepared(self, tensor):
        if self.tuned and tensor.dim() == 4:
            tensor = tensor.to(memory_format=torch.channels_last)
        return tensor.to(self.dtype) if tensor.is_floating_point() else tensor

    def __call__(self, *arrays):
        values = self.constants | {name: self.prepared(torch.from_numpy(a)) for name, a in zip(self.inputs, arrays)}
        for step in self.steps:
            operator, inputs, output, attributes = step
            operation = self.convolve if operator == "Conv" else OPERATIONS[operator]
            values[output] = operation(*(values[name] for name in inputs), **attributes)
            for name in inputs:
                if self.last_use[name] is step:
                    del values[name]
        return [values[name].float().numpy() for name in self.outputs]

    def convolve(self, x, weight, bias, pads, kernel_shape=None, strides=1, dilations=1):
        convolution = functional.conv1d if weight.dim() == 3 else functional.conv2d
        # Only the layers that were trained with normalisation state their kernel's shape.
        folded = self.tuned or kernel_shape is None
        x = convolution(x, weight, bias if folded else None, strides, pads[: len(pads) // 2], dilations)
        if folded:
            return x
        return functional.batch_norm(x, torch.zeros_like(bias), torch.ones_like(bias), None, bias, eps=1e-12)


OPERATIONS = {
    "Add": torch.add,
    "Concat": lambda *parts, axis: torch.cat(parts, axis),
    "Gather": lambda x, indices, axis: x.index_select(axis, indices),
    "Gemm": lambda x, weight, bias, transB: functional.linear(x, weight, bias),
    "Identity": lambda x: x,
    "MatMul": torch.matmul,
    "MaxPool": lambda x, kernel_shape, strides, pads: functional.max_pool2d(x, kernel_shape, strides, pads[:2]),
    "Mul": torch.mul,
    "ReduceMax": lambda x, axes, keepdims=1: x.amax(axes, bool(keepdims)),
    "ReduceMean": lambda x, axes, keepdims=1: x.mean(axes, bool(keepdims)),
    "Relu": torch.relu_,
    "Sigmoid": torch.sigmoid,
    "Squeeze": lambda x, axes: x.squeeze(int(axes[0])),
    "TopK": lambda x, count: x.topk(int(count[0])).values,
    "Transpose": lambda x, perm: x.permute(perm),
}
