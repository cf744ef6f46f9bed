import { clamp } from "./page.js";

// Devices draw depth about three times enlarged, and graders have learnt the shapes that way.
const DEPTH_STRETCH = 3;
const MOST_ZOOM = 12;

/** Which part of a scan's pictures is shown. Lengths are CSS pixels, and a room is the element that shows one. */
export class View {
  zoom = 1;
  // The point of the picture that is in the middle of the room, as shares of its width and height.
  #x = 0.5;
  #y = 0.5;
  #aspect;

  constructor({ width, height, aScanMm, depthMm }) {
    this.#aspect = (width / height) * (aScanMm && depthMm ? aScanMm / (depthMm * DEPTH_STRETCH) : 1);
  }

  /** Returns where the whole picture lies, relative to a room. */
  boxIn({ clientWidth, clientHeight }) {
    const height = this.zoom * Math.min(clientWidth / this.#aspect, clientHeight);
    const width = height * this.#aspect;
    // A picture larger than the room covers it, and a smaller one stays inside it.
    const start = (room, size, centre) => clamp(room / 2 - centre * size, Math.min(0, room - size), Math.max(0, room - size));
    return { left: start(clientWidth, width, this.#x), top: start(clientHeight, height, this.#y), width, height };
  }

  /** Zooms so that what is under a point of the room stays there. */
  zoomAbout(room, factor, point) {
    const before = this.boxIn(room);
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const growth = this.boxIn(room).width / before.width;
    this.#putAt(room, point.x - (point.x - before.left) * growth, point.y - (point.y - before.top) * growth);
  }

  move(room, right, down) {
    const { left, top } = this.boxIn(room);
    this.#putAt(room, left + right, top + down);
  }

  #putAt(room, left, top) {
    const { width, height } = this.boxIn(room);
    this.#x = this.zoom === 1 ? 0.5 : (room.clientWidth / 2 - left) / width;
    this.#y = this.zoom === 1 ? 0.5 : (room.clientHeight / 2 - top) / height;
  }
}
