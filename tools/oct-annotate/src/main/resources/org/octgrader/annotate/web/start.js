// The page of a personal link: it asks who the visitor is, and starts the work of their role.
import { adjudicate } from "./adjudication.js";
import { grade } from "./grading.js";
import { $, say } from "./page.js";
import { call, retryAfter } from "./session.js";

async function start() {
  let welcome;
  try {
    welcome = await call("GET", "welcome");
  } catch (refusal) {
    retryAfter(refusal, start);
    return;
  }
  say("alert", "");
  $("name").textContent = welcome.name;
  (welcome.role === "SENIOR" ? adjudicate : grade)(welcome.protocols);
}

start();
