"use strict";
const byId = (id) => document.getElementById(id);
const result = JSON.parse(byId("data").textContent);
const { bscans, staging, words, pictures, provenance } = result;
const NO_OVERLAY = "none";
let index = 0;
let overlay = null;

function add(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function addRow(table, heading, ...cells) {
  const row = table.insertRow();
  add(row, "th", heading);
  cells.forEach((cell) => add(row, "td", cell));
  return row;
}

function showVerdict() {
  byId("image").textContent = [result.image, result.series && `series ${result.series}`, result.eye, ...result.identity].filter(Boolean).join(", ");
  byId("stage").textContent = staging.summary;
  byId("reason").textContent = staging.reason + ".";
  result.warnings.forEach((warning) => add(byId("warnings"), "li", warning));
  for (const [name, finding] of Object.entries(staging.findings)) {
    const details = finding.runs
      ? [`probability ${finding.probability.toFixed(2)}`, `margin ${finding.margin.toFixed(2)}`, finding.confident ? "confident" : "not confident"]
      : [];
    addRow(byId("findings"), words.findings[name], finding.call.toLowerCase().replace("_", " "), ...details);
  }
}

function showProvenance() {
  const modes = [provenance.fast && "fast mode", provenance.assume_amd && "AMD assumed", !provenance.guarded && "guard off"];
  const rows = {
    Biomarkers: provenance.evidence,
    Stage: staging.evidence,
    "Quality index": result.quality_index === null ? "undefined" : `${result.quality_index.toFixed(0)} (median)`,
    Bundle: `${provenance.bundle}, SHA-256 ${provenance.bundle_digest}`,
    Run: [`${provenance.precision} on ${provenance.device}`, provenance.runtime, `seed ${provenance.seed}`, ...modes].filter(Boolean).join(", "),
  };
  Object.entries(rows).forEach(([heading, text]) => addRow(byId("provenance"), heading, text));
}

function addMapRow(heading, summary, paint, overlayOnClick) {
  const row = addRow(byId("map"), heading, "", summary);
  const cells = add(row.cells[1], "div");
  cells.className = "cells";
  bscans.forEach((bscan, at) => {
    const cell = add(cells, "span");
    paint(cell, bscan);
    cell.onclick = () => choose(at, overlayOnClick);
  });
}

function showMap() {
  if (bscans[0].classes) {
    addMapRow("late findings", "", (cell, { gradable, classes }) => {
      cell.className = gradable ? ["MNV", "MA"].find((late) => classes.includes(late)) ?? "other" : "unassessed";
    });
  }
  for (const [name, count] of Object.entries(result.counts)) {
    const paint = (cell, bscan) => {
      const probability = bscan.probabilities[name];
      if (probability === null) {
        cell.className = "unassessed";
        return;
      }
      cell.style.background = `hsl(215 65% ${96 - 68 * probability}%)`;
      cell.className = bscan.present.includes(name) ? "called" : "";
      cell.title = `B-scan ${bscan.bscan}: ${probability.toFixed(2)}`;
    };
    addMapRow(name === "FPED" ? "fibrovascular PED" : words.biomarkers[name], count ?? "not assessed", paint, name);
  }
}

/** The chosen overlay where this B-scan has it, and otherwise its first. */
function shownOverlay() {
  const names = Object.keys(pictures[index].maps);
  return overlay === NO_OVERLAY || names.includes(overlay) ? overlay : names[0] ?? NO_OVERLAY;
}

function choose(at, wanted = overlay) {
  index = Math.max(0, Math.min(bscans.length - 1, at));
  overlay = wanted;
  const bscan = bscans[index];
  byId("position").textContent = bscans.length === 1 ? "B-scan" : `B-scan ${index} (0 to ${bscans.length - 1})`;
  document.querySelectorAll(".chosen").forEach((cell) => cell.classList.remove("chosen"));
  document.querySelectorAll(".cells").forEach((cells) => cells.children[index].classList.add("chosen"));
  const calls = byId("calls");
  calls.textContent = !bscan.gradable ? `Ungradable: ${words.ungradable[bscan.ungradable]}` : bscan.present.length ? "" : "Nothing called present";
  for (const name of bscan.present ?? []) {
    const button = add(calls, "button", `${words.biomarkers[name]} ${bscan.probabilities[name].toFixed(2)}`);
    button.disabled = !pictures[index].maps[name];
    button.setAttribute("aria-pressed", name === shownOverlay());
    button.onclick = () => choose(index, name === shownOverlay() ? NO_OVERLAY : name);
  }
  draw(index, shownOverlay());
}

function load(source) {
  return new Promise((resolve) => Object.assign(new Image(), { onload: (event) => resolve(event.target), src: source }));
}

async function draw(at, name) {
  const source = pictures[at].maps[name];
  const [scan, map] = await Promise.all([load(pictures[at].scan), source && load(source)]);
  if (at !== index || name !== shownOverlay()) return;
  const canvas = Object.assign(byId("scan"), { width: scan.width, height: scan.height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (map) {
    // Only the upper part of the map is tinted, from yellow to red, so that the tissue stays readable.
    context.drawImage(map, 0, 0);
    const tint = context.getImageData(0, 0, canvas.width, canvas.height);
    for (let i = 0; i < tint.data.length; i += 4) {
      const strength = Math.max(0, (tint.data[i] / 255 - 0.3) / 0.7);
      tint.data.set([255, 210 * (1 - strength), 0, 120 * Math.sqrt(strength)], i);
    }
    context.putImageData(tint, 0, 0);
    context.globalCompositeOperation = "destination-over";
  }
  context.drawImage(scan, 0, 0);
}

function nextOverlay() {
  const names = [...Object.keys(pictures[index].maps), NO_OVERLAY];
  return names[(names.indexOf(shownOverlay()) + 1) % names.length];
}

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey || !(step || event.key.toLowerCase() === "o")) return;
  event.preventDefault();
  choose(index + (step ?? 0), step ? overlay : nextOverlay());
});
byId("scan").addEventListener("wheel", (event) => {
  event.preventDefault();
  choose(index + Math.sign(event.deltaY));
});

showVerdict();
showProvenance();
showMap();
// Start at the B-scan with the most lesions, and among equals the one nearest the centre.
const interest = (at) => Object.keys(pictures[at].maps).length - Math.abs(at - (bscans.length >> 1)) / (bscans.length + 1);
choose(bscans.reduce((best, bscan, at) => (interest(at) > interest(best) ? at : best), 0));
