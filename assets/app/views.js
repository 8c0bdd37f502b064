// Show HTML that the views have escaped, patch it in place, and report what is clicked in it.
import { handleFigureIn } from "../pictures/figures.js";
import { patch } from "../pictures/patch.js";
import { element } from "./dom.js";
import { send } from "./outbox.js";
import { onPress } from "./presses.js";
import { fetchFile } from "./transfers.js";

const LONGEST_ADDITION = 150;

/** @param {HTMLElement} box */
function cueMore(box) {
  const update = () => box.classList.toggle("has-more", box.scrollTop + box.clientHeight < box.scrollHeight - 4);
  box.onscroll = update;
  requestAnimationFrame(update);
}

/**
 * An example's heatmap stays where it is if the phrase shows there, and otherwise goes to it.
 * @param {Element} box
 */
function showSelected(box) {
  const frame = box.getBoundingClientRect();
  const found = [...box.querySelectorAll(".selected")].map((each) => each.getBoundingClientRect());
  if (found.some(({ top, bottom }) => top >= frame.top && bottom <= frame.bottom)) return;
  box.scrollTop = found.length ? box.scrollTop + found[0].top - frame.top - frame.height / 2 : 0;
}

/**
 * @param {HTMLElement} content
 * @param {string} html
 */
function draw(content, html) {
  patch(content, html);
  content.querySelectorAll(".systems .scroll").forEach(showSelected);
  for (const box of content.querySelectorAll(".scroll")) if (box instanceof HTMLElement) cueMore(box);
}

/** @param {HTMLElement} root */
function selectedWords(root) {
  const shadow = /** @type {{getSelection?(): Selection}} */ (/** @type {unknown} */ (root.getRootNode()));
  const selection = shadow.getSelection?.() ?? getSelection();
  return selection && root.querySelector(".text")?.contains(selection.anchorNode) ? selection.toString().trim() : "";
}

/**
 * Words that are selected in the text can be added to its gold.
 * @param {HTMLElement} root
 * @param {MouseEvent} event
 * @param {Message} onMark
 */
function offerToAdd(root, event, onMark) {
  root.querySelector(".add")?.remove();
  const words = selectedWords(root);
  if (!words || words.length > LONGEST_ADDITION) return;
  const offer = root.appendChild(element("button", { class: "tip add" }, `Add “${words}”`));
  offer.style.left = `${Math.max(Math.min(event.clientX - 30, innerWidth - offer.offsetWidth - 8), 8)}px`;
  offer.style.top = `${event.clientY + 16}px`;
  onPress(offer, () => () => {
    offer.remove();
    getSelection()?.removeAllRanges();
    send([...onMark, words, "added"]);
  });
  addEventListener("scroll", () => offer.remove(), { capture: true, once: true });
}

/** @type {Kind} */
export function view(root) {
  const content = root.appendChild(element("div", { class: "ukx" }));
  /** @type {Spec} */
  let spec = {};
  root.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-pdf]")) fetchFile(root, spec.pdf);
  });
  root.className = "ukx";
  handleFigureIn(content);

  /** @param {Element} target */
  function aim(target) {
    const step = Number(target.closest("[data-step]")?.getAttribute("data-step")), onStep = spec.on_pick;
    if (step && onStep) return () => send([...onStep, step]);
    if (step) return () => document.querySelector(`.st-key-section_step-${step - 1}`)?.scrollIntoView();
    const phrase = target.closest("[data-pick]")?.getAttribute("data-pick"), mark = target.getAttribute("data-mark");
    const message = mark ? spec.on_mark : spec.on_pick, takesWords = Boolean(spec.on_mark);
    if (typeof phrase !== "string" || !message) return undefined;
    return () => {
      if (!(takesWords && selectedWords(root))) send([...message, phrase, ...(mark ? [mark] : [])]);
    };
  }

  onPress(content, aim);
  for (const [name, message] of [["ukx-point", "on_pick"], ["ukx-box", "on_box"]]) {
    content.addEventListener(name, (event) => spec[message] && send([...spec[message], /** @type {CustomEvent} */ (event).detail]));
  }
  root.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target instanceof Element && !target.matches("button")) aim(target)?.();
  };
  // A touch selects words with a long press, which ends in a context menu and not in a release.
  root.onpointerup = root.oncontextmenu = (event) => {
    if (spec.on_mark && event.target instanceof Element && !event.target.matches(".add")) offerToAdd(root, event, spec.on_mark);
  };
  return (next) => {
    const isNew = next.html !== spec.html;
    spec = next;
    window.ukxHub.views.set(spec.key, { root: content, draw: () => draw(content, spec.html) });
    // While the views follow the hand, what the server sends is already behind it.
    if (!content.firstChild || (isNew && !window.ukxHub.isPreviewing)) draw(content, spec.html);
  };
}
