// The cohort's page. CohortPage.java writes its data.
const { rows, cohort } = JSON.parse(byId("data").textContent);
const { stages } = cohort;
const rowsOf = (kind) => rows.filter((row) => row[0] === kind).map((row) => row.slice(1));

const CERTAINTY = {
  CONFIDENT: "established",
  LIKELY: "likely, but rests on a scan that is not confident",
  SUSPECTED: "suspected only",
  NOT_SEEN_AGAIN: "not seen again",
};

const eyes = rowsOf("eye").map(([patient, side, stage, summary, visits, onsets, rates]) => ({
  rates,
  patient, side, summary,
  stage: stages[stage],
  visits: visits.map(([day, stage, confident, reached, scan, key, lesions]) => ({
    day, confident, scan, key, lesions,
    stage: stages[stage],
    reached: stages[reached],
    words: lesions ? `single B-scan. ${lesions}` : stages[stage].words + (confident ? "" : ", not confident"),
  })),
  onsets: onsets.map(([stage, after, by, certainty]) =>
    ({ stage: stages[stage], after, by, certainty, established: certainty === "CONFIDENT" || certainty === "LIKELY" })),
}));
const axis = timeAxis(eyes);
const isLate = (onset) => onset.stage.name !== "EARLY_INTERMEDIATE";
const converts = (onset) => onset.established && onset.after !== null;
const interest = (eye) => eye.onsets.filter(converts).reduce((sum, onset) => sum + (isLate(onset) ? 2 : 1), 0);
eyes.sort((a, b) => interest(b) - interest(a) || b.visits.length - a.visits.length);

const EYE_FILTERS = [
  ["All eyes, conversions first", () => true],
  ["Converted to late AMD", (eye) => eye.onsets.some((onset) => converts(onset) && isLate(onset))],
  ["With an onset that is not established", (eye) => eye.onsets.some((onset) => !onset.established)],
  ...stages.filter((stage) => stage.eyes).map((stage) => [`Now ${stage.words}`, (eye) => eye.stage === stage]),
];

function showCounts() {
  byId("headline").textContent = [
    counted(cohort.scans, "scan"), `${counted(eyes.length, "eye")} with a timeline`,
    counted(lists.failures.total, "failure"), counted(cohort.unrelated, "unrelated file"),
  ].join(", ");
  byId("not-assessed").textContent = `Not assessed in any scan, and so not ruled out: ${cohort.notAssessed.join(", ")}.`;
  byId("not-assessed").hidden = !cohort.notAssessed.length;
  byId("pseudonyms").hidden = !cohort.pseudonyms;

  const most = Math.max(1, ...stages.map((stage) => stage.screened));
  const headings = ["Stage", "Scans", "Confident", "After screening", "Eyes at last visit", ""];
  byId("counts").append(element("tr", {}, ...headings.map((text) => element("th", {}, text))), ...stages.map((stage) => {
    const counts = [stage.scans, stage.confident, stage.screened, stage.eyes];
    const row = tableRow(stage.words, ...(stage.assessed ? counts.map(number) : ["not assessed", "", "", ""]),
      element("div", { class: "bar", style: `width: ${(100 * stage.screened) / most}%` }));
    row.firstChild.prepend(element("span", { class: "swatch" }));
    row.className = stage.name;
    return row;
  }));

  const margins = Object.entries(cohort.margins).map(([finding, margin]) => `${margin} for ${finding}`).join(" and ");
  byId("method").textContent = `Screening asks for a margin of ${margins}. `
    + ("leastQuality" in cohort
      ? `${counted(cohort.lowQuality, "scan")} below a quality index of ${cohort.leastQuality} left out. ` : "")
    + (cohort.assumeAmd ? "Every eye is assumed to have AMD. " : "")
    + `Evidence for the stages: ${cohort.evidence || "none"}. Model: ${cohort.model}.`;
}

function onsetLine({ stage, after, by, certainty }) {
  const when = after === null ? `first seen on ${isoDate(by)}` : `between ${isoDate(after)} and ${isoDate(by)}`;
  return element("div", { class: "hint sentence" }, `${stage.words} ${when}: ${CERTAINTY[certainty]}`);
}

function eyeRow(eye) {
  const last = eye.visits.at(-1);
  const title = `${named(eye.patient)}, ${eye.side === "OD" ? "right" : "left"} eye (${eye.side})`;
  const visitLine = (visit) => element("li", {},
    element("a", { href: reportOf(visit.key) }, `${isoDate(visit.day)}: ${visit.words}`), `, ${named(visit.scan)}`);
  return element("div", { class: "row eye" },
    element("div", {},
      element("b", {}, element("a", { href: reportOf(last.key), title: "Report of the last scan" }, title)),
      element("div", { class: `sentence ${eye.stage.name}` }, element("span", { class: "swatch" }), eye.summary),
      ...eye.onsets.map(onsetLine),
      ...(eye.rates ? [element("div", { class: "hint" }, eye.rates)] : []),
      element("details", { class: "hint screen-only" },
        element("summary", {}, counted(eye.visits.length, "scan")), element("ul", {}, ...eye.visits.map(visitLine)))),
    timelinePlot(eye, axis));
}

const manifestRow = (line) => (line === null ? "" : `manifest row ${line}`);
const columnsRow = (first, details, ...rest) => element("div", { class: "row columns" },
  element("div", {}, first, element("div", { class: "hint" }, details.filter(Boolean).join(", "))),
  ...rest.map((text) => element("div", { class: "sentence" }, text)));
const reviewList = (id) => new PagedList(id, {
  rows: cohort[id].first, total: cohort[id].total, pageSize: 5, draw: caseRow,
  names: (review) => [review.patient, review.scan.name, review.before?.name],
});

const lists = {
  eyes: new PagedList("timelines", {
    rows: eyes, pageSize: 10, draw: eyeRow, names: (eye) => [eye.patient, ...eye.visits.map((visit) => visit.scan)],
  }),
  conversions: reviewList("conversions"),
  doubts: reviewList("doubts"),
  unplaced: new PagedList("unplaced", {
    rows: rowsOf("unplaced"), pageSize: 10,
    draw: ([name, key, line, patient, result, reason]) => columnsRow(
      element("a", { href: reportOf(key) }, named(name)), [manifestRow(line), patient && named(patient)], reason, result),
    names: ([name, , line, patient, , reason]) => [name, manifestRow(line), patient, reason],
  }),
  failures: new PagedList("failures", {
    rows: rowsOf("failure"), pageSize: 10,
    draw: ([name, line, problem, remedy]) => columnsRow(named(name), [manifestRow(line)], problem, remedy),
    names: ([name, line, problem]) => [name, manifestRow(line), problem],
  }),
};

/** While something is sought, only the lists that have it are shown, so that it is at the top of the page. */
function search() {
  const sought = byId("search").value.trim().toLowerCase();
  document.body.classList.toggle("searching", sought !== "");
  const found = Object.values(lists).map((list) =>
    [list, list.search(sought, list === lists.eyes ? EYE_FILTERS[byId("filter").selectedIndex][1] : undefined)]);
  const anyFound = found.some(([, count]) => count);
  found.forEach(([list, count]) => (list.section.hidden = sought !== "" && anyFound && !count));
}

byId("filter").append(...EYE_FILTERS.map(([label]) => element("option", {}, label)));
byId("filter").onchange = search;
byId("search").oninput = () => {
  search();
  scrollTo(0, 0);
};
byId("key").onchange = async ({ target }) => {
  readKeyFile(await target.files[0].text());
  const fits = rows.some((row) => named(row[1]) !== row[1]);
  byId("key-status").textContent = fits ? "Real names are shown." : "That is not this cohort's key file.";
  Object.values(lists).forEach((list) => list.forget());
  search();
};
showCounts();
search();
// On the way back from a report, the browser refills the search box only after this script has run.
window.onpageshow = () => (byId("search").value || byId("filter").selectedIndex) && search();
