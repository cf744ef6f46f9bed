"""A B-scan's way to a model's input in NumPy and Pillow. It leaves out the guard and the quality index."""

import numpy as np
from PIL import Image


def model_input(pixels, row_mm, spec):
    """Returns [channel, row, column] for the "input" of a bundle.json."""
    size = spec["width"], spec["height"]
    frame = resize(pixels, size) if spec["framing"] == "WHOLE" else retina_window(pixels, row_mm, *size)
    mean, deviation = (np.float32(spec[key])[:, None, None] for key in ("mean", "deviation"))
    return (frame.astype(np.float32) / 255 - mean) / deviation


def resize(pixels, size):
    return np.asarray(Image.fromarray(pixels).resize(size, Image.BILINEAR))


def nearest(values):
    return np.floor(values + 0.5).astype(int)


def without_wedges(pixels):
    cleared = pixels.copy()
    for source, view in (pixels, cleared), (pixels[::-1], cleared[::-1]):
        if (source[0] >= 240).any():
            runs = np.logical_and.accumulate(source >= 240).sum(axis=0)
            longest = np.lib.stride_tricks.sliding_window_view(np.pad(runs, 3), 7).max(axis=1)
            view[np.arange(len(view))[:, None] < np.where(longest > 0, longest + 3, 0)] = 0
    return cleared


def coarse_levels(pixels):
    height, width = pixels.shape
    rows, columns = np.arange(129) * height // 128, np.arange(65) * width // 64
    sums = np.add.reduceat(np.add.reduceat(pixels, columns[:-1], 1, np.int32), rows[:-1], 0)
    means = np.float32(sums / np.outer(np.diff(rows), np.diff(columns)))
    seen = np.bincount(means.astype(int).ravel(), minlength=256).cumsum()
    padding = min(seen[0], 0.35 * means.size)
    background, peak = np.searchsorted(seen, [padding + 0.25 * (means.size - padding), 0.995 * means.size])
    return means, np.maximum(0, means - int(background)) / max(1, int(peak - background)), background, peak


def powers(columns):
    return np.vander((2 * np.arange(columns) + 1) / columns - 1, 3, increasing=True)


def centre_curve(levels):
    excess = np.maximum(0, levels - np.float32(0.3)).astype(float) ** 2
    mass = 1e-6 + excess.sum(axis=0)
    centres = (1e-6 * 64 + (np.arange(128) + 0.5) @ excess) / mass
    basis, weights, miss = powers(64), np.minimum(0.3, mass), 0
    for _ in range(5):
        robust = weights / (1 + miss**2)
        ridge = np.diag([0, 1e-4, 1e-4]) * robust.sum()
        curve = np.linalg.solve(basis.T * robust @ basis + ridge, basis.T * robust @ centres)
        miss = (centres - basis @ curve) / (0.025 * 128)
    return curve


def reach(levels, curve, direction, level, least_columns, widest_gap):
    rows = np.floor(powers(64) @ curve).astype(int) + direction * np.arange(1, 128)[:, None]
    tissue = np.take_along_axis(np.pad(levels > np.float32(level), ((1, 1), (0, 0))), np.clip(rows + 1, 0, 129), 0)
    last = 0
    for distance in np.flatnonzero(tissue.sum(axis=1) >= least_columns) + 1:
        last = distance if distance <= last + widest_gap else last
    return last + 1


def quantile(values, share):
    return np.sort(values)[int(share * len(values))]


def outline(means, levels, centres, above, below):
    """Returns each column's surface and floor, in cells below the centre line, and the grey level of the vitreous."""
    margin = 256
    means, levels = (np.pad(grid, ((margin, margin), (0, 0))) for grid in (means, levels))
    rows = centres.astype(int) + np.arange(-above - 2, below + 4)[:, None]
    near, rows = np.take_along_axis(levels, rows + margin, 0), rows[:-1]
    brightest = np.maximum(0.2, near[:-1].max(axis=0))
    reached = (np.minimum(near[:-1], near[1:]) >= 0.33 * np.minimum(1, brightest)) | (rows >= centres)
    top = rows[0] + reached.argmax(axis=0)
    light = np.maximum(0, near[:-1] - 0.45 * brightest).astype(float) ** 2 * (rows >= top)
    left = 0.82 * light.sum(axis=0) - (light.cumsum(axis=0) - light)
    last, columns = np.maximum(0, (left > 0).sum(axis=0) - 1), np.arange(64)
    floor = rows[0] + last + np.minimum(1, left[last, columns] / np.maximum(1e-9, light[last, columns]))
    vitreous = np.take_along_axis(means, top + margin - np.arange(3, 6)[:, None], 0).mean(axis=0)
    return top - centres, np.maximum(top, floor) - centres, quantile(vitreous, 0.5)


def retina_window(pixels, row_mm, width, height):
    """The framing RETINA_SCALED."""
    pixels = without_wedges(pixels)
    lit = np.flatnonzero(pixels.any(axis=1))
    if lit[-1] + 1 - lit[0] < len(pixels):
        pixels = without_wedges(pixels[lit[0] : lit[-1] + 1])
    means, levels, background, peak = coarse_levels(pixels)
    curve, cell = centre_curve(levels), len(pixels) / 128
    above, below = reach(levels, curve, -1, 0.3, 2, 8), reach(levels, curve, 1, 0.45, 8, 21)
    surface, floor, vitreous = outline(means, levels, powers(64) @ curve, above, below)
    background = int(min(background, vitreous + 0.05 * peak))
    thickness = max(0.45 * (above + below), quantile(floor - surface, 0.35))
    highest = quantile(surface, 0.02) * cell
    span = max(quantile(floor, 0.85), quantile(surface, 0.5) + thickness) * cell - highest
    usual = 2.6 * thickness * cell
    usual = np.clip(np.clip(usual * row_mm, 0.55, 0.95) / row_mm, usual / 2, 2 * usual)
    rows = max(usual, span + usual / 2.6)
    tops = powers(width) @ curve * cell + highest - 0.28 * (rows - span)

    first = int(max(0, tops.min() - 2))
    count = int(max(1, min(len(pixels), tops.max() + rows + 2) - first))
    scaled = resize(pixels[first : first + count], (width, nearest(count * height / rows))).astype(np.int32)
    offsets = nearest((tops - first) * len(scaled) / count * 256)
    source = np.arange(height)[:, None] + (offsets >> 8)
    inside = np.clip(source, 0, len(scaled) - 2)
    index = inside * width + np.arange(width)
    upper, lower = scaled.take(index), scaled.take(index + width)
    stretch = np.clip(nearest((np.arange(256) - background) * (215 / max(1, peak - background))), 0, 255)
    return stretch.astype(np.uint8).take(upper + ((lower - upper) * (offsets & 255) + 128 >> 8)) * (source == inside)
