// The sliders and switches of an exported page. Each changes only its own place in the point.
import { data, frameAt, idleAt } from "./data.js";

/** @typedef {import("./data.js").Point} Point */
/** @typedef {{show(point: Point): void, stop(): void}} Control */

/**
 * @param {HTMLElement} root
 * @param {(axis: number, place: number) => void} onChange
 * @returns {Control}
 */
export function control(root, onChange) {
  const axis = Number(root.dataset.axis), { name, spec } = data.axes[axis];
  const own = spec ? slider(root, axis, spec, onChange) : twoWaySwitch(root, axis, onChange);
  return {
    stop: own.stop,
    show(point) {
      const reason = idleAt(point)[name], [field, note] = /** @type {HTMLElement[]} */ ([...root.children]);
      field.hidden = Boolean(reason);
      note.textContent = reason ? `${spec?.title ?? field.textContent?.trim()} has no effect here: ${reason}.` : "";
      if (!reason) own.show(point);
    },
  };
}

/**
 * @param {HTMLElement} root
 * @param {number} axis
 * @param {SliderSpec} spec
 * @param {(axis: number, place: number) => void} onChange
 * @returns {Control}
 */
function slider(root, axis, spec, onChange) {
  const number = data.axes.slice(0, axis).filter((each) => each.spec).length;
  /** @type {Map<number, number>} */
  let placeOf = new Map();
  const on = { onMove: (/** @type {number} */ value) => onChange(axis, placeOf.get(value) ?? 0), onRelease() {} };
  const shown = new Slider(/** @type {HTMLElement} */ (root.firstElementChild), spec, on);
  return {
    stop: () => shown.stopSweep(),
    show(point) {
      const along = Array.from({ length: data.axes[axis].size }, (_, place) => frameAt(point.with(axis, place)));
      placeOf = new Map(along.map((frame, place) => /** @type {const} */ ([frame.values[number], place])).reverse());
      shown.stops = [...placeOf.keys()].sort((a, b) => a - b);
      shown.show(frameAt(point).values[number]);
      shown.mark(shown.stops.map((stop) => along[placeOf.get(stop) ?? 0]), data.top);
    },
  };
}

/**
 * An input's value is the place at which it is checked.
 * @param {HTMLElement} root
 * @param {number} axis
 * @param {(axis: number, place: number) => void} onChange
 * @returns {Control}
 */
function twoWaySwitch(root, axis, onChange) {
  const inputs = [...root.querySelectorAll("input")];
  for (const input of inputs) input.onchange = () => onChange(axis, input.checked ? Number(input.value) : 1 - Number(input.value));
  return { stop() {}, show: (point) => inputs.forEach((input) => (input.checked = Number(input.value) === point[axis])) };
}
