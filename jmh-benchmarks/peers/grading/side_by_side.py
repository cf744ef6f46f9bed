"""Times grading from file to result in OctGrader and in the Python routes, on the same two cores, and compares outputs.

Run it from a built clone. It writes 3.5 GB under jmh-benchmarks/target/routes, and exits with 1 if outputs differ.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from convert import convert

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
WORK = ROOT / "jmh-benchmarks/target/routes"
JAVA_ROUTES = "default", "fast", "float"

# The warm-up file, which every reader decodes to the same pixels, and then the timed files.
WORKLOADS = {
    "embedded": ["diseased-49.vol", "healthy-49.e2e", "diseased-49.e2e"],
    "stager": ["drawn-19.fda", "drawn-128.fda"],
    "ensemble": ["diseased-1.vol", "diseased-3.vol"],
}

# PyTorch's probabilities must be this close to those of our float graphs.
TOLERANCE = 0.01


def java(main, *arguments):
    class_path = ROOT / "jmh-benchmarks/target/benchmarks.jar"
    return ["java", "-cp", class_path, f"org.octgrader.benchmarks.routes.{main}", *arguments]


def route(name, workload, seconds, files):
    arguments = str(seconds), *(WORK / file for file in files)
    if name in JAVA_ROUTES:
        return java("JavaRoute", name, WORK / workload, *arguments)
    return [sys.executable, HERE / "route.py", name, WORK / f"{workload}-python", *arguments]


def output(command):
    """Returns the last line, because the readers print remarks of their own."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip().rpartition("\n")[2]


def probabilities(run):
    return np.append(run["probabilities"], [run["findings"][name] for name in sorted(run["findings"])])


def compare(workload, names, seconds):
    """Prints a line for each route and file, and returns whether PyTorch gave our answers."""
    files = WORKLOADS[workload]
    reference = probabilities(json.loads(output(route("float", workload, 0, files[:1])))[0])
    print(f"{workload}: {np.mean(abs(reference - 0.5) < 0.49):.0%} of the compared probabilities are unsaturated")
    agrees, ours = True, None
    for name in ["default", *names]:
        warm_up, *runs = json.loads(output(route(name, workload, seconds, files)))
        ours = ours or runs
        miss = abs(probabilities(warm_up) - reference)
        agrees &= name != "pytorch" or miss.max() <= TOLERANCE
        print(f"  {name}: differs from our float graphs by {miss.mean():.5f} on average, {miss.max():.5f} at most")
        for file, run, our_run in zip(files[1:], runs, ours):
            times = run["milliseconds"]
            ratio = statistics.median(times) / statistics.median(our_run["milliseconds"])
            print(
                f"    {file}: {statistics.median(times):.0f} ms ({min(times):.0f} to {max(times):.0f} in {len(times)}),"
                f" {ratio:.2f} times our default; differs from it by"
                f" {abs(probabilities(run) - probabilities(our_run)).mean():.4f} on average",
                flush=True,
            )
    return agrees


def cold_start():
    file = WORK / "diseased-1.vol"
    commands = {
        "an application": java("FirstResult", file),
        "./oct grade": [ROOT / "oct", "grade", file],
        "pytorch": route("pytorch", "embedded", 0, [file]),
        "openvino": route("openvino", "embedded", 0, [file]),
    }
    seconds = {name: [] for name in commands}
    for _ in range(6):
        for name, command in commands.items():
            start = time.perf_counter()
            output(command)
            seconds[name].append(time.perf_counter() - start)
    print("cold start, median of five after one that fills the page cache:")
    for name, times in seconds.items():
        print(f"  {name}: {statistics.median(times[1:]):.2f} s")


def suits_paper_size(name):
    """Seeded members have no spread for fast mode, and emulated bf16 would take many minutes."""
    return name != "fast" and (name != "bf16" or "bf16" in Path("/proc/cpuinfo").read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", help="the Kermany label table, for real B-scans")
    parser.add_argument("--workloads", nargs="*", default=[*WORKLOADS, "cold"])
    parser.add_argument("--routes", nargs="*", default=["fast", "pytorch", "tuned", "bf16", "openvino"])
    parser.add_argument("--seconds", type=float, default=6, help="how long each file is graded again and again")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])

    if not (WORK / "ensemble-python/bundle.json").exists():
        output(java("Workloads", WORK, options.labels))
        for workload in WORKLOADS:
            convert(WORK / workload, WORK / f"{workload}-python")
    agrees = True
    for workload in options.workloads:
        if workload == "cold":
            cold_start()
        else:
            names = [name for name in options.routes if workload == "embedded" or suits_paper_size(name)]
            agrees &= compare(workload, names, options.seconds)
    sys.exit(0 if agrees else "PyTorch's outputs differ from ours")


if __name__ == "__main__":
    main()
