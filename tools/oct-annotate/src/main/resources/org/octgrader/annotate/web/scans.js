// The coordinator's list of scans.
import { savingField } from "./field.js";
import { $, counted, element, isolated } from "./page.js";
import { liveTable } from "./tables.js";

const HEADINGS = ["Scan", "", "Name", "B-scans", "Grades", "Patient", ""];
const ORIGINS = { file: "from the file", folder: "assumed", coordinator: "set here" };
const TYPING_PAUSE_MS = 250;

// Each thumbnail makes the server decode a volume, so they are asked for one at a time.
let lastThumbnail = Promise.resolve();

/** Sets up the section, and returns the function that reads and draws its present page. */
export function scansSection({ act, call, put }) {
  let wanted = 0;
  let shown = 0;
  let searchTimer;
  const turnTo = (page) => act(() => (wanted = page));
  $("search").oninput = () => {
    clearTimeout(searchTimer);
    searchTimer = setTimeout(() => turnTo(0), TYPING_PAUSE_MS);
  };
  $("previous-page").onclick = () => turnTo(shown - 1);
  $("next-page").onclick = () => turnTo(shown + 1);
  const draw = liveTable($("scans"), HEADINGS, (scan) => row(scan, { act, call, put }));
  return async () => {
    const search = $("search").value.trim();
    const found = await call("GET", `scans?page=${wanted}&search=${encodeURIComponent(search)}`);
    draw(found.rows, search ? "No scan has that name or number." : "No scans yet. Upload some, or copy them into the folder and read it again.");
    $("page").textContent = `${counted(found.found, "scan")}, page ${found.page + 1} of ${found.pages}`;
    $("previous-page").disabled = found.page === 0;
    $("next-page").disabled = found.page === found.pages - 1;
    shown = found.page;
  };
}

function row(first, { act, call, put }) {
  let scan = first;
  const path = `scans/${scan.id}`;
  const thumbnail = element("canvas", { width: 224, height: 128, role: "img", ariaLabel: `The middle B-scan of scan ${scan.id}` });
  const [name, grades] = [element("div", {}), element("span", {})];
  const patient = element("input", { type: "number", min: 1, required: true, ariaLabel: `The patient of scan ${scan.id}` });
  const origin = element("span", { className: "quiet" });
  const outcome = element("div", { className: "warning" });
  const showPatient = savingField(patient, outcome, (value) => put(`${path}/patient`, Number(value)));
  const exclude = element("button", { onclick: () => act(() => call("PUT", `${path}/excluded`, { value: !scan.excluded }), exclude) });
  // Without its thumbnail the row still serves, and a file that cannot be read is listed above the table.
  lastThumbnail = lastThumbnail
    .then(async () => scan.name !== null && thumbnail.isConnected && paint(thumbnail, await call("GET", `${path}/thumbnail`)))
    .catch(() => {});
  return {
    cells: [scan.id, thumbnail, name, scan.bScans, grades, [patient, origin, outcome], exclude],
    update(fresh, line) {
      scan = fresh;
      name.replaceChildren(...nameOf(scan));
      grades.textContent = scan.grades;
      showPatient(scan.patient);
      origin.textContent = ORIGINS[scan.patientFrom];
      exclude.textContent = scan.excluded ? "Put back" : "Take out";
      exclude.ariaLabel = `${exclude.textContent} scan ${scan.id}`;
      line.classList.toggle("struck", scan.excluded);
    },
  };
}

async function paint(canvas, jpeg) {
  const bitmap = await createImageBitmap(jpeg, { resizeWidth: canvas.width, resizeHeight: canvas.height, resizeQuality: "high" });
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
}

function nameOf({ name, series, copies, warnings, excluded }) {
  const remarks = [excluded && "taken out of the study", series > 0 && `series ${series}`, copies > 1 && `${copies} copies, graded once`, warnings];
  return [
    name === null ? element("span", { className: "warning" }, "No longer in the folder; its grades are kept") : isolated(name),
    element("div", { className: "quiet" }, remarks.filter(Boolean).join(" · ")),
  ];
}
