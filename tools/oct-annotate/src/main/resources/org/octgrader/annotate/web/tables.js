import { counted, element } from "./page.js";

const WEAK_KAPPA = 0.4;

const isolated = (text) => element("bdi", {}, text);
const quiet = (text) => element("p", { className: "quiet" }, text);

function table(headings, rows) {
  const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
  return element("table", {}, element("thead", {}, line("th", headings)), element("tbody", {}, ...rows.map((row) => line("td", row))));
}

export function gradersTable(graders, { replaceLink, revokeLink }) {
  if (graders.length === 0) {
    return quiet("No graders yet.");
  }
  return table(
    ["Name", "B-scans", "Volumes", "Assisted", "Mean per B-scan", "Last saved", "Personal link"],
    graders.map((grader) => [
      isolated(grader.name),
      grader.bScans,
      grader.volumes,
      grader.assisted,
      grader.bScans ? `${grader.meanSeconds.toFixed(1)} s` : "–",
      grader.lastSaved ? new Date(grader.lastSaved).toLocaleString([], { dateStyle: "short", timeStyle: "short" }) : "–",
      [
        ...(grader.token ? linkControls(grader) : []),
        element("button", { onclick: () => replaceLink(grader) }, "New link"),
        grader.token ? element("button", { onclick: () => revokeLink(grader) }, "Revoke") : "",
      ],
    ]),
  );
}

function linkControls(grader) {
  const link = element("input", { readOnly: true, value: new URL(`./#${grader.token}`, location).href, ariaLabel: `The link of ${grader.name}` });
  link.onfocus = () => link.select();
  const copy = element("button", {}, "Copy");
  copy.onclick = () => {
    link.select();
    // navigator.clipboard exists only under HTTPS and on localhost.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    copy.focus();
  };
  return [link, copy];
}

export function agreementTables({ bScans, volumes }) {
  const studies = [[bScans, "B-scan"], [volumes, "volume"]].filter(([study]) => study.labels.length > 0);
  if (studies.length === 0) {
    return [quiet("This appears once two graders have graded the same B-scan without a model's help. Set 2 or more graders for each, above.")];
  }
  return [
    quiet(`Cohen's kappa: the mean over pairs of graders, then each grader against the vote of the others. Amber is below ${WEAK_KAPPA}; a dash is undefined.`),
    ...studies.flatMap(([study, noun]) => [
      element("h3", {}, counted(study.images, noun)),
      element("div", { className: "scrolls" }, table(
        ["Label", "Voted present", "Pairs", ...study.graders.map(isolated)],
        study.labels.map((row) => [row.label, row.positives, ...[row.pairwise, ...row.leaveOut].map(kappa)]),
      )),
    ]),
  ];
}

function kappa(value) {
  return value === null ? "–" : element("span", { className: value < WEAK_KAPPA ? "warning" : "" }, value.toFixed(2));
}

export function scansTable(scans, setPatient) {
  if (scans.length === 0) {
    return [quiet("No scans found. Copy some into the folder and read it again, or upload them.")];
  }
  const origins = { file: "from the file", folder: "assumed", coordinator: "set here" };
  const rows = scans.map((scan) => [
    scan.id,
    fileOf(scan),
    scan.bScans,
    scan.grades,
    [
      element("input", { type: "number", min: 1, value: scan.patient, ariaLabel: `The patient of scan ${scan.id}`, onchange: (event) => setPatient(scan, event.target.value) }),
      element("span", { className: "quiet" }, origins[scan.patientFrom]),
    ],
  ]);
  return [table(["Scan", "File", "B-scans", "Grades", "Patient"], rows), scans.length >= 100 ? quiet("The first 100 are shown. Search for others.") : ""];
}

function fileOf({ path, series, copies, warnings }) {
  if (path === null) {
    return element("span", { className: "warning" }, "No longer in the folder; its grades are kept");
  }
  const remarks = [series > 0 && `series ${series}`, copies > 1 && `${copies} copies, graded once`, warnings];
  return [isolated(path), element("div", { className: "quiet" }, remarks.filter(Boolean).join(" · "))];
}

export function exportSummary({ folder, grades, training, unreadable }, download) {
  const windows = /^[A-Za-z]:\\|^\\\\/.test(folder);
  const path = (name) => (windows ? `"${folder}\\${name}"` : `'${`${folder}/${name}`.replaceAll("'", "'\\''")}'`);
  const part = (name, rows, contents, command) => [
    element("p", { className: "row" }, element("button", { onclick: () => download(name) }, `Download ${name}`), `${counted(rows, "row")}: ${contents}`),
    element("pre", {}, command),
  ];
  return [
    ...part("grades.csv", grades, "the grades made without a model's help.", `./oct agreement ${path("grades.csv")} --json agreement.json`),
    ...part("training.csv", training, "assisted grades too. Train on the server's copy, which lies beside its scans.", `./oct train biomarkers ${path("training.csv")} --out my-model`),
    unreadable.length ? element("p", { className: "warning" }, `Left out of training.csv, as their files are gone or cannot be read: scans ${unreadable.join(", ")}.`) : "",
  ];
}
