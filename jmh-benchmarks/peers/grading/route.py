"""One Python route from file to result, with the arguments and the JSON of JavaRoute.

route.py pytorch|tuned|bf16|openvino MODELS SECONDS WARM_UP_FILE FILE...
"""

import functools
import json
import logging
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from framing import model_input

logging.disable(logging.CRITICAL)
warnings.simplefilter("ignore")

DROPOUT_RUNS = 10
SPECTRALIS_ROW_MM = 0.00387167


def read(path):
    """Uses the faster reader of each format, and imports only that one."""
    if path.endswith(".fda"):
        from oct_converter.readers import FDA

        return FDA(path).read_oct_volume().volume[::-1]
    import eyepy

    return (eyepy.import_heyex_e2e if path.endswith(".e2e") else eyepy.import_heyex_vol)(path).data


@functools.cache
def dropout_masks(finding, features, dropout):
    """Returns the masks of seed 0, from the generator and the string hash that the Java specification fixes."""
    seed = functools.reduce(lambda hashed, letter: (31 * hashed + ord(letter) + 2**31) % 2**32 - 2**31, finding, 0)
    state, draws = seed ^ 0x5DEECE66D, []
    for _ in range(2 * DROPOUT_RUNS * features):
        state = (state * 0x5DEECE66D + 11) % 2**48
        draws.append(state / 2**48)
    return np.float32(np.reshape(draws[::2], (DROPOUT_RUNS, features)) >= dropout) / np.float32(1 - dropout)


def sigmoid(logits):
    return 1 / (1 + np.exp(-np.float64(logits)))


class Route:
    def __init__(self, name, models):
        if name == "openvino":
            from openvino_runtime import Network as load

            self.map, self.batch_pixels = ThreadPoolExecutor(2).map, 0
        else:
            import torch
            from pytorch_runtime import Network

            dtype = torch.bfloat16 if name == "bf16" else torch.float32
            load = functools.partial(Network, tuned=name != "pytorch", dtype=dtype)
            self.map, self.batch_pixels = map, 4 * 230 * 230
        manifest = json.loads((models / "bundle.json").read_text())
        self.input, self.stager = manifest["biomarkers"]["input"], manifest.get("stager", {})
        self.ensemble = [load(path) for path in sorted(models.glob("ensemble-*.pt"))]
        self.encoder = load(models / "encoder") if "encoder" in self.stager else None
        self.classifiers = {
            classifier["finding"]: load(models / classifier["finding"])
            for classifier in self.stager.get("classifiers", [])
            if classifier.get("evidence", {}).get("positive_patients", 30) >= 30
        }
        self.features = manifest["mask_features"]

    def outputs(self, networks, spec, scans):
        """Returns each network's outputs, stacked as [output, B-scan, value]."""
        size = max(1, self.batch_pixels // (spec["width"] * spec["height"]))
        batches = [scans[start : start + size] for start in range(0, len(scans), size)]

        def prepare(batch):
            return np.stack([model_input(scan, SPECTRALIS_ROW_MM, spec) for scan in batch])

        if len(networks) == 1:
            return np.concatenate(list(self.map(lambda batch: networks[0](prepare(batch)), batches)), axis=1)
        inputs = list(self.map(prepare, batches))
        return np.concatenate(
            list(self.map(lambda network: np.concatenate([network(x) for x in inputs], axis=1), networks))
        )

    def grade(self, path):
        scans = read(path)
        logits = self.outputs(self.ensemble, self.input, scans).mean(axis=0)
        latent = self.outputs([self.encoder], self.stager["input"], scans)[0] if self.encoder else logits
        volume = np.ascontiguousarray(latent.T)[None, None]

        def classify(finding):
            masks = dropout_masks(finding, self.features[finding], self.stager["dropout"])
            runs = self.classifiers[finding](volume, masks)[0]
            return finding, sigmoid(runs[:, 1] - runs[:, 0]).mean()

        findings = dict(self.map(classify, self.classifiers)) if len(scans) > 1 else {}
        return {"probabilities": sigmoid(logits).tolist(), "findings": findings}


def timed(route, path, seconds):
    milliseconds, end = [], time.perf_counter() + seconds
    while not milliseconds or time.perf_counter() < end:
        start = time.perf_counter()
        result = route.grade(path)
        milliseconds.append(1000 * (time.perf_counter() - start))
    return result | {"milliseconds": milliseconds}


if __name__ == "__main__":
    name, models, seconds, warm_up, *files = sys.argv[1:]
    route = Route(name, Path(models))
    print(json.dumps([timed(route, warm_up, 0)] + [timed(route, path, float(seconds)) for path in files]))
