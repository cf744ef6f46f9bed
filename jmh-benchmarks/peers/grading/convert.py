"""Turns a bundle's graphs into each Python runtime's own files, once, so that no route is timed parsing ONNX."""

import json
import sys

# Without its package, OpenVINO's telemetry is a stub.
sys.modules["openvino_telemetry"] = None

import onnx
import openvino
import torch
from onnx import compose, helper, numpy_helper, utils

FOLDED = {"Cast": torch.Tensor.float, "Exp": torch.exp, "Mul": torch.mul}


def convert(bundle, folder):
    manifest = json.loads((bundle / "bundle.json").read_text())
    ensemble, stager = manifest["biomarkers"], manifest.get("stager", {})
    folder.mkdir(exist_ok=True)
    features = {}
    for kind, save in ("float_file", save_for_pytorch), ("int8_file", save_for_openvino):

        def load(graph, *outputs):
            model = onnx.load(bundle / graph.get(kind, graph["float_file"]))
            return utils.Extractor(model).extract_model([value.name for value in model.graph.input], list(outputs))

        members = [load(member, "logits") for member in ensemble["members"]]
        if "trunk" in ensemble:
            members = [joined(load(ensemble["trunk"], "shared"), members)]
        for number, member in enumerate(members):
            save(member, folder / f"ensemble-{number}", ensemble["input"])
        if "encoder" in stager:
            save(load(stager["encoder"]["graph"], "features"), folder / "encoder", stager["input"])
        for classifier in stager.get("classifiers", []):
            model = load(classifier["graph"], "logits")
            save(model, folder / classifier["finding"], None)
            features[classifier["finding"]] = model.graph.input[1].type.tensor_type.shape.dim[1].dim_value
    (folder / "bundle.json").write_text(json.dumps(manifest | {"mask_features": features}))


def joined(trunk, members):
    """Makes one graph of a trunk and its members, which spares the runtime from copying between them."""
    trunk.graph.ClearField("output")
    for number, member in enumerate(members):
        graph = compose.add_prefix(member, f"member{number}/").graph
        graph.node.insert(0, helper.make_node("Identity", ["shared"], [graph.input[0].name]))
        trunk.graph.node.extend(graph.node)
        trunk.graph.initializer.extend(graph.initializer)
        trunk.graph.output.extend(graph.output)
    return trunk


def save_for_openvino(model, path, picture):
    converted = openvino.Core().read_model(model.SerializeToString())
    if picture:
        converted.reshape([1, len(picture["mean"]), picture["height"], picture["width"]])
    openvino.save_model(converted, path.with_suffix(".xml"), compress_to_fp16=False)


def save_for_pytorch(model, path, picture):
    graph = model.graph
    constants = {value.name: torch.tensor(numpy_helper.to_array(value)) for value in graph.initializer}
    steps = []
    for node in graph.node:
        if all(name in constants for name in node.input):
            first, *rest = (constants[name] for name in node.input)
            constants[node.output[0]] = FOLDED[node.op_type](first, *rest)
        else:
            attributes = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
            steps.append((node.op_type, list(node.input), node.output[0], attributes))
    used = {name: constants[name] for step in steps for name in step[1] if name in constants}
    inputs, outputs = ([value.name for value in values] for values in (graph.input, graph.output))
    torch.save((inputs, steps, outputs, used), path.with_suffix(".pt"))
