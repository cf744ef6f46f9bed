"""Times eyepy's drusen quantification on the boundaries that `oct measure --boundaries` wrote.

Usage: eyepy_drusen.py HEYEX_XML_FOLDER MEASURED.json

eyepy finds no boundaries itself, so its time covers only the step from boundaries to figures.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import eyepy
import numpy as np

RUNS = 7


def quantify(volume, rpe, bm):
    mask = eyepy.drusen(rpe, bm, volume.shape, minimum_height=5)
    drusen = volume.add_pixel_annotation(mask, name="drusen", radii=(1.5, 2.5), n_sectors=(1, 1), offsets=(0, 0))
    figures = drusen.quantification
    volume.remove_pixel_annotation("drusen")
    return figures["Total [mm³]"]


def main(folder, result):
    volume = eyepy.import_heyex_xml(Path(folder))
    measured = json.loads(Path(result).read_text(encoding="utf-8"))
    rpe, bm = (np.array([scan["boundaries"][name] for scan in measured["bscans"]], dtype=float) for name in ("RPE", "BM"))
    volume_mm3 = quantify(volume, rpe, bm)
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        quantify(volume, rpe, bm)
        seconds.append(time.perf_counter() - start)
    print(f"eyepy {eyepy.__version__}, {len(rpe)} B-scans: {1000 * statistics.median(seconds):.0f} ms, the median of {RUNS}")
    print(f"Drusen volume in mm3: eyepy {volume_mm3:.3f}, OctGrader {measured['drusen']['volume_mm3']:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
