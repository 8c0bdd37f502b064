// The one-file walk-through. Python has ranked and drawn every frame, and this only looks them up.
import { handleFigureIn } from "./figures.js";

/**
 * @typedef {{texts: string[], columns: string[]}} Shape See `views/variants.py`.
 * @typedef {{values: Record<string, number>, order: number[], places: number[][], report?: string}} Frame
 * @typedef {Frame & {choices: (number | null)[]}} GridFrame A null leaves a slider as it was exported.
 * @typedef {object} Data
 * @property {number} top
 * @property {string} followed
 * @property {string[]} followable
 * @property {SliderSpec[]} sliders
 * @property {GridFrame[]} frames
 * @property {Frame[]} experiments
 * @property {Record<string, Shape[]>} parts
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const data = /** @type {Data} */ (await unpack(element("data").textContent ?? ""));
/** @type {Frame} */
let present = data.frames[0];
let followed = data.followed;

/**
 * Group the frames into lines, along each of which only the slider at `axis` moves.
 * @param {number} axis
 */
function linesAlong(axis) {
  const lines = Map.groupBy(data.frames, (frame) => String(frame.choices.toSpliced(axis, 1)));
  return [...lines.values()].filter((line) => line.length > 1);
}

const controls = data.sliders.map((spec, axis) => {
  const root = /** @type {HTMLElement} */ (document.querySelector(`[data-slider="${spec.name}"]`));
  root.className = "slider live";
  /** @type {Map<number, GridFrame>} */
  const frameAt = new Map();
  const slider = new Slider(root, spec, { onMove: (value) => show(frameAt.get(value) ?? present), onRelease() {} });
  return { spec, slider, frameAt, lines: linesAlong(axis) };
});

/**
 * Say how far a line's other sliders are from where they stand now.
 * @param {GridFrame[]} line
 * @param {string} moving
 */
function distanceTo(line, moving) {
  if (line.some((frame) => frame === present)) return -1;
  const others = controls.filter(({ spec }) => spec.name !== moving);
  const gaps = others.map(({ spec, slider }) => slider.share(line[0].values[spec.name]) - slider.share(present.values[spec.name]));
  return Math.hypot(...gaps);
}

/** @param {Frame} frame */
function show(frame) {
  Object.entries(data.parts).forEach(([id, shapes], part) => {
    const [shape, row] = frame.places[part];
    if (String(present.places[part]) === String([shape, row])) return;
    const { texts, columns } = shapes[shape];
    element(id).innerHTML = texts.map((text, gap) => text + (columns[gap]?.split(" ", row + 1)[row] ?? "")).join("");
  });
  present = frame;
  const report = document.getElementById("report");
  if (report) Object.assign(report, { hidden: !frame.report, textContent: frame.report ?? "" });
  showSliders();
  showFollowed();
}

function showSliders() {
  for (const { spec, slider, frameAt, lines } of controls) {
    const distances = lines.map((line) => distanceTo(line, spec.name));
    frameAt.clear();
    for (const frame of lines[distances.indexOf(Math.min(...distances))].toReversed()) {
      frameAt.set(frame.values[spec.name], frame);
    }
    slider.stops = [...frameAt.keys()].sort((a, b) => a - b);
    slider.show(present.values[spec.name]);
    slider.mark(slider.stops.map((stop) => frameAt.get(stop)), data.top);
  }
}

function showFollowed() {
  for (const each of document.querySelectorAll("[data-pick], [data-of]")) {
    const phrase = each.getAttribute("data-pick") ?? each.getAttribute("data-of");
    each.classList.toggle(each.matches("tr") ? "selected" : "followed", phrase === followed);
  }
}

/** @param {Event} event */
function follow({ target }) {
  const phrase = target instanceof Element && target.closest("[data-pick]")?.getAttribute("data-pick");
  if (phrase && data.followable.includes(phrase)) followed = phrase;
  showFollowed();
}

/** @param {Frame} frame */
function jumpTo(frame) {
  for (const { slider } of controls) slider.stopSweep();
  show(frame);
}

document.addEventListener("click", follow);
document.addEventListener("keydown", (event) => event.key === "Enter" && follow(event));
document.querySelectorAll("[id^=picture-]").forEach(handleFigureIn);
document.querySelectorAll("[data-experiment]").forEach((button, number) => {
  button.addEventListener("click", () => jumpTo(data.experiments[number]));
});
element("reset").addEventListener("click", () => jumpTo(data.frames[0]));
show(present);
