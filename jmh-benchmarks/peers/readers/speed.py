"""Times file to pixels, OctGrader beside each Python reader: speed.py CLASS_PATH FOLDER [FILE...]"""

import statistics
import sys
import time
from pathlib import Path

from peers import FOR_DISPLAY, READERS, java

RUNS = 15
WARM_UP_SECONDS = 2


def median_ms(read, path):
    times = []
    for _ in range(1 + RUNS):
        start = time.perf_counter()
        read(path)
        times.append(1000 * (time.perf_counter() - start))
        if len(times) > 3 and times[-1] > 500:
            break
    return statistics.median(times[1:])


class_path, folder, *chosen = sys.argv[1:]
for name in chosen or READERS:
    path = Path(folder, name)
    ours = float(java(class_path, "ReadTimer", path, WARM_UP_SECONDS, RUNS))
    theirs = {peer: median_ms(read, path) for peer, read in READERS[name].items()}
    listed = ", ".join(f"{peer} {ms:.0f} ms" for peer, ms in theirs.items())
    print(f"{name}: OctGrader {ours:.0f} ms, {listed}; {min(theirs.values()) / ours:.1f} times as fast", flush=True)
    if name in FOR_DISPLAY:
        upright = median_ms(FOR_DISPLAY[name], path)
        print(f"  to upright grey levels: {upright:.0f} ms; {upright / ours:.1f} times as fast", flush=True)
