// In an exported overview, list the documents behind whatever is clicked.
import { handleFigureIn } from "./figures.js";

/** @type {{rows: string[][], selections: Record<string, number[]>}} */
const { rows, selections } = JSON.parse(document.getElementById("listings")?.textContent ?? "");
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

/**
 * @param {string} tag
 * @param {(string | Node)[]} content Strings become text, and are never read as HTML.
 */
function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** @param {Event} event */
function list({ target }) {
  const title = target instanceof Element ? target.closest("[data-pick]")?.getAttribute("data-pick") : null;
  if (!title) return;
  const body = element("tbody");
  for (const number of selections[title]) {
    const [id, theme, before, phrase, after] = rows[number];
    const sentence = element("td", before, element("mark", phrase), after);
    body.append(element("tr", element("td", id), element("td", theme), sentence));
  }
  dialog.querySelector("h3")?.replaceChildren(`${title} (${selections[title].length.toLocaleString("en")})`);
  dialog.querySelector("tbody")?.replaceWith(body);
  dialog.showModal();
  dialog.scrollTo(0, 0);
}

handleFigureIn(document.body);
document.body.addEventListener("click", (event) => (event.target === dialog ? dialog.close() : list(event)));
document.body.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || dialog.open || event.target instanceof HTMLButtonElement || event.target instanceof HTMLAnchorElement) return;
  event.preventDefault(); // The same key would press the dialog's Close button.
  list(event);
});
