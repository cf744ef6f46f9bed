"""Times eyepy's drusen quantification on the boundaries that `oct measure --boundaries` wrote.

Usage: eyepy_drusen.py INFO.json MEASURED.json, from `oct info` and `oct measure --boundaries` on one raster.

eyepy finds no boundaries itself, so its time covers only the step from boundaries to figures.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import eyepy
import numpy as np
from eyepy.quant.drusen import drusen

RUNS = 7


def quantify(volume, rpe, bm):
    mask = drusen(rpe, bm, volume.shape, minimum_height=5)
    annotation = volume.add_pixel_annotation(mask, name="drusen", radii=(1.5, 2.5), n_sectors=(1, 1), rotation=(0, 0))
    figures = annotation.quantification
    volume.remove_pixel_annotation("drusen")
    return figures["Total [mm³]"]


def blank_volume(info):
    """The quantification reads no pixels, only the raster's size and spacing."""
    spacing = info["spacing_mm"]
    length = info["width"] * spacing["ascan"]
    heights = [line * spacing["bscan"] for line in reversed(range(info["bscans"]))]
    meta = eyepy.EyeVolumeMeta(
        scale_x=spacing["ascan"],
        scale_y=spacing["depth"],
        scale_z=spacing["bscan"],
        scale_unit="mm",
        laterality="OD",
        intensity_transform="default",
        bscan_meta=[eyepy.EyeBscanMeta(start_pos=(0, y), end_pos=(length, y), pos_unit="mm") for y in heights],
    )
    return eyepy.EyeVolume(np.zeros((info["bscans"], info["height"], info["width"]), np.float32), meta=meta)


def main(info, result):
    volume = blank_volume(json.loads(Path(info).read_text(encoding="utf-8")))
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
