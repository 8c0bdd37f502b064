// What `views/offline/export.py` has packed into the page, and how to look a ranking up in it.

/**
 * @typedef {number[]} Point The place of each control among its values. Place 0 is as exported.
 * @typedef {{texts: string[], columns: string[]}} Shape
 * @typedef {{shapes: Shape[], variants: number[][]}} Part See `views/offline/variants.py`.
 * @typedef {{name: string, size: number, spec?: SliderSpec}} Axis Only a slider has a `spec`.
 *
 * @typedef {object} Frame One ranking. Only an explorer's has the last four.
 * @property {number[]} order
 * @property {number[]} values Those of the sliders.
 * @property {number[]} places Which variant of each part it shows.
 * @property {number} totals
 * @property {number[]} parts
 * @property {number[]} scales
 * @property {number} table
 *
 * @typedef {object} LessonData
 * @property {number} followed
 * @property {string} pipeline
 * @property {number[]} followable
 * @property {{point: Point, report: string}[]} experiments
 * @property {Record<number, number>} sentenceOf
 * @property {Record<number, Record<string, string>>} bySentence
 *
 * @typedef {{phrases: string[], heatmaps: {heatmap: object}, arrays: number[][], tables: string[]}} ExplorerData
 *
 * @typedef {object} Data
 * @property {number} top
 * @property {string[]} texts
 * @property {Axis[]} axes
 * @property {Record<string, Record<string, string>>} idle
 * @property {Record<string, Frame>} frames
 * @property {Record<string, Part>} parts
 * @property {LessonData} [lesson]
 * @property {ExplorerData} [explorer]
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const data = /** @type {Data} */ (await unpack(element("data").textContent ?? ""));

/**
 * Return the controls that have no effect at these switches, each with the reason.
 * @param {Point} point
 */
export function idleAt(point) {
  return data.idle[String(point.filter((_, axis) => !data.axes[axis].spec))];
}

/** @param {Point} point */
export function frameAt(point) {
  const idle = idleAt(point);
  return data.frames[String(point.map((place, axis) => (data.axes[axis].name in idle ? 0 : place)))];
}

/**
 * Return a function that writes out one variant of a part.
 * @param {Part} part
 */
function writerOf({ shapes, variants }) {
  const numbers = shapes.map(({ columns }) => columns.map((column) => column.split(" "))), counts = shapes.map(() => 0);
  const uses = variants.map((rows) => rows.map((shape) => counts[shape]++));
  return (/** @type {number} */ variant) => variants[variant]
    .flatMap((shape, row) => shapes[shape].texts.map((text, gap) => text + (numbers[shape][gap]?.[uses[variant][row]] ?? "")))
    .join("");
}

const writers = Object.values(data.parts).map(writerOf);

/**
 * @param {Frame} frame
 * @param {string} id
 */
export function htmlOf(frame, id) {
  const part = Object.keys(data.parts).indexOf(id);
  return writers[part](frame.places[part]);
}

/**
 * Say whether a part is the same in all frames.
 * @param {string} id
 */
export function isStill(id) {
  return data.parts[id].variants.length === 1;
}
