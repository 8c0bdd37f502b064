// Show the view that the address names: #slide-3, #steps, #step-3 or #explorer.
import { handleSlideKeys } from "../pictures/slide_keys.js";

const views = [...document.querySelectorAll("main")], slides = [...document.querySelectorAll("section")];
let listening = new AbortController();
/** The slide on show, from 1, or 0 outside a presentation. */
let slide = 0;

/** @param {number} number */
function goToSlide(number) {
  // Slides take no place in the history, so that Back leaves the presentation.
  showView(`slide-${Math.min(Math.max(number, 1), slides.length)}`);
  if (isOwnWindow) history.replaceState(null, "", `#slide-${slide}`);
}

// A notebook's frame has no address of its own.
const isOwnWindow = location.protocol !== "about:";

/** @param {string} name */
function go(name) {
  if (isOwnWindow) location.hash = name;
  else showView(name);
}

/** @param {string} name */
function showView(name) {
  slide = Math.min(Number(/^slide-(\d+)$/.exec(name)?.[1] ?? 0), slides.length);
  const shown = views.find((view) => view.dataset.view === name) ?? views[0];
  for (const view of views) view.hidden = view !== shown;
  document.documentElement.classList.toggle("presenting", slide > 0);
  slides.forEach((section, place) => section.classList.toggle("current", place + 1 === slide));
  document.getElementById("slide-number")?.replaceChildren(`${slide} / ${slides.length}`);
  if (name.startsWith("step-")) document.getElementById(name)?.scrollIntoView();
  listening.abort();
  listening = new AbortController();
  const slider = () => /** @type {HTMLInputElement | null} */ (document.querySelector(".current input[type=range]"));
  if (slide) handleSlideKeys({ turn: (step) => goToSlide(slide + step), leave: () => go("steps"), slider }, listening.signal);
  dispatchEvent(new Event("ukx-view"));
}

export function handleViews() {
  addEventListener("hashchange", () => showView(location.hash.slice(1)));
  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target.closest("[data-step], [data-turn], a[href^='#']") : null;
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    const { step, turn } = target.dataset, section = document.getElementById(`step-${step}`);
    if (turn) goToSlide(slide + Number(turn));
    else if (section && slide) goToSlide(slides.indexOf(section) + 1);
    else if (section) section.scrollIntoView();
    else go(target.getAttribute("href")?.slice(1) ?? "");
  });
  showView(location.hash.slice(1));
}
