"""Compares what OctGrader and each Python reader make of the same files: cross_check.py CLASS_PATH FOLDER"""

import sys
import tempfile
from pathlib import Path

import eyepy
import numpy as np
import tifffile
from oct_converter.readers import E2E, FDA, FDS

from peers import CIRRUS, READERS, SPECTRALIS_E2E
from timing import java

class_path, folder = sys.argv[1:]


def ours(name):
    with tempfile.TemporaryDirectory() as out:
        java(class_path, "VolumeDump", Path(folder, name), out)
        with tifffile.TiffFile(f"{out}/display.tif") as display, tifffile.TiffFile(f"{out}/raw.tif") as raw:
            pages = [np.stack([page.asarray() for page in file.pages]) for file in (display, raw)]
        return *pages, np.loadtxt(f"{out}/ilm.txt"), np.loadtxt(f"{out}/spacing.txt")


def compare(what, mine, theirs):
    difference = np.abs(np.nan_to_num(np.asarray(mine, np.float32)) - np.nan_to_num(np.asarray(theirs, np.float32)))
    print(f"{what}: {100 * np.mean(difference > 0):.2f}% differ, by {difference.max():.3g} at most", flush=True)


def theirs(name):
    return np.asarray(next(iter(READERS[name].values()))(Path(folder, name)))


def reverse_mantissa(words):
    return words & 0xFC00 | sum((words >> bit & 1) << (9 - bit) for bit in range(10))


display, raw, ilm, spacing = ours("volume.vol")
volume = eyepy.import_heyex_vol(Path(folder, "volume.vol"))
compare(".vol raw", raw, volume._raw_data)
compare(".vol display", display, volume.data)
compare(".vol ILM", ilm, [bscan.layers["ILM"].data for bscan in volume])
print(".vol spacing", spacing, volume.scale_x, volume.scale_y, volume.scale_z)
compare(".e2e raw against our own .vol raw", ours("unaligned.e2e")[1], raw)

# The files state a gain of 4, which neither reader applies.
display, raw, ilm, spacing = ours("unaligned.e2e")
path = Path(folder, "unaligned.e2e")
words = np.where(raw > 0, ((raw / 4).view(np.uint32) >> 13).astype(np.int32) - (64 << 10), 0)
reversed_values = (reverse_mantissa(words) + (64 << 10) << 13).astype(np.uint32).view(np.float32) * (words > 0)
for peer, read in SPECTRALIS_E2E.items():
    pixels = np.asarray(read(path))
    compare(f".e2e display, {peer}", display, pixels * (255 if pixels.max() <= 1 else 1))
converted = E2E(path).read_oct_volume()[0]
curve = E2E(path).vol_intensity_transform
compare(".e2e, OCT-Converter, with no gain and reversed mantissas", 255 * curve(reversed_values.astype(float)), 255 * np.asarray(converted.volume))
compare(".e2e ILM, OCT-Converter, moved five A-scans", ilm[:, :-5], np.asarray(converted.contours["contour0"])[:, 5:])
volume = eyepy.import_heyex_e2e(path)
compare(".e2e raw, eyepy, with no gain", raw / 4, np.where(volume._raw_data < 1e-15, 0, volume._raw_data))
compare(".e2e raw, eyepy, with no gain and reversed mantissas", reversed_values, np.where(volume._raw_data < 1e-15, 0, volume._raw_data))
their_ilm = np.asarray([bscan.layers["ILM"].data for bscan in volume])
compare(".e2e ILM, eyepy", ilm, their_ilm)
print(".e2e spacing", spacing, "OCT-Converter", converted.pixel_spacing, "eyepy", volume.scale_x, volume.scale_y, volume.scale_z)

for name, reader in ("volume.fda", FDA), ("volume.fds", FDS):
    display, raw, ilm, spacing = ours(name)
    volume = reader(Path(folder, name)).read_oct_volume()
    compare(f"{name} raw, in reverse order", raw[::-1], volume.volume)
    print(name, "spacing", spacing, volume.pixel_spacing, volume.laterality)
    if reader is FDA:
        compare(f"{name} ILM, in reverse order", ilm[::-1], next(iter(volume.contours.values())))

compare(".OCT raw, transposed", ours("volume.OCT")[1], theirs("volume.OCT").transpose(0, 2, 1))
for name in "native.dcm", "jpeg.dcm", "jpeg2000.dcm":
    compare(name, ours(name)[0], theirs(name))

display, raw, ilm, spacing = ours("volume.mat")
volume = eyepy.import_duke_mat(Path(folder, "volume.mat"))
compare(".mat raw", raw, volume._raw_data)
compare(".mat ILM, plus 1", ilm + 1, [bscan.layers["ILM"].data for bscan in volume])

stored = ours(CIRRUS)[0][:, ::-1, ::-1]
compare(".img, turned back and read depth first", stored.reshape(128, 512, 1024).transpose(0, 2, 1), theirs(CIRRUS))
