// A longer stretch with no key or click is a break, and counts as this much.
const LONGEST_LOOK_MS = 120_000;

let timed;
let since = 0;
let visible = !document.hidden;

/** Adds the time that has passed to the task being timed, then times this one; null pauses. */
export function time(task) {
  const now = performance.now();
  if (timed && visible) {
    timed.milliseconds += Math.min(now - since, LONGEST_LOOK_MS);
  }
  timed = task;
  since = now;
  visible = !document.hidden;
}

for (const event of ["keydown", "pointerdown", "wheel", "visibilitychange"]) {
  document.addEventListener(event, () => time(timed), { capture: true });
}
