// Show HTML that the views have escaped, and report which phrase was clicked.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ukx");
  const scrolled = root.querySelector(".scroll")?.scrollTop ?? 0;
  const blocks = () => [...root.querySelectorAll(".block")];
  const heights = scrolled ? blocks().map((block) => block.getBoundingClientRect().height) : [];
  root.innerHTML = data;
  if (scrolled) {
    // Blocks out of view are not laid out. With their old heights, the same lines stay in view.
    blocks().forEach((block, i) => (block.style.containIntrinsicBlockSize = `auto ${heights[i]}px`));
    root.querySelector(".scroll")?.scrollTo(0, scrolled);
  }
  showTips(root);
  const pick = (event) => {
    const phrase = event.target.closest("[data-pick]");
    if (phrase) setTriggerValue("pick", phrase.dataset.pick);
  };
  root.onclick = pick;
  root.onkeydown = (event) => event.key === "Enter" && pick(event);
}
