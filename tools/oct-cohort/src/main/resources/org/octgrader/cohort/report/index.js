
const { eyes: packedEyes, cohort } = JSON.parse(document.getElementById("data").textContent);
const { stages } = cohort;
const byId = id => document.getElementById(id);
const number = count => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const scanName = (image, series) => image + (series ? `, series ${series}` : "");

const eyes = packedEyes.map(([patient, side, stage, summary, visits, onsets]) => ({
  patient, side, stage, summary,
  visits: visits.map(([day, stage, confident, reached, scan]) => ({ day, stage, confident, reached, scan })),
  onsets: onsets.map(([stage, after, by, certainty]) =>
    ({ stage, after, by, certainty, established: certainty === "CONFIDENT" || certainty === "LIKELY" })),
}));

/** Strings among the children become text, never markup. */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** Shows one page of a list at a time, so that its length does not matter. */
function paged(section, rows, total, pageSize, draw, start = 0) {
  const end = Math.min(rows.length, start + pageSize);
  const turn = (label, to) => {
    const button = element("button", "", label);
    button.disabled = to < 0 || to >= rows.length;
    button.onclick = () => paged(section, rows, total, pageSize, draw, to);
    return button;
  };
  const place = `${number(start + 1)} to ${number(end)} of ${number(total)}`
    + (total > rows.length ? `; this page holds the first ${number(rows.length)}` : "");
  const buttons = rows.length > pageSize ? [turn("Previous", start - pageSize), turn("Next", end)] : [];
  byId(section).querySelector(".list").replaceChildren(
    element("div", "pager", ...buttons, rows.length ? place : "None"), ...rows.slice(start, end).map(draw));
}

function showCounts() {
  byId("headline").textContent = [
    counted(cohort.scans, "scan"), `${counted(eyes.length, "eye")} with a timeline`,
    counted(cohort.failures.total, "failure"), counted(cohort.unrelated, "unrelated file"),
  ].join(", ");
  if (cohort.notAssessed.length) byId("not-assessed").textContent = `Not assessed: ${cohort.notAssessed.join(", ")}.`;
  const most = Math.max(1, ...stages.map(stage => stage.screened));
  const headings = ["Stage", "Scans", "Confident", "After screening", "Eyes at last visit", ""];
  byId("counts").append(element("tr", "", ...headings.map(text => element("th", "", text))), ...stages.map(stage => {
    const bar = element("div", "bar");
    bar.style.width = `${100 * stage.screened / most}%`;
    const counts = [stage.scans, stage.confident, stage.screened, stage.eyes];
    const cells = stage.assessed ? counts.map(number) : ["not assessed", "", "", ""];
    return element("tr", stage.name, element("td", "", element("span", "swatch"), stage.words),
      ...cells.map(text => element("td", "", text)), element("td", "", bar));
  }));
  const margins = Object.entries(cohort.margins).map(([finding, margin]) => `${margin} for ${finding}`).join(" and ");
  byId("method").textContent = `Screening makes a late call indeterminate below a margin of ${margins}. `
    + ("leastQuality" in cohort
      ? `${counted(cohort.lowQuality, "scan")} below a quality index of ${cohort.leastQuality} left out. ` : "")
    + (cohort.assumeAmd ? "Every eye is assumed to have AMD. " : "")
    + `Evidence: ${cohort.evidence || "none"}. Bundle: ${cohort.bundle}.`;
}

function eyeRow(eye) {
  const onsets = eye.onsets.map(({ stage, after, by, certainty }) => element("div", "hint",
    `${stages[stage].words}${after === null ? ", onset unknown," : ` after ${isoDate(after)} and`} by ${isoDate(by)}`
    + ` (${certainty.toLowerCase().replaceAll("_", " ")})`));
  return element("div", "row eye",
    element("div", "", element("b", "", `${eye.patient} ${eye.side}`), element("div", "", eye.summary), ...onsets),
    timelinePlot(eye, stages));
}

function showEyes() {
  const isLate = onset => stages[onset.stage].name !== "EARLY_INTERMEDIATE";
  const converts = onset => onset.established && onset.after !== null;
  const filters = [
    ["All eyes, conversions first", () => true],
    ["Converted to late AMD", eye => eye.onsets.some(onset => converts(onset) && isLate(onset))],
    ["With an onset that is not established", eye => eye.onsets.some(onset => !onset.established)],
    ...stages.flatMap((stage, index) => stage.eyes ? [[`Now ${stage.words}`, eye => eye.stage === index]] : []),
  ];
  eyes.forEach(eye => eye.interest = eye.onsets.filter(converts).reduce((sum, onset) => sum + (isLate(onset) ? 2 : 1), 0));
  eyes.sort((a, b) => b.interest - a.interest || b.visits.length - a.visits.length);
  byId("filter").append(...filters.map(([label]) => element("option", "", label)));
  const update = () => {
    const sought = byId("search").value.trim().toLowerCase();
    const matches = text => text.toLowerCase().includes(sought);
    const chosen = eyes.filter(filters[byId("filter").selectedIndex][1])
      .filter(eye => !sought || matches(eye.patient) || eye.visits.some(visit => matches(visit.scan)));
    paged("timelines", chosen, chosen.length, 10, eyeRow);
  };
  byId("search").oninput = byId("filter").onchange = update;
  update();
}

function caseRow(review) {
  const who = review.patient ? `${review.patient} ${review.eye ?? ""}` : "Unknown patient";
  const when = i => review.scans.length > 1 && i === 0 ? "Before, " : "";
  const places = review.scans.map((scan, i) => element("div", "hint",
    `${when(i)}${scanName(scan.image, scan.series)}: B-scan ${scan.bscans.map(bScan => bScan.index).join(", ")}`));
  const figures = review.scans.flatMap((scan, i) => scan.bscans.filter(bScan => bScan.jpeg).map(bScan => {
    const picture = element("img", "");
    picture.src = `data:image/jpeg;base64,${bScan.jpeg}`;
    picture.alt = `${when(i)}${scan.date ? scan.date + ", " : ""}B-scan ${bScan.index}`;
    return element("figure", "", picture, element("figcaption", "", picture.alt));
  }));
  return element("div", "row", element("b", "", who), ` ${review.claim}`,
    element("div", "", `Scan: ${review.stage} (${review.reason})`), ...places, element("div", "pictures", ...figures));
}

const cellsRow = cells => element("div", "row cells", ...cells.map(text => element("span", "", text)));
const show = (section, pageSize, draw) => paged(section, cohort[section].first, cohort[section].total, pageSize, draw);

showCounts();
showEyes();
show("conversions", 5, caseRow);
show("doubts", 5, caseRow);
show("unplaced", 10, ([image, series, ...rest]) => cellsRow([scanName(image, series), ...rest]));
show("failures", 10, cellsRow);
