/** Returns the end of a link that opens a scan's report on one B-scan, with the overlays of one label or of none. */
const addressOf = (bscan, label) => `#${new URLSearchParams({ bscan, show: label ?? "" })}`;

/**
 * The B-scan viewer of the scan report and of the cohort page. It steps through frames (see picture.js) by buttons, a
 * slider, keys, swipes and the wheel. A frame without a `src` shows its `missing` text instead.
 */
class Viewer {
  static MOST_ZOOM = 8;
  static DEPTH_STRETCH = 2.5;
  static WHEEL_PIXELS_A_STEP = 100;
  static WHEEL_MILLIS_A_STEP = 100;
  static SWIPE_PIXELS = 40;

  index = 0;
  #frames = [];
  #overlays = [];
  #zoom = 1;
  #stretched = false;

  /** `describe(index)` names a frame, and `onShow(index)` is called whenever one has been drawn. */
  constructor(root, { describe, onShow = () => {} }) {
    const button = (name, label, text, onclick) =>
      element("button", { class: name, type: "button", "aria-label": label, title: label, onclick }, text);
    Object.assign(this, {
      describe,
      onShow,
      stage: element("div", { class: "stage", tabindex: 0, role: "img" }),
      caption: element("div", { class: "caption", "aria-live": "polite" }),
      scaleBar: element("div", { class: "scale-bar" }),
      previous: button("previous", "Previous B-scan", "\u25c0", () => this.show(this.index - 1)),
      next: button("next", "Next B-scan", "\u25b6", () => this.show(this.index + 1)),
      slider: element("input", { type: "range", "aria-label": "B-scan", oninput: () => this.show(+this.slider.value) }),
      zoomOut: button("zoom-out", "Zoom out", "\u2212", () => this.#zoomTo(this.#zoom / 2)),
      zoomIn: button("zoom-in", "Zoom in", "+", () => this.#zoomTo(this.#zoom * 2)),
      stretch: button("stretch", "Stretch depth, as scanners show it", "Stretch depth", () => {
        this.#stretched = !this.#stretched;
        this.#layOut();
      }),
      switches: element("div", { class: "controls screen-only" }),
    });
    root.classList.add("viewer");
    root.append(
      element("div", { class: "window" }, this.stage, this.caption, this.scaleBar),
      element("div", { class: "controls screen-only" },
        this.previous, this.slider, this.next, this.zoomOut, this.zoomIn, this.stretch),
      this.switches);
    this.#followPointer();
    this.#followWheel();
    new ResizeObserver(() => this.#layOut()).observe(this.stage);
  }

  /** Replaces the frames, and shows one of them. */
  open(frames, index) {
    this.#frames = frames;
    this.#zoom = 1;
    this.slider.max = frames.length - 1;
    [this.previous, this.slider, this.next].forEach((control) => (control.hidden = frames.length === 1));
    this.show(index);
  }

  /**
   * Adds an overlay with a switch, which stays as the user sets it. `draw(frame, index)` returns its SVG shapes, in the
   * stored picture's pixels. While there are any, the picture's caption shows `legend`.
   */
  addOverlay({ name, legend, on = true, draw }) {
    const box = element("input", { type: "checkbox", name, onchange: () => this.show(this.index) });
    box.checked = on;
    this.switches.append(element("label", {}, box, name));
    this.#overlays.push({ box, legend, draw });
    if (this.#frames.length) this.show(this.index);
  }

  show(index) {
    const last = this.#frames.length - 1;
    this.index = this.slider.value = Math.max(0, Math.min(last, index));
    greyOut(this.previous, this.index === 0);
    greyOut(this.next, this.index === last);
    const frame = this.#frames[this.index];
    const picture = frame.src ? pictureOf(frame) : element("p", {}, frame.missing);
    const legends = [];
    for (const { box, legend, draw } of frame.src ? this.#overlays : []) {
      const shapes = box.checked ? draw(frame, this.index) : [];
      picture.append(...shapes);
      if (shapes.length) legends.push(legend);
    }
    const { scrollLeft, scrollTop } = this.stage;
    this.stage.replaceChildren(picture);
    this.caption.replaceChildren(element("span", {}, this.describe(this.index)), " ", element("small", {}, legends.join("; ")));
    this.stage.setAttribute("aria-label", this.caption.textContent);
    this.#layOut();
    this.stage.scrollTo(scrollLeft, scrollTop);
    this.onShow(this.index);
  }

  /** Steps by the left and right arrows. Up, down, Home and End scroll the page, unless the picture has the focus. */
  handleKey(event) {
    const anywhere = { ArrowLeft: -1, ArrowRight: 1 };
    const onPicture = { ...anywhere, ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };
    const step = (event.target === this.stage ? onPicture : anywhere)[event.key];
    if (step && event.target !== this.slider && !(event.ctrlKey || event.metaKey || event.altKey)) {
      event.preventDefault();
      this.show(this.index + step);
    }
  }

  // Sizes are shares of the stage, so that the picture and its scale bar still agree on paper, where no script runs.
  #layOut() {
    const frame = this.#frames[this.index];
    const picture = this.stage.querySelector("svg");
    const scaled = Boolean(picture) && hasScale(frame);
    greyOut(this.zoomOut, this.#zoom === 1);
    greyOut(this.zoomIn, this.#zoom === Viewer.MOST_ZOOM);
    this.stretch.setAttribute("aria-pressed", this.#stretched);
    this.stretch.hidden = !this.#frames.some((any) => any.src && hasScale(any));
    this.stage.classList.toggle("zoomed", this.#zoom > 1);
    this.stage.classList.toggle("stretched", this.#stretched);
    this.scaleBar.hidden = !picture;
    if (!picture || !this.stage.offsetWidth) return;

    const stretch = scaled && this.#stretched ? Viewer.DEPTH_STRETCH : 1;
    const aspect = aspectOf(frame) / stretch;
    const widthShare = this.#zoom * Math.min(1, (aspect * this.stage.offsetHeight) / this.stage.offsetWidth);
    Object.assign(picture.style, { width: `${100 * widthShare}cqw`, height: `${(100 * widthShare) / aspect}cqw` });
    if (!scaled) {
      this.scaleBar.replaceChildren("scale unknown");
      return;
    }
    const barWidth = (100 * widthShare * 0.2) / (frame.box[2] * frame.scale.across);
    const corner = element("i", {});
    Object.assign(corner.style, { width: `${barWidth}cqw`, height: `${barWidth * stretch}cqw` });
    this.scaleBar.replaceChildren(corner, `200 \u00b5m${frame.scale.assumed ? ", assumed" : ""}`);
  }

  /** Zooms about a point of the stage, by default its centre. */
  #zoomTo(zoom, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const { stage } = this;
    const share = [(stage.scrollLeft + x) / stage.scrollWidth, (stage.scrollTop + y) / stage.scrollHeight];
    this.#zoom = Math.max(1, Math.min(Viewer.MOST_ZOOM, zoom));
    this.#layOut();
    stage.scrollTo(share[0] * stage.scrollWidth - x, share[1] * stage.scrollHeight - y);
  }

  /** A sideways drag steps through the B-scans; once zoomed in, it moves the picture instead. */
  #followPointer() {
    const { stage } = this;
    let from = null;
    stage.onpointerdown = (event) => {
      from = { x: event.clientX, index: this.index };
      // The picture under the pointer is replaced at each step, and would take the rest of the drag with it.
      stage.setPointerCapture(event.pointerId);
    };
    stage.onpointerup = stage.onpointercancel = () => (from = null);
    stage.onpointermove = (event) => {
      if (from && this.#zoom > 1) stage.scrollBy(-event.movementX, -event.movementY);
      else if (from) {
        const index = from.index + Math.trunc((from.x - event.clientX) / Viewer.SWIPE_PIXELS);
        if (index !== this.index) this.show(index);
      }
    };
    stage.ondblclick = (event) => {
      const { left, top } = stage.getBoundingClientRect();
      this.#zoomTo(this.#zoom > 1 ? 1 : 4, event.clientX - left, event.clientY - top);
    };
  }

  /**
   * The wheel steps only after a click on the picture, and not past the ends, so that it never traps the page. A trackpad
   * sends dozens of events for one flick, so a step takes both a distance and a moment.
   */
  #followWheel() {
    let distance = 0;
    let lastStep = -Infinity;
    this.stage.addEventListener("wheel", (event) => {
      const target = this.index + Math.sign(event.deltaY);
      if (document.activeElement !== this.stage || this.#zoom > 1 || event.ctrlKey || !this.#frames[target]) return;
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      distance += pixels ? event.deltaY : Math.sign(event.deltaY) * Viewer.WHEEL_PIXELS_A_STEP;
      if (Math.abs(distance) >= Viewer.WHEEL_PIXELS_A_STEP && event.timeStamp - lastStep >= Viewer.WHEEL_MILLIS_A_STEP) {
        [distance, lastStep] = [0, event.timeStamp];
        this.show(target);
      }
    }, { passive: false });
  }
}
