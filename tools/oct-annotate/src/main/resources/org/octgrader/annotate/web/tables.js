import { counted, element, isolated } from "./page.js";

const WEAK_KAPPA = 0.4;

export const quiet = (text) => element("p", { className: "quiet" }, text);

const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));

function table(headings, rows) {
  return element("table", {}, element("thead", {}, line("th", headings)), element("tbody", {}, ...rows.map((row) => line("td", row))));
}

/**
 * Makes a table whose rows stay in place when it is drawn again, so that nothing being typed or clicked is lost.
 * makeRow(item) returns { cells, update(item, row) }. The result draws a list of items, each of which has an id.
 */
export function liveTable(container, headings, makeRow) {
  const shown = table(headings, []);
  const [body] = shown.tBodies;
  const whenEmpty = quiet("");
  const rows = new Map();
  container.append(shown, whenEmpty);
  return (items, emptyText) => {
    for (const [id, { row }] of rows) {
      if (!items.some((item) => item.id === id)) {
        row.remove();
        rows.delete(id);
      }
    }
    items.forEach((item, index) => {
      if (!rows.has(item.id)) {
        const { cells, update } = makeRow(item);
        rows.set(item.id, { row: body.insertBefore(line("td", cells), body.rows[index] ?? null), update });
      }
      const { row, update } = rows.get(item.id);
      update(item, row);
    });
    shown.hidden = items.length === 0;
    Object.assign(whenEmpty, { hidden: items.length > 0, textContent: emptyText });
  };
}

export function agreementTables({ bScans, volumes }) {
  const studies = [[bScans, "B-scan"], [volumes, "volume"]].filter(([study]) => study.labels.length > 0);
  if (studies.length === 0) {
    return [quiet("This appears once two graders have graded the same B-scan without a model's help, which takes 2 or more graders for each.")];
  }
  return [
    quiet(`Cohen's kappa: the mean over pairs of graders, then each grader against the vote of the others. Amber is below ${WEAK_KAPPA}; a dash is undefined.`),
    ...studies.flatMap(([study, noun]) => [
      element("h3", {}, `${counted(study.images, noun)} with two grades or more; the graders differ on ${study.differing.toLocaleString("en")}`),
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

export function exportSummary({ folder, grades, reference, training, extents, unsettled, unreadable, ownLabels }, download) {
  const windows = /^[A-Za-z]:\\|^\\\\/.test(folder);
  const path = (name) => (windows ? `"${folder}\\${name}"` : `'${`${folder}/${name}`.replaceAll("'", "'\\''")}'`);
  const own = ownLabels.map((label) => ` --label ${label}`).join("");
  const part = (name, rows, contents, command) => [
    element("p", { className: "row" }, element("button", { name, onclick: () => download(name) }, `Download ${name}`), `${counted(rows, "row")}: ${contents}`),
    command ? element("pre", {}, command) : "",
  ];
  const warning = (text) => element("p", { className: "warning" }, text);
  return [
    ...part("grades.csv", grades, "the independent grades.", `./oct agreement ${path("grades.csv")}${own} --keep-unagreed --json agreement.json`),
    ...part("reference.csv", reference, "one settled answer for each B-scan and volume.", `./oct evaluate predictions.csv ${path("reference.csv")}${own}`),
    ...part("training.csv", training, "final answers, and assisted grades too. Train on the server's copy, which lies beside its scans.",
      `./oct train biomarkers ${path("training.csv")}${own}${extents ? ` --extents ${path("extents.csv")}` : ""} --out my-model`),
    ...(extents ? part("extents.csv", extents, "where the lesions of training.csv lie.") : []),
    unsettled ? warning(`${counted(unsettled, "open dispute")}: left out of reference.csv, and with the disputed labels empty in training.csv.`) : "",
    unreadable.length ? warning(`Left out of training.csv, as their files are gone or cannot be read: scans ${unreadable.join(", ")}.`) : "",
  ];
}
