// Short answers to an action. They float above the page, so that nothing moves under the pointer.
import { element } from "./dom.js";

const SHOWN_MS = 4000;
const stack = document.body.appendChild(element("div", { class: "ukx-toasts" }));

/**
 * @param {string} text
 * @param {boolean} isError An error stays until the next press.
 */
export function toast(text, isError) {
  const shown = stack.appendChild(element("p", { role: isError ? "alert" : "status" }, text));
  setTimeout(() => {
    if (isError) addEventListener("pointerdown", () => shown.remove(), { once: true });
    else shown.remove();
  }, SHOWN_MS);
}
