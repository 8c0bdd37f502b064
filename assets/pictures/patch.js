// Change a picture in place. Laying its labels out anew would take longer than a frame.
const CHOSEN_BY_THE_VISITOR = ["hidden", "aria-pressed"];

/**
 * Make the content of `root` equal `html`, and touch only what differs.
 * @param {Element} root
 * @param {string} html
 */
export function patch(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(root, template.content);
}

/**
 * @param {Element} shown
 * @param {ParentNode} wanted
 */
function patchChildren(shown, wanted) {
  const old = [...shown.childNodes], fresh = [...wanted.childNodes];
  if (old.length !== fresh.length) return shown.replaceChildren(...fresh);
  old.forEach((node, place) => {
    const other = fresh[place];
    if (node.isEqualNode(other)) return;
    if (node instanceof Element && other instanceof Element && node.tagName === other.tagName) {
      patchAttributes(node, other);
      patchChildren(node, other);
    } else {
      node.replaceWith(other);
    }
  });
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function patchAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (CHOSEN_BY_THE_VISITOR.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}
