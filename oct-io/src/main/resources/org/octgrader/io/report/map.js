// The biomarker map of the scan report: a row for each label, and a column for each B-scan.

function mapCell(label, at) {
  const { ungradable } = bscans[at];
  const probability = label.probabilities[at];
  const cell = element("span", { onclick: () => choose(at, label) });
  if (probability === null) {
    cell.className = ungradable ? "ungradable" : "unassessed";
    cell.title = `B-scan ${at}: ${ungradable ? `ungradable, ${ungradable}` : "not assessed"}`;
  } else {
    cell.className = isPresent(label, at) ? "called" : "";
    cell.style.background = `hsl(215 65% ${96 - 68 * probability}%)`;
    cell.title = `B-scan ${at}: ${label.words} ${probabilityOf(label, at)}`;
    if (bscans.length === 1) showAsBar(cell, label);
  }
  return cell;
}

/** A single B-scan's cell fills its row, and so has room for a bar and a number. */
function showAsBar(cell, label) {
  const length = `${100 * label.probabilities[0]}%`;
  cell.className = "alone";
  cell.style.background = `linear-gradient(90deg, #a9c7f0 ${length}, #f1f4f8 ${length})`;
  cell.append(probabilityOf(label, 0), isPresent(label, 0) ? element("b", {}, " present") : "");
}

function mapRow(heading, count, threshold, strip) {
  const row = tableRow(heading, count, threshold, strip);
  row.lastChild.className = "strip";
  return row;
}

function labelRow(label) {
  if (label.whyNot) {
    const why = element("div", { class: "why unassessed" }, element("span", {}, `Not assessed: ${label.whyNot}`));
    return mapRow(label.words, "", "", why);
  }
  const likeliest = label.probabilities.indexOf(Math.max(...label.probabilities));
  const row = mapRow(
    element("button", { type: "button", class: "sentence", onclick: () => choose(likeliest, label) }, label.words),
    label.present.length,
    label.threshold?.toFixed(2) ?? "",
    element("div", { class: "cells" }, ...bscans.map((bscan, at) => mapCell(label, at))));
  row.dataset.label = label.name;
  return row;
}

function lateRow() {
  const cells = report.late.map((finding, at) => element("span", {
    class: bscans[at].ungradable ? "ungradable" : `late ${finding}`, title: `B-scan ${at}`, onclick: () => viewer.show(at),
  }));
  const key = (finding) => [element("span", { class: `swatch late ${finding}` }), `${finding} `];
  return mapRow(element("span", {}, "Late signs: ", ...report.lateAssessed.flatMap(key)), "", "",
    element("div", { class: "cells" }, ...cells));
}

function showMap() {
  const every = [1, 5, 10, 20, 50].find((step) => bscans.length / step <= 20) ?? 100;
  const numbers = element("div", { class: "cells numbers" },
    ...bscans.map((bscan, at) => element("span", { onclick: () => viewer.show(at) }, at % every ? "" : at)));
  const thresholds = labels.some((label) => "threshold" in label) ? "Threshold" : "";
  byId("map").append(
    element("thead", {}, mapRow("Biomarker", "B-scans", thresholds, bscans.length > 1 ? numbers : "Probability")),
    element("tbody", {}, ...(report.late.length ? [lateRow()] : []), ...labels.map(labelRow)));
  byId("map-key").hidden = bscans.length === 1;
  byId("overview").hidden = bscans.every((bscan) => bscan.ungradable);
}

function markColumn(at) {
  if (bscans.length === 1) return;
  const map = byId("map");
  map.querySelectorAll(".chosen").forEach((cell) => cell.classList.remove("chosen"));
  map.querySelectorAll("tbody .cells").forEach((cells) => cells.children[at].classList.add("chosen"));

  // Where the map scrolls sideways, it follows the viewer. The page itself must not move.
  const cell = map.querySelector(".numbers").children[at].getBoundingClientRect();
  const left = map.querySelector("th").getBoundingClientRect().right;
  const { right } = map.parentNode.getBoundingClientRect();
  if (cell.left < left || cell.right > right) map.parentNode.scrollBy(cell.left - (left + right) / 2, 0);
}
