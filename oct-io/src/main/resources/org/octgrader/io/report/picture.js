// Draws one B-scan with its overlays.
//
// A frame is { src, box, scale }. `src` is the picture, and `box` the part of it to show: [left, top, width, height].
// `scale` is { width, height, across, down, assumed }: the stored picture's size in pixels, and the millimetres from one
// column and one row to the next, which are null where unknown. Boxes and overlays are in the stored picture's pixels.

const hasScale = ({ scale }) => Boolean(scale.across && scale.down);

/** Returns the width of a frame over its height: as in the eye where the scale is known, else with square pixels. */
function aspectOf(frame) {
  const [, , width, height] = frame.box;
  return hasScale(frame) ? (width * frame.scale.across) / (height * frame.scale.down) : width / height;
}

/** Returns an image that lies over the whole stored picture. */
const wholeImage = (frame, href, attributes = {}) =>
  shape("image", { href, width: frame.scale.width, height: frame.scale.height, preserveAspectRatio: "none", ...attributes });

/** Returns an SVG of the frame, to which overlays can be appended. */
const pictureOf = (frame) =>
  shape("svg", { class: "picture", viewBox: frame.box.join(" "), preserveAspectRatio: "none" }, wholeImage(frame, frame.src));

/** Returns brackets along the bottom edge for extents, which are [from, to] as shares of the stored picture's width. */
function extentMarks(frame, extents) {
  const [, top, , height] = frame.box;
  return extents.map((extent) => {
    const [from, to] = extent.map((share) => share * frame.scale.width);
    return shape("g", { class: "extent" },
      shape("path", { class: "edges", d: `M${from} ${top}v${height}M${to} ${top}v${height}` }),
      shape("path", { d: `M${from} ${top + height}H${to}` }));
  });
}

/** Returns a grey map as a tint from yellow to red. Its weak parts are left clear, so that the tissue stays readable. */
function heatMap(frame, map) {
  const channel = (name, tableValues) => shape(`feFunc${name}`, { type: "table", tableValues });
  return [
    shape("filter", { id: "heat", "color-interpolation-filters": "sRGB" },
      shape("feColorMatrix", { values: "1 0 0 0 0  1 0 0 0 0  1 0 0 0 0  1 0 0 0 0" }),
      shape("feComponentTransfer", {},
        channel("R", "1 1"), channel("G", "0.9 0.8 0.4 0"), channel("B", "0 0"), channel("A", "0 0 0.3 0.42"))),
    wholeImage(frame, map, { class: "heat", filter: "url(#heat)" }),
  ];
}
