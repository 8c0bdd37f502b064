// The browser's half of the app. It loads once, after the older scripts that it names here, and
// every control and view on a page is then drawn through `mount`.
import { arrive, presentPage, showAddress } from "./address.js";
import * as controls from "./controls.js";
import { element } from "./dom.js";
import { acknowledge, connect, isWaiting, markDrawn, send } from "./outbox.js";
import { definePlots } from "./plot.js";
import { field, textBox } from "./text_boxes.js";
import { toast } from "./toasts.js";
import { download, upload } from "./transfers.js";
import { view } from "./views.js";

/** @type {Record<string, Kind>} */
const KINDS = {
  button: controls.button,
  links: controls.links,
  toggle: controls.toggle,
  options: controls.options,
  select: controls.select,
  chips: controls.chips,
  jump: controls.jump,
  slide_keys: controls.slideKeys,
  text_box: textBox,
  field,
  upload,
  download,
  view(root, removed) {
    showTips(root);
    return view(root, removed);
  },
  slider: sliderIn,
  graph: graphIn,
};

const styles = new CSSStyleSheet();
/**
 * Streamlit builds a component anew when something above it comes or goes. The control itself is
 * kept by its key and moves into the new one, with whatever has been typed into it.
 * @type {Map<string, {root: HTMLElement, update: (spec: Spec) => void, removal: AbortController}>}
 */
const mounted = new Map();
/** @type {HTMLElement | undefined} */
let focused;
/** What the server sent when it had drawn a whole page. @type {Spec | undefined} */
let sign;
let lastToast = 0;

addEventListener("focusin", (event) => (focused = /** @type {HTMLElement} */ (event.composedPath()[0])), true);
addEventListener("pointerdown", () => (focused = undefined), true);

/** @param {Mounting} mounting */
function mount({ data: spec, parentElement }) {
  parentElement.host.setAttribute("data-kind", spec.kind);
  if (spec.kind === "receipt") showReceipt(spec);
  else if (spec.kind === "drawn") sign = spec;
  else showControl(spec, parentElement);
  if (sign) setTimeout(finishPage);
}

/**
 * @param {Spec} spec
 * @param {ShadowRoot} parentElement
 */
function showControl(spec, parentElement) {
  const name = `${spec.kind} ${spec.key}`;
  let control = mounted.get(name);
  if (!control) {
    const root = element("div", { class: "control" }), removal = new AbortController();
    control = { root, removal, update: KINDS[spec.kind](root, removal.signal) };
    mounted.set(name, control);
    // Streamlit cannot see that these keys are typed into a box, and would take them for shortcuts.
    root.addEventListener("keydown", (event) => event.key?.length === 1 && event.stopPropagation());
  }
  if (control.root.parentNode !== parentElement) {
    for (const other of parentElement.querySelectorAll(":host > .control, :host > .ukx")) other.remove();
    parentElement.adoptedStyleSheets = [styles];
    parentElement.append(control.root);
    if (focused && control.root.contains(focused)) focused.focus({ preventScroll: true });
  }
  control.update(spec);
  if (spec.captions) showCaptions(control.root, spec.captions);
}

/**
 * As elements of Streamlit's they would slow every redraw, and move their control as they come and go.
 * @param {HTMLElement} root
 * @param {string[]} captions
 */
function showCaptions(root, captions) {
  const shown = root.querySelector(".captions") ?? root.appendChild(element("div", { class: "captions" }));
  if (shown.textContent !== captions.join("")) shown.replaceChildren(...captions.map((text) => element("p", {}, text)));
}

/** @param {Spec} receipt */
function showReceipt(receipt) {
  acknowledge(receipt);
  showAddress(receipt);
  for (const { number, text, is_error } of receipt.toasts) if (number > lastToast) toast(text, is_error);
  lastToast = receipt.taken;
}

/** The script of a new component can run after that of the sign, which is the last on its page. */
function finishPage() {
  if (!sign || document.querySelector("[data-testid=stBidiComponentIsolated]:not([data-kind])")) return;
  const { taken, stops } = sign;
  sign = undefined;
  for (const [name, { root, removal }] of mounted) {
    if (root.isConnected) continue;
    removal.abort();
    mounted.delete(name);
  }
  showStops(stops);
  markDrawn(taken);
  dispatchEvent(new Event("ukx-drawn"));
}

/** @param {Mounting} mounting */
export default function start({ data, parentElement, setStateValue }) {
  parentElement.host.setAttribute("data-kind", "outbox");
  if (!window.ukx) {
    styles.replaceSync(data.styles);
    definePlots();
    window.ukx = { mount, send, isWaiting };
    arrive(data.page);
  }
  connect({ secret: data.secret, page: presentPage, transmit: (value) => setStateValue("outbox", value) });
}
