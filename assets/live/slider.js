// A native range input that moves from stop to stop, with marks beneath it and a play button.
const SWEEP_MS = 4000;
const SLIDER_HTML = `<div class="head"><span class="title" aria-hidden="true"></span>
  <span class="value" aria-hidden="true"></span><button class="play" type="button" hidden></button></div>
  <input type="range"><svg class="marks" viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true"></svg>
  <p class="scores"></p><p class="note"></p>`;

class Slider {
  // `onMove` hears every stop on the way, and `onRelease` the one that the hand leaves it at.
  constructor(root, spec, { onMove, onRelease }) {
    root.innerHTML = SLIDER_HTML;
    Object.assign(this, { root, onMove, onRelease });
    const input = (this.input = root.querySelector("input"));
    this.use(spec);
    this.button = root.querySelector(".play");
    this.button.onclick = () => (this.sweep ? this.pause() : this.play());
    this.showButton();
    input.oninput = () => this.moved();
    input.onpointerdown = () => this.grab();
  }

  use(spec) {
    Object.assign(this, { spec, stops: spec.stops });
    const [min, max] = [spec.stops[0], spec.stops.at(-1)].map((stop) => this.place(stop));
    Object.assign(this.input, { min, max, step: spec.widening ? 1 : spec.step });
    this.root.classList.toggle("with-dev", Boolean(spec.dev));
    this.input.setAttribute("aria-label", spec.title);
    this.input.setAttribute("aria-description", spec.help);
    this.root.querySelector(".title").textContent = spec.title;
  }

  get isHeld() {
    return Boolean(this.isDragged || this.sweep);
  }

  // A widening slider spaces its stops evenly, whatever their values.
  place(value) {
    return this.spec.widening ? nearest(this.spec.stops, (stop) => stop - value) : value;
  }

  share(value) {
    return (this.place(value) - this.input.min) / (this.input.max - this.input.min);
  }

  show(value) {
    this.value = value;
    this.input.value = this.place(value);
    this.input.style.setProperty("--share", this.share(value));
    this.input.setAttribute("aria-valuetext", value);
    this.root.querySelector(".value").textContent = value;
    if (this.spec.dev) this.showScores();
  }

  // Say what F1 is at the present stop, on this text and on the dev set.
  showScores() {
    const { name, top, values, f1 } = this.spec.dev, lines = [];
    const own = this.scores?.[this.stops.indexOf(this.value)], dev = f1[values.indexOf(this.value)];
    const line = (kind, text) => lines.push(Object.assign(document.createElement("span"), { className: kind, textContent: text }));
    if (own !== undefined) line("own", `This text: F1@${this.top} ${own.toFixed(1)}`);
    line("dev", `${name}: F1@${top} ${dev?.toFixed(1) ?? "not measured here"}`);
    this.root.querySelector(".scores").replaceChildren(...lines);
  }

  go(value) {
    if (value !== this.value) this.onMove(value);
    this.show(value);
  }

  moved() {
    const asked = Number(this.input.value), way = Math.sign(asked - this.place(this.value));
    let index = nearest(this.stops, (stop) => this.place(stop) - asked);
    // A key must get to the next stop, however far that is.
    if (!this.isDragged && this.stops[index] === this.value) index += way;
    this.stopSweep();
    this.go(this.stops[index] ?? this.value);
    if (!this.isDragged) this.onRelease(this.value);
  }

  grab() {
    this.stopSweep();
    this.isDragged = true;
    const listening = new AbortController();
    const letGo = () => {
      listening.abort();
      this.isDragged = false;
      this.onRelease(this.value);
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: listening.signal });
  }

  // From end to end, and then back to where it was.
  play() {
    const home = this.value, stops = this.stops, began = performance.now();
    const step = () => {
      const stop = stops[Math.floor(((performance.now() - began) / SWEEP_MS) * stops.length)];
      this.go(stop ?? home);
      if (stop === undefined || !this.root.isConnected) this.pause();
      else this.sweep = requestAnimationFrame(step);
    };
    step();
    this.showButton();
  }

  pause() {
    this.stopSweep();
    this.onRelease(this.value);
  }

  stopSweep() {
    cancelAnimationFrame(this.sweep);
    this.sweep = undefined;
    this.showButton();
  }

  showButton() {
    this.button.classList.toggle("playing", Boolean(this.sweep));
    this.button.title = this.sweep ? "Stop here" : "Sweep from end to end";
    this.button.setAttribute("aria-label", `${this.sweep ? "Stop" : "Play"}: ${this.spec.title}`);
  }

  // `frames` holds the ranking at each stop. Without it, the slider only says `note`, or keeps its last if that is null.
  mark(frames, top, note = "") {
    const svg = this.root.querySelector(".marks"), x = (index) => 100 * this.share(this.stops[index]);
    this.root.toggleAttribute("data-ready", Boolean(frames));
    this.button.hidden = !frames && !this.sweep;
    const leaders = (frames ?? []).map((frame) => frame.order.slice(0, top));
    const ticks = leaders.slice(1).map((now, before) => {
      if (String(now) === String(leaders[before])) return "";
      const isNew = now.some((phrase) => !leaders[before].includes(phrase));
      return `<path class="${isNew ? "enters" : "reorders"}" d="M${x(before + 1)} 0v${isNew ? 10 : 5}"/>`;
    });
    svg.innerHTML = ticks.join("");
    const scores = (frames ?? []).map((frame) => frame.f1).filter(Number.isFinite);
    if (frames || note !== null) svg.classList.toggle("with-f1", scores.length > 0);
    const dev = (this.spec.dev?.values ?? []).map((value, index) => [value, this.spec.dev.f1[index]]);
    const curves = { f1: scores.map((f1, index) => [this.stops[index], f1]), dev: dev.filter(([value]) => value <= this.spec.stops.at(-1)) };
    for (const [kind, curve] of Object.entries(curves).filter(([, each]) => each.length)) {
      // Each curve has its own scale. That spans at least four points of F1, so that noise looks flat.
      const own = curve.map(([, f1]) => f1), [least, most] = [Math.min(...own), Math.max(...own)];
      const points = curve.map(([value, f1]) => `${100 * this.share(value)},${5 - (9 * (f1 - (least + most) / 2)) / Math.max(most - least, 4)}`);
      svg.insertAdjacentHTML("beforeend", `<polyline class="${kind}" points="${points.join(" ")}"/>`);
    }
    const [low, high] = [Math.min(...scores), Math.max(...scores)];
    Object.assign(this, { scores, top });
    if (this.spec.dev) {
      this.showScores();
      const best = (curve) => curve.reduce((a, b) => (b[1] > a[1] ? b : a))[0];
      const here = !scores.length ? "" : high > low ? `, and at ${best(curves.f1)} here` : "; level here";
      note ||= `Best at ${best(curves.dev)} on the dev set${here}.`;
    } else if (scores.length) {
      note = high > low
        ? `F1@${top} ${low.toFixed(1)}–${high.toFixed(1)}, best at ${this.stops[scores.indexOf(high)]}`
        : `F1@${top} is ${low.toFixed(1)} throughout`;
    }
    if (frames || note !== null) this.root.querySelector(".note").textContent = note;
  }
}

function nearest(values, offset) {
  const distances = values.map((value) => Math.abs(offset(value)));
  return distances.indexOf(Math.min(...distances));
}
