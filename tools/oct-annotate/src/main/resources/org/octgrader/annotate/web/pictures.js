import { request } from "./api.js";

const PIXELS_KEPT = 64e6;
const kept = new Map();

/** Returns a B-scan as { ready, bitmap }: a promise, and the picture once it is there. A failure is not kept. */
export function picture(scan, index) {
  const key = `${scan.id}/${index}`;
  let entry = kept.get(key);
  if (!entry) {
    entry = { pixels: scan.width * scan.height };
    entry.ready = fetchBitmap(scan, key).then((bitmap) => (entry.bitmap = bitmap));
    entry.ready.catch(() => kept.delete(key));
  }
  kept.delete(key);
  kept.set(key, entry);
  forgetOldest();
  return entry;
}

/** Loads a B-scan and those within reach of it, nearest first. */
export function preload(scan, index, reach) {
  for (let distance = 0; distance <= reach; distance++) {
    [index + distance, index - distance].filter((near) => near >= 0 && near < scan.bScans).forEach((near) => picture(scan, near));
  }
}

async function fetchBitmap(scan, key) {
  const blob = await request("GET", `grader/scans/${key}`, undefined, { timeout: 60_000 });
  const grey = new Uint8Array(await blob.arrayBuffer());
  const image = new ImageData(scan.width, scan.height);
  const rgba = image.data.fill(255);
  for (let i = 0; i < grey.length; i++) {
    rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = grey[i];
  }
  return createImageBitmap(image);
}

function forgetOldest() {
  let pixels = [...kept.values()].reduce((sum, entry) => sum + entry.pixels, 0);
  for (const [key, entry] of kept) {
    if (pixels <= PIXELS_KEPT || kept.size <= 20) {
      return;
    }
    pixels -= entry.pixels;
    kept.delete(key);
    entry.bitmap?.close();
  }
}
