// Boxes to type in. Every keystroke is in the outbox at once, and is sent after a pause.
import { element, labelled, setAttributes } from "./dom.js";
import { finishTyping, isWaiting, type } from "./outbox.js";

const PAUSE_MS = 700;

/** @param {InputEvent} event Some phone keyboards paste by typing it all at once. */
function isPaste({ inputType, data }) {
  if (inputType === "insertText") return /\S\s+\S|.{20}/su.test(data ?? "");
  return inputType.startsWith("insertFromPaste") || inputType === "insertFromDrop";
}

/**
 * Enter sends what a line holds, as leaving it does. In a larger box it takes Ctrl too.
 * @param {HTMLInputElement | HTMLTextAreaElement} box
 */
function sendOnLeaving(box) {
  box.onblur = finishTyping;
  box.onkeydown = ({ key, ctrlKey, metaKey, isComposing }) => {
    if (key === "Enter" && !isComposing && (box instanceof HTMLInputElement || ctrlKey || metaKey)) finishTyping();
  };
}

/**
 * A box whose changes go as edits, so that the server can apply them even if the box was behind.
 * @type {Kind}
 */
export function textBox(root) {
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  let box;
  /** @type {(spec: Spec) => void} */
  let showLabel;
  /** @type {Spec} */
  let spec;
  let sent = 0, before = "";
  /** What the input that is under way pastes over, and the lengths that it leaves on each side. */
  let paste = /** @type {{over: string, before: string, left: number, right: number} | undefined} */ (undefined);
  /** What the last paste replaced. The browser's own undo leads back to that text. */
  let replaced = "";

  /** @param {InputEvent} event */
  function prepare(event) {
    paste = undefined;
    if (!spec.on_paste || !isPaste(event)) return;
    if (spec.is_sample && !isWaiting() && box.selectionStart === box.selectionEnd) box.select();
    const left = box.selectionStart ?? 0, right = before.length - (box.selectionEnd ?? 0);
    const kept = (before.slice(0, left) + before.slice(before.length - right)).trim();
    const over = left + right < before.length ? "part" : "nothing";
    paste = { over: kept ? over : "all", before: before.toWellFormed(), left, right };
    if (!kept) replaced = before;
  }

  /** @param {Event} event */
  function report(event) {
    const after = box.value.toWellFormed(), changesText = Boolean(spec.on_paste);
    if (event instanceof InputEvent && event.inputType === "historyUndo" && after && after === replaced) {
      paste = { over: "all", before: "", left: 0, right: 0 };
    }
    if (paste) {
      const pasted = after.slice(paste.left, after.length - paste.right);
      // A long text would otherwise stand in the tab's storage three times.
      const edit = paste.over === "all" && pasted.trim() ? ["", ""] : [paste.before, after];
      const message = [...spec.on_paste, ...edit, pasted, paste.over], own = paste;
      const onSent = () => (paste = paste === own ? undefined : paste);
      sent = type(paste, () => message, { pause: 0, changesText, onSent });
    } else {
      const opening = [...spec.message, before.toWellFormed()];
      sent = type(box, (earlier) => [...(earlier?.slice(0, -1) ?? opening), after], { pause: PAUSE_MS, changesText });
    }
    before = box.value;
  }

  return (next) => {
    spec = next;
    if (!box) {
      box = spec.height ? element("textarea", { style: `height: ${spec.height}px` }) : element("input");
      showLabel = labelled(root, box);
      box.onbeforeinput = prepare;
      box.oninput = report;
      sendOnLeaving(box);
    }
    showLabel(spec);
    setAttributes(box, { placeholder: spec.placeholder, maxlength: spec.longest, dir: "auto" });
    if (spec.taken >= sent && box.value !== spec.value) box.value = spec.value;
    before = box.value;
  };
}

/** A box whose whole value is sent: a name, a path, a number or a prompt. @type {Kind} */
export function field(root) {
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  let box;
  /** @type {(spec: Spec) => void} */
  let showLabel;
  let sent = 0;
  return (spec) => {
    if (!box) {
      box = spec.height ? element("textarea", { style: `height: ${spec.height}px` }) : element("input");
      showLabel = labelled(root, box);
      sendOnLeaving(box);
      box.onchange = finishTyping;
    }
    const isNumber = spec.least !== undefined;
    const value = () => {
      if (!isNumber) return box.value.toWellFormed();
      return box.value ? Math.min(Math.max(Math.round(Number(box.value)), spec.least), spec.most) : null;
    };
    showLabel(spec);
    setAttributes(box, { type: isNumber ? "number" : null, min: spec.least, max: spec.most });
    setAttributes(box, { placeholder: spec.placeholder, maxlength: spec.longest });
    if (spec.taken >= sent && box.value !== String(spec.value ?? "")) box.value = spec.value ?? "";
    box.oninput = () => {
      const message = (/** @type {Message | undefined} */ earlier) => [...(earlier?.slice(0, -1) ?? spec.message), value()];
      sent = type(box, message, { pause: spec.is_live ? PAUSE_MS : undefined });
    };
  };
}
