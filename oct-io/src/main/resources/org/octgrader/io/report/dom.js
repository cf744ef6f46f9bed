"use strict";
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Makes an HTML element. Strings among the children become text, never markup. */
const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/** Makes an SVG element, in the same way. */
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const tableRow = (heading, ...cells) =>
  element("tr", {}, element("th", { class: "sentence" }, heading), ...cells.map((cell) => element("td", {}, cell)));

/** Greys a button out. One that is really disabled would drop the keyboard's focus. */
const greyOut = (button, grey) => button.setAttribute("aria-disabled", grey);
