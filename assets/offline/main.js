// An exported page. Python has ranked and drawn every frame, and this only looks them up.
import { handleFigureIn } from "../pictures/figures.js";
import { patch } from "../pictures/patch.js";
import { control } from "./controls.js";
import { data, element, frameAt, htmlOf, isStill } from "./data.js";
import { handleViews } from "./views.js";

/** @typedef {import("./data.js").Frame} Frame */

const { lesson, explorer } = data, start = data.axes.map(() => 0);
const look = { texts: data.texts, phrases: explorer?.phrases, top: data.top, selected: lesson?.followed ?? -1, before: frameAt(start) };
/** The HTML that each part shows. @type {Map<string, string>} */
const shown = new Map();
let point = start, followed = look.selected;

const controls = [...document.querySelectorAll("[data-axis]")].map((root) =>
  control(/** @type {HTMLElement} */ (root), (axis, place) => show(point.with(axis, place))));

/** @param {number[]} next */
function show(next = point) {
  point = next;
  const frame = frameAt(point), moving = [], own = lesson?.bySentence[lesson.sentenceOf[followed]];
  for (const id of Object.keys(data.parts).filter((each) => !element(each).closest("main")?.hidden)) {
    const html = (isStill(id) && own?.[id]) || htmlOf(frame, id);
    if (id === "list" || id === "ranking") moving.push(showPanel(element(id), html, frame, { ...look, selected: id === "list" ? followed : look.selected }));
    else if (html !== shown.get(id)) patch(element(id), html);
    shown.set(id, html);
  }
  if (explorer && !element("explorer").hidden) {
    moving.push(showHeatmap(element("heatmap"), explorer.heatmaps.heatmap, { ...frame, totals: explorer.arrays[frame.totals] }, look));
    showParts(explorer, frame);
  }
  showTogether(moving);
  for (const each of controls) each.show(point);
  if (lesson) showLesson(lesson);
}

/** @param {import("./data.js").LessonData} own */
function showLesson(own) {
  for (const each of document.querySelectorAll("[id^=step-] :is([data-pick], [data-of])")) {
    each.classList.toggle("followed", (each.getAttribute("data-pick") ?? each.getAttribute("data-of")) === data.texts[followed]);
  }
  const report = own.experiments.find((each) => String(each.point) === String(point))?.report;
  if (own.experiments.length) Object.assign(element("report"), { hidden: !report, textContent: report });
}

/**
 * @param {import("./data.js").ExplorerData} own
 * @param {Frame} frame
 */
function showParts({ phrases, arrays, tables }, frame) {
  const root = element("parts"), place = frame.order.indexOf(look.selected);
  if (place < 0) {
    const reason = look.selected < 0 ? "Click a phrase to see why it ranks where it does." : "It is not ranked at these settings.";
    root.innerHTML = `<p class="muted">${reason}</p>`;
    return;
  }
  const standing = `${spelledRank(frame, place)} of ${frame.order.length}`;
  root.innerHTML = `<p class="why"><b>${phrases[look.selected]}</b> ranks ${standing}</p>${tables[frame.table]}`;
  root.querySelectorAll(".part").forEach((cell, number) => {
    const value = arrays[frame.parts[number]][look.selected], bar = /** @type {HTMLElement} */ (cell.parentElement?.querySelector(".bar"));
    cell.textContent = String(value);
    bar.style.width = `${Math.min(Math.round((100 * Math.abs(value)) / frame.scales[number]), 100)}%`;
    bar.classList.toggle("negative", value < 0);
  });
  root.querySelector(".total b")?.replaceChildren(String(arrays[frame.totals][look.selected]));
}

/** @param {Event} event */
function pick({ target }) {
  const picked = target instanceof Element ? target.closest("[data-pick]") : null;
  const phrase = data.texts.indexOf(picked?.getAttribute("data-pick") ?? "");
  if (!picked || phrase < 0) return;
  const table = picked.matches("tr:focus") && picked.closest("div"), isExploring = picked.closest("#explorer");
  if (isExploring) look.selected = phrase === look.selected ? -1 : phrase;
  else if (lesson?.followable.includes(phrase)) followed = phrase;
  show();
  if (table) [...table.querySelectorAll("tr")].find((row) => row.dataset.pick === data.texts[phrase])?.focus();
  else if (isExploring && look.selected >= 0) element("parts").scrollIntoView({ block: "nearest" });
}

/** @param {number[] | undefined} next */
function jumpTo(next) {
  for (const each of controls) each.stop();
  show(next);
}

document.addEventListener("click", pick);
document.addEventListener("keydown", (event) => event.key === "Enter" && pick(event));
document.querySelectorAll(".picture").forEach(handleFigureIn);
document.querySelectorAll("[data-reset]").forEach((button) => button.addEventListener("click", () => jumpTo(start)));
document.querySelectorAll("[data-experiment]").forEach((button, number) => {
  button.addEventListener("click", () => jumpTo(lesson?.experiments[number].point));
});
addEventListener("ukx-view", () => show());
if (lesson) element("pipeline").innerHTML = lesson.pipeline;
showTips(document.body);
handleViews();
document.documentElement.dataset.ukx = "ready";
