// Show a phrase's rank and score beside the pointer.
function showTips(root) {
  const tip = document.createElement("div");
  tip.className = "tip";
  tip.hidden = true;
  root.append(tip);
  root.onmousemove = (event) => {
    const phrase = event.target.closest("[data-tip]");
    tip.hidden = !phrase;
    if (!phrase) return;
    tip.textContent = phrase.dataset.tip;
    tip.style.left = `${Math.min(event.clientX + 10, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${event.clientY + 18}px`;
  };
  root.onmouseleave = () => (tip.hidden = true);
}
