// A grader's work: the queue of tasks, saving, and going back to earlier grades.
import { inTurn, tab } from "./api.js";
import { Desk } from "./desk.js";
import { drawMarks } from "./labels.js";
import { $, say, showScreen } from "./page.js";
import { preload } from "./pictures.js";
import { call, reportFailedSave, retryAfter, soon, submission } from "./session.js";
import { startOf } from "./viewer.js";

// Counting what remains reads the whole study, so between counts the page subtracts its own saves.
const RECOUNT_MS = 30_000;
const FEW = 50;

let desk;
let dealt = []; // What the server has given this grader, in order.
let reopened = []; // Saved grades that the grader has gone back to. They come first.
let tally;
let remaining = { count: 0, at: 0 };

const current = () => reopened[0] ?? dealt[0];

export function grade(protocols) {
  desk = new Desk(protocols, { save, back, onPictureFailure });
  addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  refresh();
}

function refresh() {
  return inTurn(async () => {
    try {
      take(await call("POST", "tasks"), current());
      if (!desk.unsaved) {
        say("alert", "");
      }
    } catch (refusal) {
      if (desk.unsaved) {
        soon(refresh);
      } else {
        retryAfter(refusal, refresh);
      }
    }
  });
}

/**
 * Takes the server's queue, and returns whether this tab was behind another. The task on the screen, if it is given,
 * stays there with its unsaved choice, unless another tab may have graded it.
 */
function take(queue, staying) {
  const behind = Boolean(tally) && queue.tally.saves !== tally.saves && queue.tally.tab !== tab;
  if (behind) {
    reopened = [];
    desk.unsaved = false;
    $("saved").textContent = "Caught up with your other tab";
  }
  const changed = desk.useProtocols(queue.protocols);
  const known = behind || changed ? [] : dealt;
  const kept = known.filter((task) => task === staying);
  const others = queue.tasks.filter((task) => ![...reopened, ...kept].some((other) => other.item === task.item));
  dealt = [...kept, ...others.map((task) => withUnsavedChoice(task, known))];
  drawCounts(queue.tally);
  dealt.forEach((task) => preload(task.scan, startOf(task), 1));
  show();
  return behind;
}

/** Carries over what the grader had marked on a task before they went back from it. */
function withUnsavedChoice(task, known) {
  const before = known.find((other) => other.item === task.item && other.revision === task.revision);
  return before ? { ...task, answer: before.answer, milliseconds: before.milliseconds } : task;
}

function drawCounts(fresh) {
  remaining.count -= fresh.graded - (tally ?? fresh).graded;
  tally = fresh;
  $("count").textContent = `${tally.graded} graded`;
  const draw = () => ($("left").textContent = dealt.length && remaining.count > 0 ? `${remaining.count.toLocaleString("en")} left` : "");
  draw();
  if (dealt.length > 0 && (remaining.count < FEW || Date.now() - remaining.at > RECOUNT_MS)) {
    // A failure only leaves the old count on the screen.
    call("GET", "remaining").then((count) => {
      if (tally === fresh) {
        remaining = { count, at: Date.now() };
        draw();
      }
    }, () => {});
  }
}

function show() {
  const task = current();
  if (task && task === desk.task) {
    desk.draw();
    return;
  }
  $("assisted").hidden = !task?.assisted;
  if (!task) {
    desk.show(undefined);
    showScreen("finished");
    soon(refresh);
    return;
  }
  drawMarks(task.marks, (mark) => reopen(() => mark.turn + 1));
  desk.show(task, task.bScan === null ? "Now the whole volume" : "What does this B-scan show?");
  if (task.saved && reopened.includes(task)) {
    desk.hint("This is your saved grade. It stands unless you change it and save.");
  } else if (task.saved) {
    desk.warn("You have since marked a lesion that your grade of this volume leaves out. Look at it again.");
  }
  if (task.suggested && !task.suggestion) {
    // Asked for only now, since asking marks the grader's later grades in this volume as assisted.
    desk.awaitSuggestion(task, call("POST", `tasks/${task.item}/suggestion`));
  }
}

async function save(task) {
  let queue;
  try {
    queue = await call("PUT", `grades/${task.item}`, submission(task));
  } catch (refusal) {
    return saveFailed(refusal);
  }
  desk.unsaved = false;
  say("alert", "");
  $("saved").textContent = `Saved: ${task.answer.labels.join(", ")}`;
  reopened = reopened.filter((other) => other !== task);
  reopened.forEach((other) => noteCorrection(other, task));
  take(queue);
  return true;
}

/** Brings a reopened volume's list of marks up to date with a B-scan that was just saved. */
function noteCorrection(volume, task) {
  const mark = volume.scan.id === task.scan.id && volume.marks.find((other) => other.bScan === task.bScan);
  if (mark) {
    mark.labels = task.answer.labels;
  }
}

async function saveFailed(refusal) {
  $("saved").textContent = "";
  if (refusal.status === 400) {
    desk.warn(`Not saved. ${refusal.message}`);
  } else if (refusal.status === 409) {
    await startAfresh();
    desk.warn(`Not saved. ${refusal.message}`);
    $("saved").textContent = "Not saved: this page was behind";
  } else {
    desk.unsaved = true;
    reportFailedSave(refusal);
  }
  return false;
}

/** Drops what the page holds, and asks the server for it. Call it within a turn. */
async function startAfresh() {
  reopened = [];
  dealt = [];
  desk.unsaved = false;
  try {
    take(await call("POST", "tasks"));
    say("alert", "");
  } catch (refusal) {
    desk.show(undefined);
    retryAfter(refusal, refresh);
  }
}

function back() {
  reopen(() => (current()?.saved ? current().turn : ""));
}

/** Shows the last grade that was saved before a turn. It only reads, so no grade is lost if it fails. */
function reopen(turn) {
  desk.whileBusy(async () => {
    try {
      if (take(await call("POST", "tasks"), current())) {
        return false;
      }
      const earlier = await call("GET", `grades/latest?before=${turn()}`);
      reopened = [earlier, ...reopened.filter((task) => task.item !== earlier.item)];
      dealt = dealt.filter((task) => task.item !== earlier.item);
      desk.unsaved = false;
      say("alert", "");
      $("saved").textContent = "";
      show();
      return true;
    } catch (refusal) {
      if (refusal.status === 404) {
        $("saved").textContent = refusal.message;
      } else {
        say("alert", `Could not go back. ${refusal.message} No grade has changed.`);
      }
      return false;
    }
  });
}

function onPictureFailure(refusal) {
  if (refusal.status === 410) {
    inTurn(startAfresh);
  } else if (desk.unsaved) {
    soon(refresh);
  } else {
    retryAfter(refusal, refresh);
  }
}
