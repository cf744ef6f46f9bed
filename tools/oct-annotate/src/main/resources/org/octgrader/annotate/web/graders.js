// The coordinator's list of graders.
import { savingField } from "./field.js";
import { $, element } from "./page.js";
import { liveTable } from "./tables.js";

const ROLES = { GRADER: "Grader", TIE_BREAKER: "Tie-breaker", SENIOR: "Senior grader" };
const HEADINGS = ["Name", "Role", "B-scans", "Volumes", "Assisted", "Per B-scan", "Last saved", "Personal link"];

const roleOptions = () => Object.entries(ROLES).map(([value, name]) => element("option", { value }, name));

/** Sets up the section, and returns the function that draws the graders. */
export function gradersSection({ act, call, put }) {
  $("grader-role").append(...roleOptions());
  $("add-grader").onsubmit = (event) => {
    event.preventDefault();
    const name = $("grader-name").value;
    act(async () => {
      await call("POST", "graders", { name, role: $("grader-role").value });
      if ($("grader-name").value === name) {
        $("add-grader").reset();
      }
    });
  };
  const draw = liveTable($("graders"), HEADINGS, (grader) => row(grader, { act, call, put }));
  return (graders) => draw(graders, "No graders yet.");
}

function row(first, { act, call, put }) {
  let grader = first;
  const path = `graders/${grader.id}`;
  const outcome = element("div", { className: "warning" });
  const name = element("input", { type: "text", maxLength: 60, required: true, ariaLabel: `The name of grader ${grader.id}` });
  const role = element("select", { ariaLabel: `The role of grader ${grader.id}` }, ...roleOptions());
  const showName = savingField(name, outcome, (value) => put(`${path}/name`, value));
  const showRole = savingField(role, outcome, (value) =>
    (value !== "SENIOR" || confirm(`${grader.name} will see the others' answers, and cannot be a grader again.`)) && put(`${path}/role`, value));
  const figures = Array.from({ length: 5 }, () => element("span", {}));
  const revoked = element("span", { className: "tag" }, "Revoked");
  const [link, copy] = linkControls();
  const replace = element("button", {}, "New link");
  replace.onclick = () => (!grader.token || confirm(`The present link of ${grader.name} will stop working.`)) && act(() => call("POST", `${path}/link`));
  const revoke = element("button", {}, "Revoke");
  revoke.onclick = () => confirm(`${grader.name} will no longer be able to sign in. Their grades stay.`) && act(() => call("DELETE", `${path}/link`));
  return {
    cells: [[name, outcome], role, ...figures, [revoked, " ", link, copy, replace, revoke]],
    update(fresh, line) {
      grader = fresh;
      showName(grader.name);
      showRole(grader.role);
      figuresOf(grader).forEach((text, index) => (figures[index].textContent = text));
      const href = grader.token ? new URL(`./#${grader.token}`, location).href : "";
      if (link.value !== href) {
        link.value = href;
        copy.textContent = "Copy";
      }
      link.ariaLabel = `The link of ${grader.name}`;
      link.hidden = copy.hidden = revoke.hidden = !grader.token;
      revoked.hidden = Boolean(grader.token);
      line.classList.toggle("struck", !grader.token);
    },
  };
}

function figuresOf({ bScans, volumes, assisted, meanSeconds, lastSaved }) {
  const when = lastSaved ? new Date(lastSaved).toLocaleString([], { dateStyle: "short", timeStyle: "short" }) : "–";
  return [bScans, volumes, assisted, bScans ? `${meanSeconds.toFixed(1)} s` : "–", when];
}

function linkControls() {
  const link = element("input", { readOnly: true });
  link.onfocus = () => link.select();
  const copy = element("button", {}, "Copy");
  copy.onclick = () => {
    link.select();
    // navigator.clipboard exists only under HTTPS and on localhost.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    copy.focus();
  };
  return [link, copy];
}
