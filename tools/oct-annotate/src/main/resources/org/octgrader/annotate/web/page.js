export const $ = (id) => document.getElementById(id);

/** Makes an element. Strings among its children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Shows a message in an element, or hides the element when there is none. */
export function say(id, message) {
  $(id).textContent = message || "";
  $(id).hidden = !message;
}

/** Shows one of the page's screens, and hides the others. */
export function showScreen(id) {
  for (const screen of document.querySelectorAll("main, .notice")) {
    screen.hidden = screen.id !== id;
  }
}

export const isolated = (text) => element("bdi", {}, text);

export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
