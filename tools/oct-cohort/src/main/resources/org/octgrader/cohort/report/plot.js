// An eye's timeline. Days count from 1 January 1970.

const DAY_MILLIS = 86400000;
const isoDate = (day) => new Date(day * DAY_MILLIS).toISOString().slice(0, 10);
const PLOT = { width: 640, margin: 18, lane: 15, radius: 5.5 };

/** Returns the axis that all eyes share: `x(day)`, and about eight labelled ticks at the starts of months or years. */
function timeAxis(eyes) {
  const first = eyes.reduce((day, eye) => Math.min(day, eye.visits[0].day), Infinity) - 15;
  const last = eyes.reduce((day, eye) => Math.max(day, eye.visits.at(-1).day), -Infinity) + 16;
  const months = [1, 3, 6, 12, 24].find((step) => (last - first) / (30.4 * step) <= 9) ?? 60;
  const ticks = [];
  const year = new Date(first * DAY_MILLIS).getUTCFullYear();
  for (let month = 0, day; (day = Date.UTC(year, month) / DAY_MILLIS) <= last; month += months) {
    if (day >= first) ticks.push({ day, label: isoDate(day).slice(0, months < 12 ? 7 : 4) });
  }
  return { ticks, x: (day) => PLOT.margin + ((PLOT.width - 2 * PLOT.margin) * (day - first)) / (last - first) };
}

/** Gives each visit the lowest lane in which its dot touches no other. */
function lanesOf(visits, x) {
  const lastInLane = [];
  return visits.map((visit) => {
    const free = lastInLane.findIndex((taken) => x(visit.day) - taken >= PLOT.lane);
    const lane = free < 0 ? lastInLane.length : free;
    lastInLane[lane] = x(visit.day);
    return lane;
  });
}

/** Draws, from the top down: brackets for the onsets, a dot for each scan, the eye's stage, and the axis. */
function timelinePlot({ visits, onsets }, { x, ticks }) {
  const lanes = lanesOf(visits, x);
  const barTop = 14 + PLOT.lane * (Math.max(...lanes) + 1);
  const plot = shape("svg", { class: "plot", viewBox: `0 0 ${PLOT.width} ${barTop + 22}` });
  for (const { day, label } of ticks) {
    plot.append(
      shape("line", { x1: x(day), x2: x(day), y2: barTop + 10 }),
      shape("text", { x: x(day), y: barTop + 20, "text-anchor": "middle" }, label));
  }
  for (const { stage, after, by, established } of onsets.filter((onset) => onset.after !== null)) {
    const top = stage.name === "NEOVASCULAR" ? 2 : 6;
    plot.append(shape("path", { class: stage.name + (established ? "" : " unsure"), d: `M${x(after)} 11V${top}H${x(by)}V11` }));
  }
  visits.forEach((visit, at) => {
    const from = x(visit.day) - (at ? 0 : 4);
    const to = at + 1 < visits.length ? x(visits[at + 1].day) : x(visit.day) + 4;
    const dot = shape("circle", {
      class: visit.stage.name + (visit.confident ? "" : " unsure"),
      cx: x(visit.day), cy: barTop - PLOT.lane * (lanes[at] + 0.6), r: PLOT.radius,
    });
    plot.append(
      shape("rect", { class: visit.reached.name, x: from, y: barTop, width: to - from, height: 7 }),
      shape("a", { href: reportOf(visit.key) }, shape("title", {}, `${isoDate(visit.day)}: ${visit.words}`), dot));
  });
  return plot;
}
