import { rangesOf } from "./choice.js";
import { watchGestures } from "./gestures.js";
import { drawRanges, drawScaleBar } from "./overlay.js";
import { $, clamp, element } from "./page.js";
import { picture, preload } from "./pictures.js";
import { View } from "./view.js";

const PLAIN_TONE = { contrast: 1, brightness: 1, invert: 0 };
// In CSS pixels: how near a range's edge a drag takes hold of it, and how far it must go to be more than a click.
const EDGE_REACH = 8;
const SHORTEST_DRAG = 4;

/** The B-scan that a task opens on. For a whole volume it is the first that the grader has not graded, or the middle. */
export function startOf({ bScan, scan, marks }) {
  const firstGap = [...marks, {}].findIndex((mark, index) => mark.bScan !== index);
  return bScan ?? (firstGap < scan.bScans ? firstGap : Math.floor(scan.bScans / 2));
}

/** A B-scan with its two neighbours, which share its zoom and tone. */
export class Viewer {
  #tone = { ...PLAIN_TONE };
  #view;
  #scanId;
  #seen = new Set(); // The B-scans of this volume that have been in the middle, or that the grader has graded.
  #visibleSince = new Map(); // When each was first on the screen, if only as a neighbour.
  #shownAt;
  #task;
  #index;
  #extents = {};
  #dragged;
  #listeners;

  /** onRange(range, replaced) hears of a drag that placed a lesion. */
  constructor(listeners) {
    this.#listeners = listeners;
    const main = $("main");
    new ResizeObserver(() => this.draw()).observe(main);
    watchGestures(main, {
      zoom: (factor, point) => this.zoom(factor, point),
      move: (right, down) => this.pan(-right / main.clientWidth, -down / main.clientHeight),
      beginDrag: (point) => this.#beginRange(point),
    });
    $("before").onclick = () => this.step(-1);
    $("after").onclick = () => this.step(1);
  }

  /** Whether a neighbour is in the middle, in place of the B-scan to grade. */
  get isAway() {
    return this.#task.bScan !== null && this.#index !== this.#task.bScan;
  }

  get isLoaded() {
    return Boolean(this.#task && picture(this.#task.scan, this.#index).bitmap);
  }

  /** The B-scans that must still be looked at before a whole volume is graded for the first time. */
  get unseen() {
    const { bScan, saved, scan } = this.#task;
    return bScan !== null || saved ? [] : [...Array(scan.bScans).keys()].filter((index) => !this.#seen.has(index));
  }

  /** Whether the grader could see what the task asks about at a time. */
  wasVisibleAt(time) {
    return (this.#task.bScan === null ? this.#shownAt : this.#visibleSince.get(this.#task.bScan)) < time;
  }

  show(task) {
    // Zoom carries over within a volume. In another it could hide a lesion off the screen.
    if (task && task.scan.id !== this.#scanId) {
      this.#scanId = task.scan.id;
      this.#view = new View(task.scan);
      this.#seen.clear();
      this.#visibleSince.clear();
      $("work").classList.toggle("lone", task.scan.bScans === 1);
      $("strip").replaceChildren(
        ...Array.from({ length: task.scan.bScans }, (_, index) => element("span", { onclick: () => this.goTo(index) })),
      );
    }
    this.#task = task;
    this.#extents = {};
    this.#dragged = undefined;
    this.#shownAt = performance.now();
    if (task) {
      task.marks.forEach((mark) => this.#seen.add(mark.bScan));
      this.comeBack();
    }
  }

  /** Draws the ranges of the task's answer, and lets a drag place one lesion, if it is given. */
  showExtents(protocol, placing) {
    this.#extents = { protocol, placing };
    this.draw();
  }

  goTo(index) {
    this.#index = index;
    preload(this.#task.scan, index, 3);
    this.draw();
  }

  comeBack() {
    this.goTo(startOf(this.#task));
  }

  step(by) {
    this.goTo(clamp(this.#index + by, 0, this.#task.scan.bScans - 1));
  }

  zoom(factor, point = { x: $("main").clientWidth / 2, y: $("main").clientHeight / 2 }) {
    this.#view.zoomAbout($("main"), factor, point);
    this.draw();
  }

  /** Moves by fractions of what is visible. */
  pan(right, down) {
    this.#view.move($("main"), -right * $("main").clientWidth, -down * $("main").clientHeight);
    this.draw();
  }

  /** Scales "contrast" or "brightness". */
  tone(name, factor) {
    this.#tone[name] = clamp(this.#tone[name] * factor, 0.3, 5);
    this.draw();
  }

  invert() {
    this.#tone.invert = 1 - this.#tone.invert;
    this.draw();
  }

  reset() {
    this.#tone = { ...PLAIN_TONE };
    this.#view = new View(this.#task.scan);
    this.draw();
  }

  draw() {
    if (!this.#task) {
      return;
    }
    this.#drawFigure($("before"), this.#index - 1);
    this.#drawFigure($("after"), this.#index + 1);
    this.#drawFigure($("main"), this.#index);
    $("main").classList.toggle("away", this.isAway);
    $("main").classList.toggle("placing", Boolean(this.#extents.placing) && !this.isAway);
    $("main").lastElementChild.append(this.isAway ? " · only looking: Esc goes back" : "", this.#describeView());
    if (this.isLoaded) {
      this.#seen.add(this.#index);
    }
    [...$("strip").children].forEach((mark, index) => {
      mark.className = index === this.#task.bScan ? "target" : index === this.#index ? "shown" : this.#seen.has(index) ? "seen" : "";
    });
    this.#listeners.onChange();
  }

  #beginRange(start) {
    const label = this.#extents.placing;
    if (!label || this.isAway || !this.isLoaded) {
      return undefined;
    }
    const box = () => this.#view.boxIn($("main"));
    const shareAt = ({ x }) => Math.round(1000 * clamp((x - box().left) / box().width, 0, 1)) / 1000;
    const isNear = (edge) => Math.abs(box().left + edge * box().width - start.x) <= EDGE_REACH;
    const replaced = rangesOf(this.#task.answer, label).find((range) => isNear(range.from) || isNear(range.to));
    const anchor = replaced ? (isNear(replaced.to) ? replaced.from : replaced.to) : shareAt(start);
    const task = this.#task;
    const setDragged = (dragged) => {
      this.#dragged = task === this.#task ? dragged : undefined;
      this.draw();
    };
    return {
      move: (point) => {
        const range = { label, from: Math.min(anchor, shareAt(point)), to: Math.max(anchor, shareAt(point)) };
        setDragged(Math.abs(point.x - start.x) >= SHORTEST_DRAG && range.from < range.to ? { range, replaced } : undefined);
      },
      end: () => {
        const dragged = this.#dragged;
        setDragged(undefined);
        if (dragged) {
          this.#listeners.onRange(dragged.range, replaced);
        }
      },
      cancel: () => setDragged(undefined),
    };
  }

  #describeView() {
    return Object.entries({ zoom: this.#view.zoom, contrast: this.#tone.contrast, brightness: this.#tone.brightness })
      .filter(([, value]) => Math.abs(value - 1) > 0.01)
      .map(([name, value]) => ` · ${name} ${Math.round(100 * value)}%`)
      .join("");
  }

  #drawFigure(figure, index) {
    const { scan, bScan } = this.#task;
    const [canvas, overlay, caption] = figure.children;
    // Clearing comes first, so the last B-scan never stands in for one that is still loading.
    const [context, over] = [cleared(canvas), cleared(overlay)];
    figure.classList.toggle("target", index === bScan);
    if (index < 0 || index >= scan.bScans) {
      caption.textContent = "Edge of the volume";
      return;
    }
    caption.textContent = `B-scan ${index + 1}${index === bScan ? " · to grade" : ""}`;
    const entry = picture(scan, index);
    if (!entry.bitmap) {
      caption.append(" · loading");
      entry.watched ??= entry.ready.then(() => this.draw(), (refusal) => scan.id === this.#task?.scan.id && this.#listeners.onFailure(refusal));
      return;
    }
    const box = this.#view.boxIn(figure);
    const { contrast, brightness, invert } = this.#tone;
    context.imageSmoothingQuality = "high";
    context.drawImage(entry.bitmap, box.left, box.top, box.width, box.height);
    canvas.style.filter = `brightness(${brightness}) contrast(${contrast}) invert(${invert})`;
    if (!this.#visibleSince.has(index)) {
      this.#visibleSince.set(index, performance.now());
    }
    if (scan.aScanMm) {
      drawScaleBar(over, figure.clientHeight, box.width / (scan.width * scan.aScanMm));
    }
    if (index === bScan && this.#extents.protocol) {
      drawRanges(over, box, figure.clientHeight, { ...this.#extents, ...this.#ranges() });
    }
  }

  #ranges() {
    const { answer, suggestion, grades = [] } = this.#task;
    return {
      ranges: [...answer.extents.filter((range) => range !== this.#dragged?.replaced), ...(this.#dragged ? [this.#dragged.range] : [])],
      others: suggestion?.extents ?? grades.flatMap((grade) => grade.answer.extents),
    };
  }
}

/** Empties a canvas, fits it to the screen's pixels, and returns a context that draws in CSS pixels. */
function cleared(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
