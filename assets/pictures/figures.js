// Make the buttons of a figure from `views/figure.py` work: its stages, Play, and saving.
import { savePicture } from "./save.js";

const ROUND_MS = 900;
/** @type {WeakSet<Element>} */
const handled = new WeakSet();

/**
 * The content of `root` may be replaced at any time. The stage that the visitor chose stays.
 * @param {Element} root
 */
export function handleFigureIn(root) {
  if (handled.has(root)) return;
  handled.add(root);
  /** @type {number | undefined} */
  let chosen;
  /** @type {number | undefined} */
  let timer;
  const stageButtons = () => [...root.querySelectorAll("[data-stage]")];

  /** @param {number | undefined} stage */
  function show(stage) {
    chosen = stage;
    if (stage === undefined || stage >= stageButtons().length) return;
    stageButtons().forEach((button, place) => button.setAttribute("aria-pressed", String(place === stage)));
    root.querySelectorAll(".stage").forEach((each, place) => each.toggleAttribute("hidden", place !== stage));
  }

  /** @param {number} stage */
  function playFrom(stage) {
    show(stage);
    if (stage + 1 < stageButtons().length) timer = setTimeout(playFrom, ROUND_MS, stage + 1);
  }

  new MutationObserver(() => show(chosen)).observe(root, { childList: true, subtree: true, attributeFilter: ["hidden"] });
  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const svg = target.closest("figure")?.querySelector(".stage:not([hidden]) svg");
    if (target.dataset.save && svg instanceof SVGSVGElement) {
      savePicture(svg, target.closest("figure")?.dataset.name ?? "picture", target.dataset.save);
    } else if (target.matches("[data-play], [data-stage]")) {
      clearTimeout(timer);
      if (target.matches("[data-play]")) playFrom(0);
      else show(stageButtons().indexOf(target));
    }
  });
}
