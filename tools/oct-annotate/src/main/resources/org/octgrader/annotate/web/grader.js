import { request } from "./api.js";
import { drawDefinitions, drawLabels, suggestedCodes, toggled } from "./labels.js";
import { $, element, say, showScreen } from "./page.js";
import { preload } from "./pictures.js";
import { time } from "./stopwatch.js";
import { startOf, Viewer } from "./viewer.js";

const ANSWER_MS = 20_000;
const RETRY_MS = 4_000;

const viewer = new Viewer(drawState, pictureFailed);
let welcome;
let tasks = []; // The first is on the screen.
let graded = 0;
let busy = false; // A save or an undo is under way.
let unsaved = false; // The grade on the screen failed to save.
let lastCall = Promise.resolve();
let retry;

const protocolOf = (task) => (task.bScan === null ? welcome.volume : welcome.bScan);

/** Runs exchanges one after another, so that no list of tasks is older than the last save. */
function inTurn(exchange) {
  return (lastCall = lastCall.then(exchange, exchange));
}

const call = (method, path, body) => request(method, `grader/${path}`, body, { timeout: ANSWER_MS });

function showFailure(refusal, message) {
  if (refusal.status === 401) {
    tasks = [];
    viewer.show(undefined);
    showScreen("signed-out");
  }
  say("alert", refusal.status === 401 && !unsaved ? "" : message);
}

function fetchTasksSoon() {
  clearTimeout(retry);
  retry = setTimeout(fetchTasks, RETRY_MS);
}

function fetchTasks() {
  return inTurn(async () => {
    try {
      if (!welcome) {
        welcome = await call("GET", "welcome");
        $("name").textContent = welcome.name;
        drawDefinitions("b-scan-definitions", welcome.bScan);
        drawDefinitions("volume-definitions", welcome.volume);
      }
      take(await call("POST", "tasks"), tasks[0]);
      if (!unsaved) {
        say("alert", "");
      }
    } catch (refusal) {
      if (!unsaved) {
        showFailure(refusal, `${refusal.message} Trying again. What you have saved is safe.`);
      }
      if (refusal.status !== 401) {
        fetchTasksSoon();
      }
    }
  });
}

/** Takes the server's list. The task on the screen, if given, stays there; choices not yet saved are kept. */
function take(queue, staying) {
  const dealt = queue.tasks.map((task) =>
    Object.assign(tasks.find((known) => known.item === task.item) ?? task, { suggestion: queue.suggestions[task.item] }));
  tasks = staying ? [staying, ...dealt.filter((task) => task !== staying)] : dealt;
  graded = queue.graded;
  $("assisted").hidden = !queue.assisted;
  if (staying) {
    drawChoice();
    viewer.draw();
  } else {
    showTask();
  }
  tasks.forEach((task) => preload(task.scan, startOf(task), 1));
  if (tasks.length === 0) {
    showScreen("finished");
    fetchTasksSoon();
  }
}

function showTask() {
  const [task] = tasks;
  $("count").textContent = `${graded} graded`;
  $("where").textContent = task ? describe(task) : "";
  if (task) {
    showScreen("work");
    $("question").textContent = task.bScan === null ? "Now the whole volume" : "What does this B-scan show?";
    $("hint").textContent = task.bScan === null ? "Look through all of it with ← and →." : "";
    drawChoice();
  } else {
    $("work").hidden = true;
  }
  viewer.show(task);
  drawState();
}

function describe({ scan, bScan }) {
  const part = bScan === null ? `all ${scan.bScans} B-scans` : `B-scan ${bScan + 1} of ${scan.bScans}`;
  return [`Scan ${scan.id}`, { OD: "right eye", OS: "left eye" }[scan.eye], part].filter(Boolean).join(" · ");
}

function drawChoice() {
  const [task] = tasks;
  drawLabels(protocolOf(task), task.labels, task.suggestion, press);
}

function drawState() {
  const ready = !busy && tasks.length > 0 && viewer.isLoaded;
  $("work").ariaBusy = !ready;
  $("save").disabled = !ready;
  time(ready ? tasks[0] : null);
}

function pictureFailed(refusal, scan) {
  if (refusal.status === 410 && tasks[0]?.scan.id === scan.id) {
    tasks = [];
    showTask();
    fetchTasks();
  } else {
    if (!unsaved) {
      showFailure(refusal, `A B-scan could not be loaded. ${refusal.message} Trying again.`);
    }
    fetchTasksSoon();
  }
}

function choose(codes, hint) {
  if (!busy) {
    tasks[0].labels = codes;
    $("hint").textContent = hint;
    drawChoice();
  }
}

function press(label) {
  choose(toggled(protocolOf(tasks[0]), tasks[0].labels, label), label.definition);
}

function takeSuggestion() {
  if (tasks[0].suggestion) {
    choose(suggestedCodes(welcome.bScan, tasks[0].suggestion), "Check it, above all for the labels that the model does not assess (–).");
  }
}

/** Lets nothing change the task while the server is asked to. */
async function whileBusy(exchange) {
  if (busy) {
    return;
  }
  busy = true;
  drawState();
  await inTurn(exchange);
  busy = false;
  drawState();
}

function save() {
  const [task] = tasks;
  if (viewer.isAway) {
    viewer.comeBack();
    $("hint").textContent = "Not saved yet: you were looking at a neighbour. This is the B-scan to grade.";
  } else if (task.labels.length === 0) {
    $("hint").textContent = "Mark what you see first. If there is nothing, press H.";
  } else if (viewer.isLoaded) {
    whileBusy(async () => {
      try {
        await call("PUT", `grades/${task.item}`, { labels: task.labels, milliseconds: Math.round(task.milliseconds) });
      } catch (refusal) {
        unsaved = true;
        $("saved").textContent = "";
        showFailure(refusal, `Not saved. ${refusal.message}${refusal.status === 401 ? "" : " Your choice is kept: press Enter to try again."}`);
        return;
      }
      unsaved = false;
      say("alert", "");
      $("saved").textContent = `Saved: ${task.labels.join(", ")}`;
      graded++;
      tasks = tasks.filter((other) => other !== task);
      showTask();
      fetchTasks();
    });
  }
}

function undo() {
  whileBusy(async () => {
    try {
      take(await call("POST", "undo"));
      unsaved = false;
      say("alert", "");
      $("saved").textContent = "Taken back: save it again";
    } catch (refusal) {
      if (refusal.status === 400) {
        $("saved").textContent = refusal.message;
      } else {
        showFailure(refusal, `Not undone. ${refusal.message}`);
      }
    }
  });
}

// Keys that may be held down. The others act once, so that a resting finger cannot grade a row of B-scans.
const VIEW_KEYS = {
  ArrowLeft: () => viewer.step(-1),
  ArrowRight: () => viewer.step(1),
  ArrowUp: () => viewer.step(-1),
  ArrowDown: () => viewer.step(1),
  Escape: () => viewer.comeBack(),
  "+": () => viewer.zoom(1.25),
  "=": () => viewer.zoom(1.25),
  "-": () => viewer.zoom(0.8),
  W: () => viewer.pan(0, -0.15),
  A: () => viewer.pan(-0.15, 0),
  S: () => viewer.pan(0, 0.15),
  D: () => viewer.pan(0.15, 0),
  C: () => viewer.tone("contrast", 1 / 1.1),
  V: () => viewer.tone("contrast", 1.1),
  B: () => viewer.tone("brightness", 1 / 1.1),
  N: () => viewer.tone("brightness", 1.1),
  R: () => viewer.reset(),
};
const SINGLE_KEYS = {
  Enter: save,
  " ": save,
  U: undo,
  Backspace: undo,
  M: takeSuggestion,
  I: () => viewer.invert(),
  "?": () => $("help").showModal(),
};

function keyOf(event) {
  // By position for the digits, which need Shift on some keyboards, and for letters where the layout is not Latin.
  const digit = /^Digit(\d)$/.exec(event.code);
  const letter = /^Key(.)$/.exec(event.code);
  if (digit && !event.shiftKey) {
    return digit[1];
  }
  if (letter && /^[^\x00-\x7f]$/.test(event.key)) {
    return letter[1];
  }
  return event.key.length === 1 ? event.key.toUpperCase() : event.key;
}

addEventListener("keydown", (event) => {
  const key = keyOf(event);
  // A button that was reached with Tab keeps its own Enter and Space, while it is visible.
  const onButton = event.target instanceof HTMLButtonElement && event.target.offsetParent && SINGLE_KEYS[key] === save;
  if (event.ctrlKey || event.metaKey || event.altKey || onButton || !$("signed-out").hidden || !welcome) {
    return;
  }
  let action;
  if ($("help").open) {
    action = key === "?" && (() => $("help").close());
  } else if (tasks.length === 0) {
    action = SINGLE_KEYS[key] === undo && undo;
  } else {
    const label = protocolOf(tasks[0]).labels.find((candidate) => candidate.key === key);
    action = label ? () => press(label) : (VIEW_KEYS[key] ?? SINGLE_KEYS[key]);
  }
  if (action) {
    event.preventDefault();
    if (!event.repeat || key in VIEW_KEYS) {
      action();
    }
  }
});

// A click must not move the focus, or the next Enter would press that button again in place of saving.
addEventListener("mousedown", (event) => event.target.closest?.("button") && event.preventDefault());
addEventListener("beforeunload", (event) => (busy || (unsaved && tasks.length > 0)) && event.preventDefault());

const TOOLS = { zoom: "-+", contrast: "CV", brightness: "BN", invert: "I", reset: "R", "definitions and keys": "?" };
$("tools").append(...Object.entries(TOOLS).map(([name, keys]) => element(
  "span",
  {},
  ...[...keys].map((key) => element("button", { ariaLabel: `${name} ${key}`, onclick: VIEW_KEYS[key] ?? SINGLE_KEYS[key] }, element("kbd", {}, key))),
  name,
)));
$("save").onclick = save;
$("undo").onclick = $("reopen").onclick = undo;
$("suggestion").onclick = takeSuggestion;
$("close-help").onclick = () => $("help").close();
fetchTasks();
