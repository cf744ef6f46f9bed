"""Times file to pixels, OctGrader beside each Python reader: speed.py CLASS_PATH FOLDER [FILE...]"""

import sys
from pathlib import Path

from peers import FOR_DISPLAY, READERS
from timing import java_median_ms, median_ms

class_path, folder, *chosen = sys.argv[1:]
for name in chosen or READERS:
    path = Path(folder, name)
    ours = java_median_ms(class_path, path)
    theirs = {peer: median_ms(read, path) for peer, read in READERS[name].items()}
    listed = ", ".join(f"{peer} {ms:.0f} ms" for peer, ms in theirs.items())
    print(f"{name}: OctGrader {ours:.0f} ms, {listed}; {min(theirs.values()) / ours:.1f} times as fast", flush=True)
    if name in FOR_DISPLAY:
        upright = median_ms(FOR_DISPLAY[name], path)
        print(f"  to upright grey levels: {upright:.0f} ms; {upright / ours:.1f} times as fast", flush=True)
