// An adjudicator's work: going through the disputes, and recording a final answer for each.
import { inTurn } from "./api.js";
import { Desk } from "./desk.js";
import { $, counted, element, isolated, say, showScreen } from "./page.js";
import { call, reportFailedSave, retryAfter, soon, submission } from "./session.js";

const STATES = { OPEN: "no majority", MAJORITY: "has a majority", FINAL: "final" };

let desk;
let disputes = []; // Those with no majority first. The order then holds until the list is read again.
let position = 0; // Past the end when none is on the screen.

export function adjudicate(protocols) {
  desk = new Desk(protocols, { save, back, onPictureFailure, keys: { M: takeNextAnswer, Z: skip } });
  $("dispute").hidden = $("skip").hidden = false;
  $("skip").onclick = () => desk.press("Z");
  $("withdraw").onclick = () => desk.whileBusy(withdraw);
  $("disputes").onchange = ({ target }) => {
    const chosen = target.selectedIndex;
    target.blur();
    desk.whileBusy(() => open(chosen));
  };
  refresh();
}

/** Reads the list again, unless a dispute is on the screen. */
function refresh() {
  return inTurn(() => (desk.task ? desk.draw() : readList()));
}

async function readList() {
  try {
    const all = await call("GET", "disputes");
    disputes = ["OPEN", "MAJORITY", "FINAL"].flatMap((state) => all.filter((dispute) => dispute.state === state));
  } catch (refusal) {
    desk.show(undefined);
    retryAfter(refusal, refresh);
    return false;
  }
  say("alert", "");
  $("disputes").replaceChildren(...disputes.map((dispute) => element("option", {}, describe(dispute))));
  drawCounts();
  if (disputes.length > 0 && disputes[0].state !== "FINAL") {
    return open(0);
  }
  position = disputes.length;
  desk.show(undefined);
  $("look-back").hidden = disputes.length === 0;
  showScreen("settled");
  soon(refresh);
  return true;
}

const describe = ({ scan, bScan, state }) => `Scan ${scan}, ${bScan === null ? "whole volume" : `B-scan ${bScan + 1}`}: ${STATES[state]}`;

function drawCounts() {
  const count = (state) => disputes.filter((dispute) => dispute.state === state).length;
  $("count").textContent = `${count("FINAL")} of ${counted(disputes.length, "dispute")} final`;
  $("left").textContent = `${count("OPEN")} with no majority`;
}

async function open(index) {
  let dispute;
  try {
    dispute = await call("GET", `disputes/${disputes[index].item}`);
  } catch (refusal) {
    if (refusal.status === 410) {
      return readList();
    }
    $("disputes").selectedIndex = position;
    desk.show(undefined);
    retryAfter(refusal, refresh);
    return false;
  }
  $("disputes").selectedIndex = position = index;
  const isFinal = dispute.answer.labels.length > 0;
  const task = { ...dispute, milliseconds: 0, marks: [], taken: -1 };
  $("withdraw").hidden = !isFinal;
  $("answers").replaceChildren(...task.grades.map((grade, number) => element(
    "button",
    { tabIndex: -1, title: "Take this answer", onclick: () => takeAnswer(number) },
    element("span", { className: "quiet" }, isolated(grade.grader), grade.tieBreak ? " (tie-break)" : "", grade.assisted ? " (assisted)" : ""),
    grade.answer.labels.join(", "),
  )));
  desk.show(task, "What is the final answer?");
  desk.hint(isFinal ? "This is the final answer. It stands unless you change it and save." : "Mark what you see, or start from a grader's answer: click it, or press M.");
  return true;
}

function takeAnswer(number) {
  desk.task.taken = number;
  desk.choose(desk.task.grades[number].answer);
}

const takeNextAnswer = () => takeAnswer((desk.task.taken + 1) % desk.task.grades.length);

/** Goes on to the next that has no final answer. After the last it reads the list again, for those skipped and new. */
function openNext() {
  const next = disputes.findIndex((dispute, index) => index > position && dispute.state !== "FINAL");
  return next < 0 ? readList() : open(next);
}

const skip = () => desk.whileBusy(openNext);

function back() {
  desk.whileBusy(async () => position > 0 && open(position - 1));
}

async function send(task, body) {
  $("saved").textContent = "";
  try {
    await call("PUT", `disputes/${task.item}`, body);
  } catch (refusal) {
    desk.unsaved = ![409, 410].includes(refusal.status);
    if (desk.unsaved) {
      reportFailedSave(refusal);
    } else {
      await open(position);
      desk.warn(`Not saved. ${refusal.message}`);
    }
    return false;
  }
  desk.unsaved = false;
  say("alert", "");
  return true;
}

async function save(task) {
  if (!(await send(task, submission(task)))) {
    return false;
  }
  $("saved").textContent = `Final: ${task.answer.labels.join(", ")}`;
  disputes[position].state = "FINAL";
  $("disputes").options[position].textContent = describe(disputes[position]);
  drawCounts();
  return openNext();
}

async function withdraw() {
  const { task } = desk;
  if (!(await send(task, { ...submission(task), answer: { labels: [], extents: [] } }))) {
    return false;
  }
  $("saved").textContent = "The final answer is withdrawn";
  return readList();
}

function onPictureFailure(refusal) {
  if (refusal.status === 410) {
    inTurn(readList);
  } else {
    retryAfter(refusal, () => {
      say("alert", "");
      desk.draw();
    });
  }
}
