"""How Java is started, and how both sides are timed."""

import statistics
import subprocess
import time

RUNS = 15
WARM_UP_SECONDS = 2


def java(class_path, main, *arguments, options=()):
    command = ["java", *options, "-cp", class_path, f"org.octgrader.io.testing.{main}", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def java_median_ms(class_path, path):
    return float(java(class_path, "ReadTimer", path, WARM_UP_SECONDS, RUNS))


def median_ms(read, path):
    times = []
    for _ in range(1 + RUNS):
        start = time.perf_counter()
        read(path)
        times.append(1000 * (time.perf_counter() - start))
        if len(times) > 3 and times[-1] > 500:
            break
    return statistics.median(times[1:])
