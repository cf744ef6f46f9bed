"use strict";

const isoDate = day => new Date(day * 86400000).toISOString().slice(0, 10);

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Draws an eye's scans, its stage and its onsets against time. */
function timelinePlot({ visits, onsets, summary }, stages) {
  const [left, right] = [14, 626];
  const first = visits[0].day;
  const last = visits.at(-1).day;
  const x = day => left + (right - left) * (day - first) / Math.max(1, last - first);
  const plot = shape("svg", { viewBox: "0 0 640 60", role: "img", "aria-label": summary });
  visits.forEach((visit, i) => {
    const next = visits[i + 1];
    const from = i ? x(visit.day) : left - 6;
    const width = (next ? x(next.day) : x(visit.day) + 6) - from;
    plot.append(shape("rect", { class: stages[visit.reached].name, x: from, y: 36, width, height: 8 }));
  });
  onsets.filter(onset => onset.after !== null).forEach(onset => {
    const stage = stages[onset.stage];
    plot.append(shape("path", {
      class: stage.name + (onset.established ? "" : " unsure"),
      d: `M${x(onset.after)} 12V${stage.name === "NEOVASCULAR" ? 2 : 6}H${x(onset.by)}V12`,
    }));
  });
  visits.forEach((visit, i) => {
    const stage = stages[visit.stage];
    const repeat = i > 0 && visits[i - 1].day === visit.day;
    const label = `${isoDate(visit.day)}: ${stage.words}${visit.confident ? "" : ", not confident"}\n${visit.scan}`;
    plot.append(shape("circle", {
      class: stage.name + (visit.confident ? "" : " unsure"), cx: x(visit.day), cy: repeat ? 28 : 22, r: 5,
    }, shape("title", {}, label)));
  });
  plot.append(shape("text", { x: left - 6, y: 57 }, isoDate(first)));
  if (last > first) plot.append(shape("text", { x: right + 6, y: 57, "text-anchor": "end" }, isoDate(last)));
  return plot;
}
