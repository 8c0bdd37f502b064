// Buttons, switches and lists. Each shows the visitor's own change until the server has taken it.
import { handleSlideKeys } from "../pictures/slide_keys.js";
import { changeDetector, element, icon, labelled, setAttributes } from "./dom.js";
import { finishTyping, isWaiting, send, type } from "./outbox.js";
import { onPress } from "./presses.js";

/**
 * @param {HTMLElement} shown
 * @param {Spec} spec
 */
export function showButton(shown, { label, icon: name, look, help, disabled }) {
  setAttributes(shown, { class: look, title: help, "aria-disabled": disabled || null });
  if (shown.textContent !== label) shown.replaceChildren(name ? icon(name) : "", label);
}

/** @type {Kind} */
export function button(root) {
  const shown = root.appendChild(element("button", { type: "button" }));
  return (spec) => {
    showButton(shown, spec);
    onPress(shown, (_, isRepeat) => {
      // An action that is still on its way may enable it, and the server knows best.
      if ((spec.disabled && !isWaiting()) || (spec.once && isRepeat)) return undefined;
      return () => send(spec.message);
    });
  };
}

/** @type {Kind} */
export function links(root) {
  const shown = root.appendChild(element("nav")), hasChanged = changeDetector();
  return (spec) => {
    if (hasChanged(spec.pages)) {
      shown.replaceChildren(...spec.pages.map((/** @type {Spec} */ page) => {
        const link = element("a", { href: page.address }, page.icon ? icon(page.icon) : "", page.label);
        onPress(link, () => () => send(page.message));
        return link;
      }));
    }
    for (const link of shown.children) setAttributes(link, { "aria-current": link.textContent === spec.current ? "page" : null });
  };
}

/** A checkbox, a switch, or the heading of a section that opens. @type {Kind} */
export function toggle(root) {
  const shown = root.appendChild(element("button", { type: "button" }));
  let isOn = false, sent = 0;
  return (spec) => {
    const isSection = spec.look === "section";
    const show = () => setAttributes(shown, { [isSection ? "aria-expanded" : "aria-checked"]: isOn });
    if (spec.taken >= sent) isOn = spec.value;
    showButton(shown, { ...spec, icon: isSection ? "chevron_right" : null });
    setAttributes(shown, { role: isSection ? null : spec.look });
    show();
    onPress(shown, () => () => {
      isOn = !isOn;
      sent = send([...spec.message, isOn]);
      show();
    });
  };
}

/** Tabs or radio buttons. @type {Kind} */
export function options(root) {
  const group = element("div", { role: "radiogroup" });
  const showLabel = labelled(root, group), hasChanged = changeDetector();
  /** @type {unknown} */
  let value;
  let sent = 0;
  return (spec) => {
    showLabel(spec);
    group.className = spec.look;
    if (spec.taken >= sent) value = spec.value;
    if (hasChanged(spec.options)) {
      group.replaceChildren(...spec.options.map((/** @type {Spec} */ each) => element("button", { type: "button", role: "radio" }, each.label)));
    }
    const buttons = [...group.children];
    const show = () => buttons.forEach((each, at) => setAttributes(each, { "aria-checked": spec.options[at].value === value }));
    show();
    buttons.forEach((each, at) => onPress(each, () => () => {
      value = spec.options[at].value;
      sent = send([...spec.message, value]);
      show();
    }));
  };
}

/**
 * Fill a native list. The value of each of its options is that of the spec, as JSON.
 * @param {HTMLSelectElement} list
 * @param {Spec[]} offered
 * @param {string} placeholder
 */
function fill(list, offered, placeholder) {
  list.replaceChildren(element("option", { value: "", hidden: "" }, placeholder));
  for (const [group, members] of Map.groupBy(offered, (each) => each.group)) {
    const parent = group ? list.appendChild(element("optgroup", { label: group })) : list;
    parent.append(...members.map(({ value, label }) => element("option", { value: JSON.stringify(value) }, label)));
  }
}

/** @type {Kind} */
export function select(root) {
  const list = element("select"), showLabel = labelled(root, list), hasChanged = changeDetector();
  let sent = 0;
  return (spec) => {
    showLabel(spec);
    const wanted = spec.taken >= sent ? JSON.stringify(spec.value) : list.value;
    if (hasChanged([spec.options, spec.placeholder])) fill(list, spec.options, spec.placeholder);
    if (list.value !== wanted) list.value = wanted;
    if (list.selectedIndex < 0) list.selectedIndex = 0;
    list.onchange = () => (sent = send([...spec.message, JSON.parse(list.value)]));
  };
}

/** Several values, each added or removed by itself. They are chosen, or else typed. @type {Kind} */
export function chips(root) {
  const chosen = element("span", { class: "chosen" }), list = element("select");
  const field = element("input", { list: "known", enterkeyhint: "done" }), known = element("datalist", { id: "known" });
  const frame = element("div", { class: "chips" }, chosen, list, field, known);
  const showLabel = labelled(root, list, frame), haveChipsChanged = changeDetector(), hasListChanged = changeDetector();
  /** @type {string[]} */
  let values = [];
  /** @type {Spec} */
  let spec;
  let sent = 0;

  /**
   * @param {string} value
   * @param {boolean} isOn
   */
  function showChange(value, isOn) {
    values = [...values.filter((each) => each !== value), ...(isOn && value ? [value] : [])];
    show();
  }

  /**
   * @param {string} value
   * @param {boolean} isOn
   */
  function change(value, isOn) {
    sent = send([...spec.message, value, isOn]);
    showChange(value, isOn);
  }

  function show() {
    const labelOf = (/** @type {string} */ value) => spec.options.find((/** @type {Spec} */ each) => each.value === value)?.label ?? value;
    if (haveChipsChanged(values)) {
      chosen.replaceChildren(...values.map((value) => {
        const chip = element("button", { type: "button", "aria-label": `Remove ${labelOf(value)}` }, labelOf(value), icon("close"));
        onPress(chip, (_, isRepeat) => (isRepeat ? undefined : () => change(value, false)));
        return chip;
      }));
    }
    const others = spec.options.filter((/** @type {Spec} */ each) => !values.includes(each.value));
    if (!hasListChanged([others, spec.placeholder])) return;
    fill(list, others, spec.placeholder);
    known.replaceChildren(...others.map((/** @type {Spec} */ each) => element("option", { value: each.value })));
  }

  list.onchange = () => change(JSON.parse(list.value), true);
  field.oninput = () => {
    const onSent = () => {
      showChange(field.value.trim(), true);
      field.value = "";
    };
    const message = (/** @type {Message | undefined} */ earlier) => [...(earlier?.slice(0, -2) ?? spec.message), field.value, true];
    sent = type(field, message, { onSent });
  };
  field.onblur = finishTyping;
  field.onkeydown = (event) => void (event.key === "Enter" && !event.isComposing && finishTyping());
  return (next) => {
    spec = next;
    showLabel(spec);
    setAttributes(field, { "aria-label": spec.label, placeholder: spec.placeholder, maxlength: spec.longest });
    (spec.longest ? list : field).remove();
    if (spec.taken >= sent) values = spec.value;
    show();
  };
}

/** A button that floats in view while what it leads to is below the screen. @type {Kind} */
export function jump(root, removed) {
  const shown = root.appendChild(element("button", { type: "button", hidden: "" }));
  let key = "";
  const target = () => document.querySelector(`.st-key-${key}`);
  const showIfNeeded = () => (shown.hidden = (target()?.getBoundingClientRect().top ?? 0) < innerHeight - 140);
  for (const name of ["scroll", "resize", "ukx-drawn"]) addEventListener(name, showIfNeeded, { capture: true, signal: removed });
  onPress(shown, () => () => target()?.scrollIntoView({ behavior: "smooth", block: "center" }));
  return (spec) => {
    key = spec.target;
    showButton(shown, { label: spec.label, icon: "arrow_downward", look: "primary jump" });
  };
}

/** The keys of a presentation, and a line that names them. @type {Kind} */
export function slideKeys(root, removed) {
  /** @type {Spec} */
  let spec = {};
  const slider = () => document.querySelector("[data-kind=slider]")?.shadowRoot?.querySelector("input");
  handleSlideKeys({ turn: (step) => send([...spec.turn, step]), leave: () => send(spec.leave), slider }, removed);
  return (next) => {
    spec = next;
    root.textContent = spec.label;
  };
}
