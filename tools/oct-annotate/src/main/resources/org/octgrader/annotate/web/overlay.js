// What is drawn over a B-scan. It has a canvas of its own, which contrast and inversion leave alone. Lengths are CSS pixels.

const SCALE_BAR_MM = 0.25;
const LANE = 16;
// Room at the bottom for the scale bar.
const LANES_ABOVE = 44;
// Stepping round the colour wheel by this angle keeps neighbours in the list far apart.
const GOLDEN_ANGLE = 137.5;

export const colourOf = (protocol, code) => `hsl(${190 + GOLDEN_ANGLE * protocol.labels.findIndex((label) => label.code === code)} 90% 68%)`;

export function drawScaleBar(context, bottom, pixelsPerMm) {
  const text = `${1000 * SCALE_BAR_MM} µm`;
  const length = SCALE_BAR_MM * pixelsPerMm;
  context.font = "12px system-ui";
  context.fillStyle = "#000c";
  context.fillRect(4, bottom - 33, Math.max(length, context.measureText(text).width) + 12, 29);
  context.fillStyle = "#fff";
  context.fillRect(10, bottom - 12, length, 3);
  context.fillText(text, 10, bottom - 17);
}

/**
 * Draws each lesion's ranges in a lane of its own, and the edges of the one being placed up through the picture.
 * Other people's ranges, or the model's, are dashed outlines in the same lanes.
 */
export function drawRanges(context, box, roomHeight, { protocol, ranges, others, placing }) {
  const codes = [...new Set([...ranges, ...others].map((range) => range.label))];
  const bottom = Math.min(box.top + box.height, roomHeight - LANES_ABOVE);
  const span = ({ label, from, to }) => {
    context.fillStyle = context.strokeStyle = colourOf(protocol, label);
    return [box.left + from * box.width, bottom - (LANE + 8) * (codes.indexOf(label) + 1), (to - from) * box.width];
  };
  context.font = "600 11px system-ui";
  for (const range of ranges) {
    const [x, y, width] = span(range);
    context.fillRect(x, y, width, LANE);
    if (range.label === placing) {
      context.fillRect(x, box.top, 1, y - box.top);
      context.fillRect(x + width - 1, box.top, 1, y - box.top);
    }
    context.fillStyle = "#000";
    context.fillText(range.label, Math.max(0, x) + 3, y + LANE - 4, Math.max(1, width - 6));
  }
  context.setLineDash([4, 3]);
  context.lineWidth = 2;
  for (const range of others) {
    const [x, y, width] = span(range);
    context.strokeRect(x, y - 2, width, LANE + 4);
    if (!ranges.some((own) => own.label === range.label)) {
      context.fillText(range.label, x + 4, y + LANE - 4, Math.max(1, width - 8));
    }
  }
}
