"""Runs a converted int8 graph in OpenVINO, with a single-threaded stream for each of two callers."""

import sys
import threading

# Without its package, OpenVINO's telemetry is a stub.
sys.modules["openvino_telemetry"] = None

import openvino

CORE = openvino.Core()
TWO_STREAMS = {"NUM_STREAMS": 2, "INFERENCE_NUM_THREADS": 2, "ENABLE_HYPER_THREADING": True, "ENABLE_CPU_PINNING": False}


class Network:
    def __init__(self, path):
        self.model = CORE.compile_model(path.with_suffix(".xml"), "CPU", TWO_STREAMS)
        self.local = threading.local()

    def __call__(self, *arrays):
        if not hasattr(self.local, "request"):
            self.local.request = self.model.create_infer_request()
        return list(self.local.request.infer(arrays, share_inputs=True).values())
