import { inTurn, request, token } from "./api.js";
import { savingField } from "./field.js";
import { gradersSection } from "./graders.js";
import { $, counted, element, say, showScreen } from "./page.js";
import { scansSection } from "./scans.js";
import { agreementTables, exportSummary } from "./tables.js";
import { uploadSection } from "./upload.js";

const POLL_MS = 5_000;
// A grade can be corrected or a dispute settled without any count changing, so the slow figures are read this often too.
const SLOW_FIGURES_MS = 15_000;

const call = (method, path, body) => request(method, `coordinator/${path}`, body);
const server = { act, call, put };
const drawGraders = gradersSection(server);
const drawScans = scansSection(server);
const showGradersPerScan = savingField($("graders-per-scan"), $("graders-per-scan-outcome"), (value) => put("graders-per-scan", Number(value)));
let overview;
let slowFigures = { state: "", at: 0 };
let unreachable = false;

function refresh() {
  return inTurn(async () => {
    overview = await call("GET", "overview");
    drawProgress(overview);
    drawGraders(overview.graders);
    $("problems").replaceChildren(...overview.problems.map((problem) => element("li", {}, problem)));
    showScreen("work");
    await drawScans();
  });
}

/** Reads the figures that take seconds in a large study. */
async function refreshSlowFigures() {
  const state = JSON.stringify(overview);
  if (state === slowFigures.state && Date.now() - slowFigures.at < SLOW_FIGURES_MS) {
    return;
  }
  const asked = (slowFigures = { state, at: Date.now() });
  const [agreement, { OPEN = 0, MAJORITY = 0, FINAL = 0 }] = await Promise.all([call("GET", "agreement"), call("GET", "disputes")]);
  if (asked === slowFigures) {
    $("agreement").replaceChildren(...agreementTables(agreement));
    $("disputes").textContent = OPEN + MAJORITY + FINAL === 0
      ? "None. A B-scan or a volume is disputed when it has all its grades and they differ."
      : `${counted(OPEN + MAJORITY + FINAL, "dispute")}. Open, with no majority: ${OPEN}. Following the majority: ${MAJORITY}. With a final answer: ${FINAL}.`;
  }
}

function drawProgress({ totals, gradersMissing, gradersPerScan, suggestions, leastCertainFirst }) {
  $("totals").textContent = `${totals.done.toLocaleString("en")} of ${counted(totals.needed, "grade")} given, for `
    + `${counted(totals.bScans, "B-scan")} in ${counted(totals.scans, "scan")} of ${counted(totals.patients, "patient")}.`
    + (totals.excluded > 0 ? ` Taken out: ${counted(totals.excluded, "scan")}.` : "");
  Object.assign($("progress"), { max: Math.max(1, totals.needed), value: totals.done });
  showGradersPerScan(gradersPerScan);
  say("too-few", gradersMissing > 0 && `To finish, add ${counted(gradersMissing, "grader")}.`);
  say("assumed", totals.assumedPatients > 0 && `No patient is named in ${counted(totals.assumedPatients, "scan")}, so their patients are assumed from `
    + "their folders and uploads. Give scans of the same person the same number, or a trained model will seem better than it is.");
  const ranking = totals.unranked ? ` (${counted(totals.unranked, "B-scan")} still to rank)` : "";
  const help = [suggestions && "suggestions", leastCertainFirst && `least certain first${ranking}`].filter(Boolean);
  say("assisted", help.length > 0 && `Model-assisted: ${help.join(", ")}`);
}

/** Draws the page again after a change. If that fails, the change still stands, and the next poll reports the failure. */
function redraw() {
  const drawn = refresh();
  drawn.then(refreshSlowFigures).catch(() => {});
  return drawn.catch(() => {});
}

/** Saves one value, or throws. */
async function put(path, value) {
  await inTurn(() => call("PUT", path, { value }));
  await redraw();
}

/** Does what the coordinator asked, and shows the outcome. */
async function act(action, control = {}) {
  control.disabled = true;
  try {
    say("alert", "");
    await action();
    await redraw();
  } catch (refusal) {
    say("alert", refusal.message);
  } finally {
    control.disabled = false;
  }
}

async function poll() {
  const start = performance.now();
  try {
    if (!document.hidden || !overview) {
      await refresh();
      await refreshSlowFigures();
      if (unreachable) {
        say("alert", "");
      }
      unreachable = false;
    }
  } catch (refusal) {
    if (refusal.status === 401) {
      showScreen("signed-out");
      return;
    }
    unreachable = true;
    say("alert", `${refusal.message} These figures may be out of date.`);
  }
  // In a large study the figures take seconds, and the server's time belongs to the graders.
  setTimeout(poll, Math.min(60_000, Math.max(POLL_MS, 20 * (performance.now() - start))));
}

async function exportTables() {
  $("exported").replaceChildren(...exportSummary(await call("POST", "export"), download));
}

/** Exports again first, so that the file and the counts beside it hold every grade so far. */
function download(name) {
  act(async () => {
    await exportTables();
    const href = URL.createObjectURL(await call("GET", `export/${name}`));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

uploadSection(server, () => overview.maxUploadBytes);
$("export").onclick = () => act(exportTables, $("export"));
$("refresh").onclick = () => act(() => call("POST", "refresh"), $("refresh"));
$("adjudicate").href = `./#${token}`;
say("local", ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname)
  && "These links work on this machine only. For graders elsewhere, start the server with --host.");
poll();
