// Show HTML that the views have escaped, and report which phrase was clicked.
import { handleFigureIn } from "./pictures/figures.js";

const NARROW = matchMedia("(max-width: 768px)");
const LONGEST_ADDITION = 150;

function cueMore(box) {
  const update = () =>
    box.classList.toggle("has-more", box.scrollTop + box.clientHeight < box.scrollHeight - 4);
  box.onscroll = update;
  requestAnimationFrame(update);
}

// An example's heatmap stays where it was if the phrase shows there, and otherwise goes to it.
function showSelected(box, before = 0) {
  box.scrollTop = before;
  const frame = box.getBoundingClientRect();
  const found = [...box.querySelectorAll(".selected")].map((each) => each.getBoundingClientRect());
  if (found.some(({ top, bottom }) => top >= frame.top && bottom <= frame.bottom)) return;
  box.scrollTop = found.length ? box.scrollTop + found[0].top - frame.top - frame.height / 2 : 0;
}

function draw(root, html) {
  const scrolled = root.querySelector(".scroll")?.scrollTop ?? 0;
  const places = [...root.querySelectorAll(".systems .scroll")].map((box) => box.scrollTop);
  const blocks = () => [...root.querySelectorAll(".block")];
  const heights = scrolled ? blocks().map((block) => block.getBoundingClientRect().height) : [];
  const focused = root.querySelector(":focus");
  root.innerHTML = html;
  if (scrolled) {
    // Blocks out of view are not laid out. With their old heights, the same lines stay in view.
    blocks().forEach((block, i) => (block.style.containIntrinsicBlockSize = `auto ${heights[i]}px`));
    root.querySelector(".scroll")?.scrollTo(0, scrolled);
  }
  if (focused?.closest("[data-pick]")) {
    const { pick } = focused.closest("[data-pick]").dataset;
    const row = [...root.querySelectorAll("[tabindex]")].find((each) => each.dataset.pick === pick);
    (row?.querySelector(`[data-mark="${focused.dataset.mark}"]`) ?? row)?.focus({ preventScroll: true });
  }
  root.querySelectorAll(".systems .scroll").forEach((box, place) => showSelected(box, places[place]));
  root.querySelectorAll(".scroll").forEach(cueMore);
  // On a phone the explanation lies far below the phrase that was picked.
  if (window.ukxPicked && root.querySelector(".why")) {
    window.ukxPicked = false;
    if (NARROW.matches) requestAnimationFrame(() => root.querySelector(".why")?.scrollIntoView({ block: "center" }));
  }
  // An overview's documents are listed below it.
  if (window.ukxPicked && root.querySelector(".selection")) {
    window.ukxPicked = false;
    setTimeout(() => root.scrollIntoView({ block: "center", behavior: "smooth" }), 100);
  }
  // A new result would otherwise start below the form that asked for it.
  const { result } = root.querySelector("[data-result]")?.dataset ?? {};
  if (result && result !== window.ukxResult) {
    window.ukxResult = result;
    setTimeout(() => root.scrollIntoView({ behavior: "smooth" }), 500);
  }
  showTips(root);
}

// Words that are selected in the text can be added to its gold.
function offerToAdd(root, event, add) {
  root.querySelector(".add")?.remove();
  const selection = root.getRootNode().getSelection?.() ?? getSelection();
  const words = selection.toString().trim();
  if (!words || words.length > LONGEST_ADDITION || !root.querySelector(".text")?.contains(selection.anchorNode)) return;
  const button = Object.assign(document.createElement("button"), { className: "tip add", textContent: `Add “${words}”` });
  root.append(button);
  button.style.left = `${Math.max(Math.min(event.clientX - 30, innerWidth - button.offsetWidth - 8), 8)}px`;
  button.style.top = `${event.clientY + 16}px`;
  button.onclick = () => {
    button.remove();
    selection.removeAllRanges();
    add(words);
  };
  addEventListener("scroll", () => button.remove(), { capture: true, once: true });
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ukx");
  handleFigureIn(root);
  for (const [name, view] of hub.views) if (!view.root.isConnected) hub.views.delete(name);
  hub.views.set(data.name, { root, draw: () => draw(root, data.html) });
  // While the views follow the hand, what the server sends is already behind it.
  if (!hub.isPreviewing || !root.firstChild) draw(root, data.html);
  const pick = (event) => {
    const phrase = event.target.closest("[data-pick]")?.dataset.pick, { mark } = event.target.dataset;
    if (phrase === undefined || root.querySelector(".add")) return;
    if (mark) return setTriggerValue("mark", { mark, phrase });
    window.ukxPicked = true;
    setTriggerValue("pick", phrase);
  };
  root.onclick = pick;
  root.onkeydown = (event) => {
    if (event.key === "Enter" && !event.target.dataset.mark) pick(event);
  };
  // A touch selects words with a long press, which ends in a context menu and not in a release.
  root.onpointerup = root.oncontextmenu = (event) => {
    if (!data.takesMarks || event.target.matches(".add")) return;
    offerToAdd(root, event, (phrase) => setTriggerValue("mark", { mark: "added", phrase }));
  };
}
