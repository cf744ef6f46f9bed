// The measurements of the scan report: boundaries on the B-scan, en-face maps, and figures. MeasurementData.java says
// what `report.measured` holds. A map is drawn in millimetres on the fundus.

const BOUNDARIES = [["ILM", "#38d6ff", "blue"], ["RPE", "#ff5fa8", "pink"], ["BM", "#ffe14a", "yellow"]];

/** A line through the middles of the columns, with a gap wherever the boundary was not measured. */
const boundaryPath = (rows) =>
  rows.map((row, x) => (row === null ? "" : `${rows[x - 1] == null ? "M" : "L"}${x + 0.5} ${row}`)).join("");

function etdrsGrid([x, y]) {
  const diagonals = [[1, 1], [1, -1], [-1, 1], [-1, -1]].map(([right, down]) =>
    [0.5, 3].map((radius) => `${x + right * radius * Math.SQRT1_2} ${y + down * radius * Math.SQRT1_2}`));
  return shape("g", { class: "etdrs" },
    ...[0.5, 1.5, 3].map((r) => shape("circle", { cx: x, cy: y, r })),
    shape("path", { d: diagonals.map(([from, to]) => `M${from}L${to}`).join("") }));
}

function enFaceMap(measured, map) {
  const { frame, columns, lines, lineOfBScan } = measured;
  const raster = shape("g", { transform: `matrix(${measured.placing})` },
    shape("image", { class: "values", href: map.src, width: columns, height: lines, preserveAspectRatio: "none" }),
    shape("line", { class: "shown", x2: columns }));
  const label = map.lesion ? labels.find(({ name }) => name === map.title) : undefined;
  const title = label?.words ?? map.title;
  const open = (event) => {
    const line = new DOMPoint(event.clientX, event.clientY).matrixTransform(raster.getScreenCTM().inverse()).y - 0.5;
    const distances = lineOfBScan.map((own) => Math.abs(own - line));
    choose(distances.indexOf(Math.min(...distances)), label ?? chosenLabel);
    byId("viewer").scrollIntoView({ block: "nearest" });
  };
  // Browsers round very small type, so text is set in hundredths of a millimetre.
  const text = (x, y, words) => shape("text", { transform: `translate(${x} ${y}) scale(0.01)` }, words);
  const [left, bottom] = [frame[0] + 0.2, frame[1] + frame[3] - 0.15];
  return element("figure", {},
    element("figcaption", { class: "sentence" }, title),
    shape("svg", { viewBox: frame.join(" "), role: "img", "aria-label": `Map: ${title}`, onclick: open },
      ...(measured.localizer ? [shape("use", { href: "#localizer" })] : []),
      raster,
      etdrsGrid(measured.centre),
      ...map.captions.map((caption) => text(caption.x, caption.y, caption.text)),
      shape("path", { class: "millimetre", d: `M${left} ${bottom}h1` }),
      text(left + 0.5, bottom - 0.25, "1 mm")),
    element("div", { class: "colours" }, map.ends[0],
      element("span", { style: `background: linear-gradient(90deg, ${map.colours})` }), map.ends[1]));
}

function enFaceMaps(measured) {
  const maps = element("div", { class: "en-face" }, ...measured.maps.map((map) => enFaceMap(measured, map)));
  const hint = element("p", { class: "hint" }, `The ETDRS grid is centred on ${measured.centredOn}. `,
    element("span", { class: "screen-only" }, "Click a map to see the B-scan there; the orange line is the one shown. "));
  if (measured.localizer) {
    maps.append(shape("svg", { class: "definitions" }, shape("defs", {}, shape("image", { id: "localizer", ...measured.localizer }))));
    const fade = (event) => maps.style.setProperty("--opacity", event.target.value);
    hint.append(element("label", { class: "screen-only" }, "Localizer ",
      element("input", { type: "range", min: 0, max: 1, step: 0.05, value: 0.75, oninput: fade, "aria-label": "Opacity of the maps" }), " map"));
    maps.style.setProperty("--opacity", 0.75);
  }
  return [maps, hint];
}

function markLine(at) {
  const line = report.measured.lineOfBScan?.[at] + 0.5;
  for (const mark of document.querySelectorAll(".en-face .shown")) mark.setAttribute("transform", `translate(0 ${line})`);
}

function figureLists({ figures }) {
  const reasons = [...new Set(figures.map(({ whyNot }) => whyNot).filter(Boolean))];
  const titlesFor = (reason) => {
    const titles = figures.filter(({ whyNot }) => whyNot === reason).map(({ title }) => title);
    return titles.length === figures.length ? "every figure" : titles.join("; ");
  };
  return [
    element("dl", { class: "figures" }, ...figures.filter(({ text }) => text)
      .map(({ title, text }) => element("div", {}, element("dt", {}, title), element("dd", {}, text)))),
    ...reasons.map((reason) => element("p", { class: "hint" }, `Not measured (${reason}): ${titlesFor(reason)}.`)),
  ];
}

function showMeasurements(measured) {
  const sources = BOUNDARIES.filter(([name]) => measured.sources?.[name]).map(([name]) => `${name} ${measured.sources[name]}`);
  addSection("measurements", "Measurements",
    element("ul", { class: "warning" }, ...measured.notes.map((note) => element("li", { class: "sentence" }, note))),
    ...(measured.maps.length ? enFaceMaps(measured) : []),
    ...figureLists(measured),
    element("p", { class: "hint" }, sources.length ? `Boundaries: ${sources.join(", ")}. ` : "",
      "Drusen figures count any lifted pigment epithelium. The areas of biomarkers come from the model's extents, and " +
      "have not been checked against experts."));
  if (frames.some((frame) => frame.boundaries)) {
    viewer.addOverlay({
      name: "Boundaries",
      legend: BOUNDARIES.map(([name, , colour]) => `${colour}: ${name}`).join(", "),
      draw: (frame) => BOUNDARIES.filter(([name]) => frame.boundaries?.[name].some((row) => row !== null))
        .map(([name, stroke]) => shape("path", { class: "boundary", d: boundaryPath(frame.boundaries[name]), stroke })),
    });
  }
  whenShown.push(markLine);
  markLine(viewer.index);
}

if (report.measured) showMeasurements(report.measured);
