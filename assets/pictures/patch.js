// Change a view in place, so that the focus, the scrolling and a press that is under way all stay.
// It is also quicker than laying a picture's labels out anew.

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
  old.forEach((node, place) => {
    const other = fresh[place];
    if (!other) return node.remove();
    if (node.isEqualNode(other)) return;
    if (node instanceof Element && other instanceof Element && node.tagName === other.tagName) {
      patchAttributes(node, other);
      patchChildren(node, other);
    } else {
      node.replaceWith(other);
    }
  });
  for (const node of fresh.slice(old.length)) shown.append(node);
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function patchAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}
