// These count as what they type, wherever they lie: "-" is on the 6 of a French keyboard, and "+" on the 1 of a Czech one.
const SIGNS = ["+", "-", "=", "?"];
const SAME_AS = { " ": "Enter", Backspace: "U", "=": "+", ArrowUp: "ArrowLeft", ArrowDown: "ArrowRight" };

/** Returns the one name of a key, whatever the keyboard's layout. */
export function keyOf(event) {
  const key = onThisLayout(event);
  return SAME_AS[key] ?? key;
}

function onThisLayout({ key, code, shiftKey }) {
  // By position for the digits, which need Shift on some keyboards, and for letters where the layout is not Latin.
  const digit = /^Digit(\d)$/.exec(code);
  const letter = /^Key(.)$/.exec(code);
  if (digit && !shiftKey && !SIGNS.includes(key)) {
    return digit[1];
  }
  if (letter && /^[^\x00-\x7f]$/.test(key)) {
    return letter[1];
  }
  return key.length === 1 ? key.toUpperCase() : key;
}
