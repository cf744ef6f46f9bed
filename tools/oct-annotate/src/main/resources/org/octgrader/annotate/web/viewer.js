import { $, element } from "./page.js";
import { picture, preload } from "./pictures.js";

// Devices draw depth about three times enlarged, and graders have learnt the shapes that way.
const DEPTH_STRETCH = 3;
const SCALE_BAR_MM = 0.25;
const WHOLE_PICTURE = { zoom: 1, x: 0.5, y: 0.5 };
const PLAIN_TONE = { contrast: 1, brightness: 1, invert: 0 };

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** The B-scan that a task opens on. */
export const startOf = (task) => task.bScan ?? Math.floor(task.scan.bScans / 2);

/** A B-scan with its two neighbours, which share its zoom and tone. */
export class Viewer {
  #view = { ...WHOLE_PICTURE, ...PLAIN_TONE };
  #seen = new Set();
  #task;
  #index;
  #onChange;
  #onFailure;

  constructor(onChange, onFailure) {
    this.#onChange = onChange;
    this.#onFailure = onFailure;
    const main = $("main");
    new ResizeObserver(() => this.draw()).observe(main);
    main.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
    }, { passive: false });
    main.onpointerdown = (event) => main.setPointerCapture(event.pointerId);
    main.onpointermove = (event) => {
      if (main.hasPointerCapture(event.pointerId)) {
        this.pan(-event.movementX / main.clientWidth, -event.movementY / main.clientHeight);
      }
    };
    $("before").onclick = () => this.step(-1);
    $("after").onclick = () => this.step(1);
  }

  /** Whether a neighbour is in the middle, in place of the B-scan to grade. */
  get isAway() {
    return this.#task.bScan !== null && this.#index !== this.#task.bScan;
  }

  get isLoaded() {
    return Boolean(picture(this.#task.scan, this.#index).bitmap);
  }

  show(task) {
    // Zoom carries over within a volume. In another it could hide a lesion off the screen.
    if (task && task.scan.id !== this.#task?.scan.id) {
      Object.assign(this.#view, WHOLE_PICTURE);
      this.#seen.clear();
      $("work").classList.toggle("lone", task.scan.bScans === 1);
      $("strip").replaceChildren(
        ...Array.from({ length: task.scan.bScans }, (_, index) => element("span", { onclick: () => this.#goTo(index) })),
      );
    }
    this.#task = task;
    if (task) {
      this.comeBack();
    }
  }

  comeBack() {
    this.#goTo(startOf(this.#task));
  }

  step(by) {
    this.#goTo(clamp(this.#index + by, 0, this.#task.scan.bScans - 1));
  }

  zoom(factor) {
    this.#change({ zoom: clamp(this.#view.zoom * factor, 1, 12) });
  }

  /** Moves by fractions of what is visible. */
  pan(right, down) {
    const { x, y, zoom } = this.#view;
    this.#change({ x: x + right / zoom, y: y + down / zoom });
  }

  /** Scales "contrast" or "brightness". */
  tone(name, factor) {
    this.#change({ [name]: clamp(this.#view[name] * factor, 0.3, 5) });
  }

  invert() {
    this.#change({ invert: 1 - this.#view.invert });
  }

  reset() {
    this.#change({ ...WHOLE_PICTURE, ...PLAIN_TONE });
  }

  draw() {
    if (!this.#task) {
      return;
    }
    this.#drawFigure($("before"), this.#index - 1);
    this.#drawFigure($("after"), this.#index + 1);
    this.#drawFigure($("main"), this.#index);
    $("main").classList.toggle("away", this.isAway);
    $("main").lastElementChild.append(this.isAway ? " · only looking: Esc goes back" : "", this.#describeView());
    if (this.isLoaded) {
      this.#seen.add(this.#index);
    }
    [...$("strip").children].forEach((mark, index) => {
      mark.className = index === this.#task.bScan ? "target" : index === this.#index ? "shown" : this.#seen.has(index) ? "seen" : "";
    });
    this.#onChange();
  }

  #goTo(index) {
    this.#index = index;
    preload(this.#task.scan, index, 3);
    this.draw();
  }

  #change(changes) {
    const view = Object.assign(this.#view, changes);
    const margin = 0.5 / view.zoom;
    view.x = clamp(view.x, margin, 1 - margin);
    view.y = clamp(view.y, margin, 1 - margin);
    this.draw();
  }

  #describeView() {
    return ["zoom", "contrast", "brightness"]
      .filter((name) => Math.abs(this.#view[name] - 1) > 0.01)
      .map((name) => ` · ${name} ${Math.round(100 * this.#view[name])}%`)
      .join("");
  }

  #drawFigure(figure, index) {
    const { scan, bScan } = this.#task;
    const [canvas, caption] = figure.children;
    // Setting the size also clears the canvas, so the last B-scan never stands in for one that is still loading.
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    figure.classList.toggle("target", index === bScan);
    if (index < 0 || index >= scan.bScans) {
      caption.textContent = "Edge of the volume";
      return;
    }
    caption.textContent = `B-scan ${index + 1}${index === bScan ? " · to grade" : ""}`;
    const entry = picture(scan, index);
    if (entry.bitmap) {
      this.#paint(canvas, entry.bitmap, scan);
    } else {
      caption.append(" · loading");
      entry.watched ??= entry.ready.then(() => this.draw(), (refusal) => this.#onFailure(refusal, scan));
    }
  }

  #paint(canvas, bitmap, scan) {
    const { zoom, x, y, contrast, brightness, invert } = this.#view;
    const pixelWidth = scan.aScanMm && scan.depthMm ? scan.aScanMm / (scan.depthMm * DEPTH_STRETCH) : 1;
    const scale = zoom * Math.min(canvas.width / (scan.width * pixelWidth), canvas.height / scan.height);
    const [width, height] = [scale * scan.width * pixelWidth, scale * scan.height];
    const offset = (room, size, centre) => (size <= room ? (room - size) / 2 : clamp(room / 2 - centre * size, room - size, 0));
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, offset(canvas.width, width, x), offset(canvas.height, height, y), width, height);
    canvas.style.filter = `brightness(${brightness}) contrast(${contrast}) invert(${invert})`;
    if (scan.aScanMm) {
      const unit = devicePixelRatio;
      context.fillStyle = "#fff";
      context.font = `${12 * unit}px system-ui`;
      context.fillRect(10 * unit, canvas.height - 12 * unit, (width / scan.width) * (SCALE_BAR_MM / scan.aScanMm), 3 * unit);
      context.fillText(`${1000 * SCALE_BAR_MM} µm`, 10 * unit, canvas.height - 17 * unit);
    }
  }
}
