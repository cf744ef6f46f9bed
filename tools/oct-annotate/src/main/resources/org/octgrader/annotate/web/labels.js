import { $, element } from "./page.js";

/** Returns the codes after one label is switched, keeping to what the protocol allows together. */
export function toggled(protocol, codes, label) {
  const chosen = protocol.labels.filter((other) => codes.includes(other.code));
  if (codes.includes(label.code)) {
    return chosen.filter((other) => other !== label && other.implies !== label.code).map((other) => other.code);
  }
  const staying = label.alone ? [] : chosen.filter((other) => !other.alone).map((other) => other.code);
  return [...new Set([...staying, label.code, label.implies ?? label.code])];
}

/** Returns the grade that a suggestion amounts to, or none where the model assessed nothing. */
export function suggestedCodes(protocol, suggestion) {
  if (Object.keys(suggestion.probabilities).length === 0) {
    return [];
  }
  const present = protocol.labels.filter((label) => suggestion.present.includes(label.code));
  return present.length ? [...new Set(present.flatMap((label) => [label.implies ?? label.code, label.code]))] : [protocol.clear];
}

export function drawLabels(protocol, codes, suggestion, onPress) {
  $("labels").replaceChildren(...protocol.labels.map((label) => element(
    "button",
    { id: label.code, className: label.alone ? "alone" : "", title: label.definition, ariaPressed: codes.includes(label.code), tabIndex: -1, onclick: () => onPress(label) },
    ...keyAndName(label),
    element("span", { className: "code" }, label.code.toLowerCase() === label.name || label.alone ? "" : label.code),
    suggestion ? probability(suggestion, label.code) : "",
  )));
  $("suggestion").hidden = !suggestion;
  if (suggestion) {
    $("suggestion").replaceChildren(element("kbd", {}, "M"), ` Model: ${describe(protocol, suggestion)}`);
  }
}

export function drawDefinitions(id, protocol) {
  $(id).replaceChildren(...protocol.labels.flatMap((label) => [element("dt", {}, ...keyAndName(label)), element("dd", {}, label.definition)]));
}

const keyAndName = (label) => [element("kbd", {}, label.key), element("span", { className: "name" }, label.name)];

function probability(suggestion, code) {
  const value = suggestion.probabilities[code];
  return value === undefined
    ? element("span", { className: "model", title: "The model does not assess this" }, "–")
    : element("span", { className: `model ${suggestion.present.includes(code) ? "present" : ""}` }, `${Math.round(100 * value)}%`);
}

function describe(protocol, suggestion) {
  if (suggestedCodes(protocol, suggestion).length === 0) {
    return suggestion.ungradable ?? "assesses nothing";
  }
  return suggestion.present.join(", ") || "none of those it assesses";
}
