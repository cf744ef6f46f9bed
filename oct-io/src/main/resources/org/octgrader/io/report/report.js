// The scan report: the verdict, the viewer and what the result rests on. ReportData.java says what `report` holds.
// Scripts that come after this one add to the page by `addSection` and `viewer.addOverlay`.
const report = JSON.parse(byId("data").textContent);
const { labels, bscans } = report;
const frames = bscans.map((bscan, at) => report.frames[at] ?? { missing: report.missing });

/** The label that the overlays show, or null for none. Only the user changes it: stepping never does. */
let chosenLabel = null;

/** Adds a section of full width below the biomarker map, and returns it. */
function addSection(id, title, ...children) {
  const section = element("section", { id }, element("h2", {}, title), ...children);
  byId("reading").before(section);
  return section;
}

const probabilityOf = (label, at) => label.probabilities[at].toFixed(2);
const isPresent = (label, at) => label.present.includes(at);

function describe(at) {
  const place = bscans.length === 1 ? "B-scan" : `B-scan ${at} of 0\u2013${bscans.length - 1}`;
  if (bscans[at].ungradable) {
    return `${place}: ungradable, ${bscans[at].ungradable}${frames[at].blurred ? " (blurred, in case it shows a name)" : ""}`;
  }
  if (!chosenLabel || chosenLabel.probabilities[at] === null) return place;
  return `${place}: ${chosenLabel.words} ${isPresent(chosenLabel, at) ? "present" : "not found"}, ${probabilityOf(chosenLabel, at)}`;
}

/** Later scripts add what is to be told of each B-scan that is shown. */
const whenShown = [];

const viewer = new Viewer(byId("viewer"), {
  describe,
  onShow(at) {
    showCalls(at);
    markColumn(at);
    keepInAddress(at);
    whenShown.forEach((listener) => listener(at));
  },
});

function choose(at, label) {
  chosenLabel = label;
  viewer.show(at);
}

// The buttons are made once and only relabelled, so that the keyboard's focus survives every step.
const callButtons = new Map(labels.filter((label) => !label.whyNot).map((label) => [label,
  element("button", { type: "button", onclick: () => choose(viewer.index, label === chosenLabel ? null : label) })]));

function showCalls(at) {
  for (const [label, button] of callButtons) {
    const present = isPresent(label, at);
    button.hidden = !present && label !== chosenLabel && button !== document.activeElement;
    button.className = present ? "" : "absent";
    button.textContent = label.words + (label.probabilities[at] === null ? "" : ` ${probabilityOf(label, at)}`);
    button.setAttribute("aria-pressed", label === chosenLabel);
  }
}

/** Keeps the B-scan and the label after the # of the address, so that a copied link opens on the same view. */
let addressTimer;
function keepInAddress(at) {
  // Browsers limit how often the address may change, and a drag along the slider would pass that limit.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(
    () => history.replaceState(null, "", addressOf(at, chosenLabel?.name)), 100);
}

function openFromAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const name = asked.get("show") ?? report.start.label;
  chosenLabel = [...callButtons.keys()].find((label) => label.name === name) ?? null;
  const at = Number.parseInt(asked.get("bscan"));
  viewer.open(frames, Number.isNaN(at) ? report.start.bscan : at);
}

/** The O key goes through the labels that this B-scan shows, and then to none. */
function nextLabel() {
  const shown = [...labels.filter((label) => isPresent(label, viewer.index)), null];
  choose(viewer.index, shown[(shown.indexOf(chosenLabel) + 1) % shown.length]);
}

function showVerdict() {
  byId("image").textContent = report.about.join(", ");
  if (report.home) byId("image").after(element("nav", {}, element("a", { href: report.home }, "Whole cohort")));
  byId("verdict").className = report.stage;
  byId("stage").textContent = report.headline;
  byId("explanation").append(...report.explanation.map((sentence) => element("p", { class: "sentence" }, sentence)));
  byId("warnings").append(
    ...report.warnings.map((warning) => element("li", { class: "sentence" }, warning)),
    ...report.doubts.map(({ text, bscan, label }) => element("li", { class: "sentence" }, `${text}: `,
      element("a", { href: addressOf(bscan, label) }, `see B-scan ${bscan}`))));
  if (!report.findings.length) return;
  const headings = ["Finding", "Call", "Probability", "Threshold", "Margin", "Needed"];
  byId("findings").append(
    element("tr", {}, ...headings.map((heading) => element("th", {}, heading))),
    ...report.findings.map(({ words, call, figures }) => {
      const row = tableRow(words, call, ...figures.map((figure) => figure.toFixed(2)));
      if (!figures.length) row.cells[1].colSpan = headings.length - 1;
      return row;
    }));
}

function addOverlays() {
  const ofChosen = (byLabel, at) => chosenLabel && isPresent(chosenLabel, at) && byLabel?.[chosenLabel.name];
  if (frames.some((frame) => frame.maps)) {
    viewer.addOverlay({
      name: "Heat map",
      legend: "tint: roughly where the model looked",
      draw: (frame, at) => (ofChosen(frame.maps, at) ? heatMap(frame, ofChosen(frame.maps, at)) : []),
    });
  }
  if (bscans.some((bscan, at) => bscan.extents && frames[at].src)) {
    viewer.addOverlay({
      name: "Extent",
      legend: "blue bar: its extent",
      draw: (frame, at) => extentMarks(frame, ofChosen(bscans[at].extents, at) || []),
    });
  }
}

showVerdict();
showMap();
byId("calls").append(...callButtons.values());
byId("provenance").append(element("dl", { class: "terms" },
  ...Object.entries(report.provenance).flatMap(([term, text]) => [element("dt", {}, term), element("dd", {}, text)])));
addOverlays();
openFromAddress();
window.onhashchange = openFromAddress;
document.onkeydown = (event) => {
  if (event.key.toLowerCase() === "o" && !(event.ctrlKey || event.metaKey || event.altKey)) nextLabel();
  else viewer.handleKey(event);
};
