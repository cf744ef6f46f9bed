import { inTurn } from "./api.js";
import { lesionsOf, toggled, unplaced, withRange, withSuggestion } from "./choice.js";
import { connectControls } from "./controls.js";
import { drawDefinitions, drawExtents, drawLabels } from "./labels.js";
import { $, counted, showScreen } from "./page.js";
import { time } from "./stopwatch.js";
import { Viewer } from "./viewer.js";

// Keys that only change how the picture looks. They act at once, and may be held down.
const VIEW_KEYS = {
  "+": (viewer) => viewer.zoom(1.25),
  "-": (viewer) => viewer.zoom(0.8),
  W: (viewer) => viewer.pan(0, -0.15),
  A: (viewer) => viewer.pan(-0.15, 0),
  S: (viewer) => viewer.pan(0, 0.15),
  D: (viewer) => viewer.pan(0.15, 0),
  C: (viewer) => viewer.tone("contrast", 1 / 1.1),
  V: (viewer) => viewer.tone("contrast", 1.1),
  B: (viewer) => viewer.tone("brightness", 1 / 1.1),
  N: (viewer) => viewer.tone("brightness", 1.1),
  R: (viewer) => viewer.reset(),
};
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * The screen on which one task is answered: its pictures, its labels and the keys. Whoever makes it says what saving
 * and going back do: save(task) resolves to whether it worked. A key that is pressed while the next task is on its way
 * waits for that task.
 */
export class Desk {
  task;
  /** Whether the answer on the screen failed to save. */
  unsaved = false;
  #protocols;
  #save;
  #actions;
  #viewer;
  #busy = false;
  #waiting = [];
  #placing; // The lesion that a drag places.
  #warnedOf; // The answer of which the grader was told that a lesion has no place.

  constructor(protocols, { save, back, onPictureFailure, keys }) {
    this.#save = save;
    this.#viewer = new Viewer({
      onChange: () => this.#drawState(),
      onFailure: (refusal) => {
        this.#waiting = [];
        onPictureFailure(refusal);
      },
      onRange: (range, replaced) => {
        this.hint("Drag an edge to move it, or drag elsewhere to add a range.");
        this.choose(withRange(this.#protocol, this.task.answer, range, replaced));
      },
    });
    this.#actions = {
      Enter: (pressedAt) => this.#trySave(pressedAt),
      U: back,
      M: () => this.#takeSuggestion(),
      E: () => this.#placeNext(),
      I: () => this.#viewer.invert(),
      Escape: () => this.#viewer.comeBack(),
      "?": () => {
        $("help").showModal();
        $("help").scrollTop = 0;
      },
      ...keys,
    };
    this.useProtocols(protocols);
    connectControls(this);
    addEventListener("beforeunload", (event) => (this.#busy || (this.unsaved && !$("work").hidden)) && event.preventDefault());
  }

  get #protocol() {
    return this.task.bScan === null ? this.#protocols.volume : this.#protocols.bScan;
  }

  get #isReady() {
    return !this.#busy && Boolean(this.task) && !this.task.awaitsSuggestion && this.#viewer.isLoaded;
  }

  /** Returns whether they differ from those in use. */
  useProtocols(protocols) {
    const changed = JSON.stringify(protocols) !== JSON.stringify(this.#protocols);
    if (changed) {
      this.#protocols = protocols;
      drawDefinitions("b-scan-definitions", protocols.bScan);
      drawDefinitions("volume-definitions", protocols.volume);
    }
    return changed;
  }

  /** Puts a task on the screen, or none. */
  show(task, question) {
    this.task = task;
    this.#placing = undefined;
    $("where").textContent = task ? describe(task) : "";
    $("work").hidden = !task;
    if (task) {
      showScreen("work");
      $("question").textContent = question;
      this.hint(task.bScan === null ? "Look through all of it with ← and →." : "");
    }
    this.#viewer.show(task);
    this.draw();
  }

  draw() {
    if (this.task) {
      const protocol = this.#protocol;
      const lesions = protocol.extents ? lesionsOf(protocol, this.task.answer) : [];
      if (!lesions.includes(this.#placing)) {
        this.#placing = lesions.at(-1);
      }
      drawLabels(protocol, this.task, (label) => this.#toggle(label));
      drawExtents(protocol, this.task.answer, lesions, this.#placing, {
        onPlace: (code) => this.#place(code),
        onRemove: (range) => this.choose({ ...this.task.answer, extents: this.task.answer.extents.filter((other) => other !== range) }),
      });
      this.#viewer.showExtents(protocol, this.#placing);
    }
    this.#drawState();
  }

  hint(textContent) {
    Object.assign($("hint"), { textContent, className: "quiet" });
  }

  warn(textContent) {
    Object.assign($("hint"), { textContent, className: "warning" });
  }

  choose(answer) {
    if (!this.#busy) {
      this.task.answer = answer;
      this.draw();
    }
  }

  /** Holds a task back until the model has answered. If it cannot, the task is graded without. */
  async awaitSuggestion(task, promise) {
    task.awaitsSuggestion = true;
    this.#drawState();
    task.suggestion = await promise.catch(() => undefined);
    task.awaitsSuggestion = false;
    this.draw();
  }

  /** Lets nothing change the task during an exchange. If it resolves to false, the keys that waited for it are dropped. */
  async whileBusy(exchange) {
    if (this.#busy) {
      return;
    }
    this.#busy = true;
    this.#drawState();
    try {
      if (!(await inTurn(exchange))) {
        this.#waiting = [];
      }
    } finally {
      this.#busy = false;
      this.#drawState();
    }
  }

  knows(key) {
    return key in VIEW_KEYS || key in STEPS || key in this.#actions || this.#protocols.bScan.labels.some((label) => label.key === key);
  }

  press(key, repeated = false) {
    const mustWait = this.#busy || this.#waiting.length > 0;
    if (key in VIEW_KEYS) {
      if (this.task) {
        VIEW_KEYS[key](this.#viewer);
      }
    } else if (repeated && (mustWait || !(key in STEPS))) {
      // A resting finger must not grade a row of B-scans.
    } else if (mustWait || (this.task && !this.#isReady && !(key in STEPS) && !["U", "?", "Escape"].includes(key))) {
      this.#waiting.push({ key, pressedAt: performance.now() });
    } else {
      this.#run({ key });
    }
  }

  #run({ key, pressedAt }) {
    const label = this.task && this.#protocol.labels.find((candidate) => candidate.key === key);
    if (label) {
      this.#toggle(label);
    } else if (this.task && key in STEPS) {
      this.#viewer.step(STEPS[key]);
    } else if (this.task || key === "U") {
      this.#actions[key]?.(pressedAt);
    }
  }

  #drawState() {
    const ready = this.#isReady;
    $("work").ariaBusy = !ready;
    $("save").ariaDisabled = !ready;
    time(ready ? this.task : null);
    queueMicrotask(() => {
      while (this.#waiting.length > 0 && (this.task ? this.#isReady : !this.#busy)) {
        this.#run(this.#waiting.shift());
      }
    });
  }

  #toggle(label) {
    if (!this.#busy) {
      this.#placing = label.code;
      this.hint(label.definition);
      this.choose(toggled(this.#protocol, this.task.answer, label, this.task.suggestion));
    }
  }

  #place(code) {
    this.#placing = code;
    this.draw();
  }

  #placeNext() {
    const lesions = lesionsOf(this.#protocol, this.task.answer);
    this.#place(lesions[(lesions.indexOf(this.#placing) + 1) % lesions.length]);
  }

  #takeSuggestion() {
    if (this.task.suggestion) {
      this.hint("Check it, above all for the labels that the model does not assess (–).");
      this.choose(withSuggestion(this.#protocol, this.task.answer, this.task.suggestion));
    }
  }

  #trySave(pressedAt) {
    const objection = this.#objection(pressedAt);
    if (objection) {
      // Any keys after this Enter were meant for the next task.
      this.#waiting = [];
      this.warn(objection);
    } else {
      const { task } = this;
      // By the time that its turn comes, the page may have caught up with another tab.
      this.whileBusy(async () => task === this.task && this.#save(task));
    }
  }

  /** Says why the answer is not to be saved yet, and shows what the grader should look at. */
  #objection(pressedAt) {
    const { answer } = this.task;
    const viewer = this.#viewer;
    if (viewer.isAway) {
      viewer.comeBack();
      return "Not saved yet: you were looking at a neighbour. This is the B-scan to grade.";
    }
    if (answer.labels.length === 0) {
      return "Mark what you see first. If there is nothing, press H.";
    }
    if (pressedAt && !viewer.wasVisibleAt(pressedAt)) {
      return "Not saved yet: you pressed Enter before this was on the screen. Check it, and press Enter again.";
    }
    const unseen = viewer.unseen;
    if (unseen.length > 0) {
      viewer.goTo(unseen[0]);
      return `Not saved yet: you have not seen ${counted(unseen.length, "B-scan")} of this volume. Go on with →.`;
    }
    const missing = this.task.saved ? [] : unplaced(this.#protocol, answer);
    if (missing.length > 0 && this.#warnedOf !== answer) {
      this.#warnedOf = answer;
      this.#place(missing.at(-1));
      return `Not saved yet: drag across the B-scan to say where ${missing.join(", ")} lies. If you cannot, press Enter again.`;
    }
    return "";
  }
}

function describe({ scan, bScan }) {
  const part = bScan === null ? `all ${scan.bScans} B-scans` : `B-scan ${bScan + 1} of ${scan.bScans}`;
  return [`Scan ${scan.id}`, { OD: "right eye", OS: "left eye" }[scan.eye], part].filter(Boolean).join(" · ");
}
