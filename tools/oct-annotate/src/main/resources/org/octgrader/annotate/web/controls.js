// Connects the keyboard and the buttons to the desk.
import { keyOf } from "./keys.js";
import { $, element } from "./page.js";

const TOOLS = { zoom: "-+", contrast: "CV", brightness: "BN", invert: "I", reset: "R", "definitions and keys": "?" };

export function connectControls(desk) {
  addEventListener("keydown", (event) => onKey(event, desk));
  // A click must not move the focus, or the next Enter would press that button again in place of saving.
  addEventListener("mousedown", (event) => event.target.closest?.("button") && event.preventDefault());
  addEventListener("click", (event) => event.target.closest?.("button") && releaseButton());
  ignoreSecondClickOn($("save"));

  $("tools").append(...Object.entries(TOOLS).map(([name, keys]) => element(
    "span",
    {},
    ...[...keys].map((key) => element("button", { ariaLabel: `${name} ${key}`, onclick: () => desk.press(key) }, element("kbd", {}, key))),
    name,
  )));
  $("save").onclick = () => desk.press("Enter");
  $("undo").onclick = $("reopen").onclick = $("look-back").onclick = () => desk.press("U");
  $("suggestion").onclick = () => desk.press("M");
  $("close-help").onclick = () => $("help").close();
}

function onKey(event, desk) {
  const key = keyOf(event);
  // A button that was reached with Tab keeps its own Enter and Space, and a list all its keys.
  const onControl = event.target instanceof HTMLSelectElement
    || (event.target instanceof HTMLButtonElement && event.target.offsetParent && key === "Enter");
  if (event.ctrlKey || event.metaKey || event.altKey || onControl || !$("signed-out").hidden) {
    return;
  }
  if ($("help").open) {
    if (key === "?") {
      $("help").close();
    }
  } else if (desk.knows(key)) {
    event.preventDefault();
    releaseButton();
    desk.press(key, event.repeat);
  }
}

/** Takes the focus off a button once anything has been done, so that Enter means "save" again. */
function releaseButton() {
  if (document.activeElement instanceof HTMLButtonElement && !$("help").open) {
    document.activeElement.blur();
  }
}

/** The second click of a double-click would land on the next screen. */
function ignoreSecondClickOn(button) {
  let began = false;
  addEventListener("click", (event) => {
    if (event.detail > 1 && began) {
      event.stopPropagation();
    } else {
      began = button.contains(event.target);
    }
  }, { capture: true });
}
