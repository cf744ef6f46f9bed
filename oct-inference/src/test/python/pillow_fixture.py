"""Prints pillow.csv for ResamplerTest: from width, from height, to width, to height, then Pillow's pixels in hex."""

import numpy as np
from PIL import Image

for width, height, to_width, to_height in [(885, 31, 224, 9), (37, 885, 5, 224), (20, 15, 47, 33), (64, 48, 63, 1), (3, 2, 1, 9)]:
    y, x = np.mgrid[:height, :width]
    picture = Image.fromarray(((x * x * 7 + y * 131 + x * y * 29) % 256).astype(np.uint8))
    resized = picture.resize((to_width, to_height), Image.Resampling.BILINEAR)
    print(width, height, to_width, to_height, resized.tobytes().hex(), sep=",")
