"""Times real HEYEX exports, or folders of pictures, from file to pixels beside Pillow: real_exports.py CLASS_PATH FOLDER..."""

import sys
from pathlib import Path

from PIL import Image

from timing import java_median_ms, median_ms


def pillow(folder):
    # It is spared the XML, and turning RGB into grey.
    return [Image.open(file).load() for file in folder.iterdir() if file.suffix in (".tif", ".png")]


class_path, *folders = sys.argv[1:]
for folder in map(Path, folders):
    ours, theirs = java_median_ms(class_path, folder), median_ms(pillow, folder)
    print(f"{folder.name}: OctGrader {ours:.0f} ms, Pillow {theirs:.0f} ms; {theirs / ours:.1f} times as fast", flush=True)
