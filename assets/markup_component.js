// Show HTML that the views have escaped, and report which phrase was clicked.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".ukx");
  const scrolled = root.querySelector(".scroll")?.scrollTop ?? 0;
  root.innerHTML = data;
  root.querySelector(".scroll")?.scrollTo(0, scrolled);
  showTips(root);
  const pick = (event) => {
    const phrase = event.target.closest("[data-pick]");
    if (phrase) setTriggerValue("pick", phrase.dataset.pick);
  };
  root.onclick = pick;
  root.onkeydown = (event) => event.key === "Enter" && pick(event);
}
