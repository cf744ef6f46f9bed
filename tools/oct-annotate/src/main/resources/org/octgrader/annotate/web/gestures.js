const WHEEL_STEP = 1.15;

/**
 * Turns the mouse, a pen and fingers on an element into zoom(factor, point), move(right, down) and drags, all in CSS
 * pixels. beginDrag(point) returns { move(point), end(), cancel() }, or nothing to let the drag move the picture.
 */
export function watchGestures(surface, { zoom, move, beginDrag }) {
  const pointers = new Map();
  let drag;

  const pointOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left - surface.clientLeft, y: event.clientY - top - surface.clientTop };
  };
  // The middle of the first two pointers, and how far apart they are.
  const grip = () => {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: Math.hypot(one.x - other.x, one.y - other.y) };
  };

  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as many small turns of the wheel.
    const notches = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / (event.ctrlKey ? 15 : 100) : Math.sign(event.deltaY);
    zoom(WHEEL_STEP ** -notches, pointOf(event));
  }, { passive: false });
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    drag?.cancel();
    drag = pointers.size === 1 && event.button === 0 && !event.shiftKey ? beginDrag(pointOf(event)) : undefined;
  };
  surface.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) {
      return;
    }
    const before = grip();
    pointers.set(event.pointerId, pointOf(event));
    const after = grip();
    if (drag) {
      drag.move(after);
      return;
    }
    if (before.spread > 0 && after.spread > 0) {
      zoom(after.spread / before.spread, before);
    }
    move(after.x - before.x, after.y - before.y);
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    drag?.[event.type === "pointerup" ? "end" : "cancel"]();
    drag = undefined;
  };
}
