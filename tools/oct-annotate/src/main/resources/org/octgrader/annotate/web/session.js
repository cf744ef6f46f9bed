// What the grader's and the adjudicator's pages share in talking to the server.
import { request, tab } from "./api.js";
import { say, showScreen } from "./page.js";

const ANSWER_MS = 20_000;
const RETRY_MS = 4_000;

let retry;

export const call = (method, path, body) => request(method, `grader/${path}`, body, { timeout: ANSWER_MS });

export const submission = (task) => ({ answer: task.answer, milliseconds: Math.round(task.milliseconds), revision: task.revision, tab });

/** Runs an action in a few seconds, in place of any that is waiting. */
export function soon(action) {
  clearTimeout(retry);
  retry = setTimeout(action, RETRY_MS);
}

/** Says that something could not be read, and tries again unless the link is no longer valid. */
export function retryAfter(refusal, action) {
  if (refusal.status === 401) {
    showScreen("signed-out");
  } else {
    say("alert", `${refusal.message} Trying again. What you have saved is safe.`);
    soon(action);
  }
}

export function reportFailedSave(refusal) {
  if (refusal.status === 401) {
    showScreen("signed-out");
  }
  // With no answer, the page cannot know whether the server stored it. Sending it again does no harm.
  const outcome = refusal.status === 0 ? "Not saved, as far as this page can tell." : "Not saved.";
  const advice = refusal.status === 0 || refusal.status >= 500 ? " Your choice is kept: press Enter to try again." : "";
  say("alert", `${outcome} ${refusal.message}${advice}`);
}
