import { request } from "./api.js";
import { $, counted, element, say, showScreen } from "./page.js";
import { agreementTables, exportSummary, gradersTable, scansTable } from "./tables.js";

const POLL_MS = 5_000;

const call = (method, path, body) => request(method, `coordinator/${path}`, body);
const drawn = new Map();
let maxUploadBytes;
let unreachable = false;

/** Redraws a part when its data has changed. A poll leaves alone a part in which someone is typing or copying. */
async function redraw(id, data, polling, draw) {
  const state = JSON.stringify(data);
  const inUse = document.hasFocus() && document.activeElement instanceof HTMLInputElement && $(id).contains(document.activeElement);
  if (drawn.get(id) !== state && !(polling && inUse)) {
    $(id).replaceChildren(...[await draw()].flat());
    drawn.set(id, state);
  }
}

async function refresh(polling = false) {
  const overview = await call("GET", "overview");
  const { graders, problems } = overview;
  maxUploadBytes = overview.maxUploadBytes;
  drawProgress(overview);
  await redraw("graders", graders, polling, () => gradersTable(graders, { replaceLink, revokeLink }));
  await redraw("problems", problems, polling, () => problems.map((problem) => element("li", {}, problem)));
  showScreen("work");
  const scans = await call("GET", `scans?search=${encodeURIComponent($("search").value)}`);
  await redraw("scans", scans, polling, () => scansTable(scans, setPatient));
  await redraw("agreement", graders, polling, async () => agreementTables(await call("GET", "agreement")));
}

function drawProgress({ totals, graders, gradersPerScan, suggestions, leastCertainFirst }) {
  $("totals").textContent = `${totals.done.toLocaleString("en")} of ${counted(totals.needed, "grade")} given, for `
    + `${counted(totals.bScans, "B-scan")} in ${counted(totals.scans, "scan")} of ${counted(totals.patients, "patient")}.`;
  Object.assign($("progress"), { max: Math.max(1, totals.needed), value: totals.done });
  if (document.activeElement !== $("graders-per-scan")) {
    $("graders-per-scan").value = gradersPerScan;
  }
  const active = graders.filter((grader) => grader.token).length;
  say("too-few", active < gradersPerScan && totals.done < totals.needed && `To finish, add ${counted(gradersPerScan - active, "grader")}.`);
  say("assumed", totals.assumedPatients > 0 && `No patient is named in ${counted(totals.assumedPatients, "scan")}, so each top folder or loose file `
    + "is taken as one patient. Give scans of the same person the same number, or a trained model will seem better than it is.");
  const ranking = totals.unranked ? ` (${counted(totals.unranked, "B-scan")} still to rank)` : "";
  const help = [suggestions && "suggestions", leastCertainFirst && `least certain first${ranking}`].filter(Boolean);
  say("assisted", help.length > 0 && `Model-assisted: ${help.join(", ")}`);
}

/** Does what the coordinator asked, and shows the outcome. */
async function act(action, control = {}) {
  control.disabled = true;
  try {
    say("alert", "");
    await action();
    await refresh();
  } catch (refusal) {
    say("alert", refusal.message);
  } finally {
    control.disabled = false;
  }
}

async function poll() {
  const start = performance.now();
  try {
    if (!document.hidden || drawn.size === 0) {
      await refresh(true);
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

function replaceLink(grader) {
  if (!grader.token || confirm(`The present link of ${grader.name} will stop working.`)) {
    act(() => call("POST", `graders/${grader.id}/link`));
  }
}

function revokeLink(grader) {
  if (confirm(`${grader.name} will no longer be able to sign in. Their grades stay.`)) {
    act(() => call("DELETE", `graders/${grader.id}/link`));
  }
}

function setPatient(scan, patient) {
  act(() => call("PUT", `scans/${scan.id}/patient`, { value: Math.trunc(patient) }));
}

function download(name) {
  act(async () => {
    const href = URL.createObjectURL(await call("GET", `export/${name}`));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

async function upload(files) {
  const name = files.length === 1 ? files[0].name : counted(files.length, "file");
  const outcome = element("span", {}, "uploading…");
  $("uploaded").append(element("li", {}, element("bdi", {}, name), ": ", outcome));
  try {
    // The server refuses it too, but a browser reports that as a broken connection.
    if (files.reduce((bytes, file) => bytes + file.size, 0) > maxUploadBytes) {
      throw new Error(`Larger than ${maxUploadBytes / 2 ** 20} MB. Copy it into the folder, or raise --max-upload.`);
    }
    const form = new FormData();
    files.forEach((file) => form.append("file", file));
    await call("POST", "scans", form);
    outcome.textContent = "added";
  } catch (refusal) {
    Object.assign(outcome, { textContent: refusal.message, className: "warning" });
  }
}

$("add-grader").onsubmit = (event) => {
  event.preventDefault();
  act(async () => {
    await call("POST", "graders", { name: $("grader-name").value });
    $("grader-name").value = "";
  });
};
$("graders-per-scan").onchange = (event) => act(() => call("PUT", "graders-per-scan", { value: Math.trunc(event.target.value) }));
$("export").onclick = () => act(async () => $("exported").replaceChildren(...exportSummary(await call("POST", "export"), download)), $("export"));
$("refresh").onclick = () => act(() => call("POST", "refresh"), $("refresh"));
$("search").onchange = () => act(() => {});
$("files").onchange = () => act(async () => {
  const files = [...$("files").files];
  $("uploaded").replaceChildren();
  for (const scan of $("one-scan").checked ? [files] : files.map((file) => [file])) {
    await upload(scan);
  }
  $("files").value = "";
}, $("files"));
say("local", ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname)
  && "These links work on this machine only. For graders elsewhere, start the server with --host.");
poll();
