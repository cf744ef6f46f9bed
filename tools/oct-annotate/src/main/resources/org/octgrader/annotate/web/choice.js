// How an answer, { labels, extents }, changes. Each function returns a new one.

const labelOf = (protocol, code) => protocol.labels.find((label) => label.code === code);

export const rangesOf = ({ extents }, code) => extents.filter((range) => range.label === code);

export const lesionsOf = (protocol, answer) => answer.labels.filter((code) => !labelOf(protocol, code).alone);

/** Returns the marked lesions that still need a place. */
export const unplaced = (protocol, answer) =>
  (protocol.extents ? lesionsOf(protocol, answer).filter((code) => rangesOf(answer, code).length === 0) : []);

/** Makes an answer of some labels and those that they imply, with the ranges that belong to them. */
function answerOf(protocol, codes, extents) {
  const all = codes.flatMap((code) => [code, labelOf(protocol, code).implies]);
  const labels = protocol.labels.map((label) => label.code).filter((code) => all.includes(code));
  return { labels, extents: labels.flatMap((code) => merged(rangesOf({ extents }, code))) };
}

function merged(ranges) {
  const joined = [];
  for (const range of ranges.toSorted((one, other) => one.from - other.from)) {
    const last = joined.at(-1);
    if (last && range.from <= last.to) {
      last.to = Math.max(last.to, range.to);
    } else {
      joined.push({ ...range });
    }
  }
  return joined;
}

/** Switches one label, keeping to what the protocol allows together. A new lesion starts from the model's ranges. */
export function toggled(protocol, answer, label, suggestion) {
  if (answer.labels.includes(label.code)) {
    const staying = answer.labels.filter((code) => code !== label.code && labelOf(protocol, code).implies !== label.code);
    return answerOf(protocol, staying, answer.extents);
  }
  const suggested = suggestion?.extents.filter((range) => !answer.labels.includes(range.label)) ?? [];
  return answerOf(protocol, [...(label.alone ? [] : lesionsOf(protocol, answer)), label.code], [...answer.extents, ...suggested]);
}

/** Takes the model's calls for the labels that it assesses. The others, and ranges already drawn, stay as they are. */
export function withSuggestion(protocol, answer, suggestion) {
  if (Object.keys(suggestion.probabilities).length === 0) {
    return answer;
  }
  const lesions = [...lesionsOf(protocol, answer).filter((code) => !(code in suggestion.probabilities)), ...suggestion.present];
  const suggested = suggestion.extents.filter((range) => rangesOf(answer, range.label).length === 0);
  return answerOf(protocol, lesions.length > 0 ? lesions : [protocol.clear], [...answer.extents, ...suggested]);
}

/** Adds a range, in place of the one whose edge was dragged, if any. Where cysts lie, so does fluid. */
export function withRange(protocol, answer, range, replaced) {
  const { implies } = labelOf(protocol, range.label);
  const added = implies ? [range, { ...range, label: implies }] : [range];
  return answerOf(protocol, answer.labels, [...answer.extents.filter((other) => other !== replaced), ...added]);
}
