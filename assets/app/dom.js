// Build elements from data. A string becomes text, and is never read as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {(Node | string)[]} content
 */
export function element(tag, attributes = {}, ...content) {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...content);
  return made;
}

/**
 * @param {Element} target
 * @param {Record<string, unknown>} attributes One that is null or undefined is removed.
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
}

/** @param {string} name The name of one of Streamlit's Material icons. */
export function icon(name) {
  return element("span", { class: "icon", "aria-hidden": true, "data-icon": name });
}

/**
 * Put a field under its label, and return the function that shows the label.
 * @param {HTMLElement} root
 * @param {HTMLElement} field
 * @param {HTMLElement} [shown] What stands under the label, if that is more than the field.
 */
export function labelled(root, field, shown = field) {
  const label = element("div", { class: "label", "aria-hidden": true });
  root.append(label, shown);
  return (/** @type {Spec} */ spec) => {
    label.textContent = spec.label;
    setAttributes(label, { hidden: spec.hides_label ? "" : null, title: spec.help });
    setAttributes(field, { "aria-label": spec.label, "aria-description": spec.help });
  };
}

/** Return a function that says whether its argument differs from the one before. */
export function changeDetector() {
  let last = "";
  return (/** @type {unknown} */ value) => {
    const before = last;
    last = JSON.stringify(value);
    return last !== before;
  };
}
