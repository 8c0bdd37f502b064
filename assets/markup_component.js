// Show HTML that the views have escaped, and report which phrase was clicked.
const NARROW = matchMedia("(max-width: 768px)");

function cueMore(box) {
  const update = () =>
    box.classList.toggle("has-more", box.scrollTop + box.clientHeight < box.scrollHeight - 4);
  box.onscroll = update;
  requestAnimationFrame(update);
}

function draw(root, html) {
  const scrolled = root.querySelector(".scroll")?.scrollTop ?? 0;
  const blocks = () => [...root.querySelectorAll(".block")];
  const heights = scrolled ? blocks().map((block) => block.getBoundingClientRect().height) : [];
  const focused = root.querySelector(":focus")?.dataset.pick;
  root.innerHTML = html;
  if (scrolled) {
    // Blocks out of view are not laid out. With their old heights, the same lines stay in view.
    blocks().forEach((block, i) => (block.style.containIntrinsicBlockSize = `auto ${heights[i]}px`));
    root.querySelector(".scroll")?.scrollTo(0, scrolled);
  }
  if (focused !== undefined) {
    [...root.querySelectorAll("[tabindex]")].find((row) => row.dataset.pick === focused)?.focus({ preventScroll: true });
  }
  root.querySelectorAll(".scroll").forEach(cueMore);
  // On a phone the explanation lies far below the phrase that was picked.
  if (window.ukxPicked && root.querySelector(".why")) {
    window.ukxPicked = false;
    if (NARROW.matches) requestAnimationFrame(() => root.querySelector(".why")?.scrollIntoView({ block: "center" }));
  }
  showTips(root);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ukx");
  for (const [name, view] of hub.views) if (!view.root.isConnected) hub.views.delete(name);
  hub.views.set(data.name, { root, draw: () => draw(root, data.html) });
  // While the views follow the hand, what the server sends is already behind it.
  if (!hub.isPreviewing || !root.firstChild) draw(root, data.html);
  const pick = (event) => {
    const phrase = event.target.closest("[data-pick]");
    if (!phrase) return;
    window.ukxPicked = true;
    setTriggerValue("pick", phrase.dataset.pick);
  };
  root.onclick = pick;
  root.onkeydown = (event) => {
    if (event.key === "Enter") pick(event);
  };
}
