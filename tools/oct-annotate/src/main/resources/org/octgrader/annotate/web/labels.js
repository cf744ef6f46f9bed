// Draws the panel beside the picture, and the definitions.
import { rangesOf } from "./choice.js";
import { colourOf } from "./overlay.js";
import { $, element } from "./page.js";

const percent = (share) => Math.round(100 * share);
const keyAndName = (label) => [element("kbd", {}, label.key), element("span", { className: "name" }, label.name)];

export function drawLabels(protocol, { answer, suggestion, grades }, onPress) {
  $("labels").replaceChildren(...protocol.labels.map((label) => element(
    "button",
    { id: label.code, className: label.alone ? "alone" : "", title: label.definition, ariaPressed: answer.labels.includes(label.code), tabIndex: -1, onclick: () => onPress(label) },
    ...keyAndName(label),
    element("span", { className: "code" }, label.code === label.name.toUpperCase() || label.alone ? "" : label.code),
    suggestion ? probability(suggestion, label.code) : "",
    grades ? votes(grades, label.code) : "",
  )));
  $("suggestion").hidden = !suggestion;
  if (suggestion) {
    $("suggestion").replaceChildren(element("kbd", {}, "M"), ` Model: ${describe(suggestion)}`);
  }
}

function probability(suggestion, code) {
  const value = suggestion.probabilities[code];
  return value === undefined
    ? element("span", { className: "note", title: "The model does not assess this" }, "–")
    : element("span", { className: `note ${suggestion.present.includes(code) ? "present" : ""}` }, `${percent(value)}%`);
}

function votes(grades, code) {
  const count = grades.filter((grade) => grade.answer.labels.includes(code)).length;
  return element("span", { className: `note ${count < grades.length ? "present" : ""}` }, count ? `${count} of ${grades.length}` : "");
}

function describe(suggestion) {
  if (Object.keys(suggestion.probabilities).length === 0) {
    return suggestion.ungradable ?? "assesses nothing";
  }
  return suggestion.present.join(", ") || "none of those it assesses";
}

/** Lists each marked lesion with its ranges. */
export function drawExtents(protocol, answer, lesions, placing, { onPlace, onRemove }) {
  $("extents").hidden = !protocol.extents;
  $("extents").replaceChildren(...lesions.map((code) => {
    const choose = element("button", { className: "lesion", ariaPressed: code === placing, tabIndex: -1, onclick: () => onPlace(code) }, code);
    choose.style.setProperty("--colour", colourOf(protocol, code));
    const ranges = rangesOf(answer, code).map((range) =>
      element("button", { title: "Remove this range", tabIndex: -1, onclick: () => onRemove(range) }, `${percent(range.from)}–${percent(range.to)}% ×`));
    const advice = element("span", { className: "quiet" }, code === placing ? "Drag across the B-scan where it lies" : "No place yet");
    return element("p", {}, choose, ...(ranges.length > 0 ? ranges : [advice]));
  }));
}

/** Lists the B-scans of a volume on which the grader marked each lesion. */
export function drawMarks(marks, onOpen) {
  const codes = [...new Set(marks.flatMap((mark) => mark.labels))].filter((code) => code !== "HEALTHY");
  $("marks").replaceChildren(...codes.map((code) => element(
    "p",
    {},
    element("span", { className: "quiet" }, `You marked ${code} on`),
    ...marks.filter((mark) => mark.labels.includes(code)).map((mark) =>
      element("button", { title: "Go back to this grade", tabIndex: -1, onclick: () => onOpen(mark) }, mark.bScan + 1)),
  )));
}

export function drawDefinitions(id, protocol) {
  $(id).replaceChildren(...protocol.labels.map((label) => element(
    "article",
    {},
    label.example ? element("img", { loading: "lazy", src: `examples/${label.example}`, alt: `A drawing: ${label.name}` }) : element("span", {}),
    element("div", {}, element("h3", {}, ...keyAndName(label)), element("p", {}, label.definition)),
  )));
}
