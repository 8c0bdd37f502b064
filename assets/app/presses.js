// Tell what a press was aimed at when it begins. A browser's own click is lost if the element is
// replaced or moves before the release, which a redraw can do at any moment.
const STILL_PIXELS = 10, DOUBLE_CLICK_MS = 500;

/** @typedef {(target: Element, isRepeat: boolean) => (() => void) | undefined} Aim */
/** @type {WeakMap<EventTarget, Aim>} */
const aims = new WeakMap();
/** @type {{event: PointerEvent, path: string, act?: () => void} | undefined} */
let press;
let isHandled = false, isStray = false;

/**
 * @param {Element} root
 * @param {Aim} aim It returns what a press on `target` would do, as things stand.
 */
export function onPress(root, aim) {
  aims.set(root, aim);
}

/**
 * @param {Event} event
 * @param {boolean} isRepeat
 */
function aimedAt(event, isRepeat) {
  const path = event.composedPath(), root = path.find((each) => aims.has(each));
  return root && path[0] instanceof Element ? aims.get(root)?.(path[0], isRepeat) : undefined;
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isNear(first, second) {
  return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) < STILL_PIXELS;
}

/** @param {MouseEvent} event With another button or a key, a link opens as the browser likes. */
function isPlain(event) {
  return event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey);
}

addEventListener("pointerdown", (event) => {
  const last = press;
  const isRepeat = Boolean(last && isNear(last.event, event) && event.timeStamp - last.event.timeStamp < DOUBLE_CLICK_MS);
  // If the first half of a double click has opened another page, the second was not meant for it.
  isStray = isRepeat && last?.path !== location.pathname;
  isHandled = isStray;
  press = { event, path: location.pathname, act: isPlain(event) && !isStray ? aimedAt(event, isRepeat) : undefined };
}, true);

addEventListener("mousedown", (event) => isStray && event.preventDefault(), true);

addEventListener("pointerup", (event) => {
  if (!press?.act || press.event.pointerId !== event.pointerId || !isNear(press.event, event)) return;
  const { act } = press;
  press.act = undefined;
  isHandled = true;
  act();
}, true);

// A click without a press comes from the keyboard or from a screen reader.
addEventListener("click", (event) => {
  if (isHandled && event.detail > 0) return event.preventDefault();
  const act = isPlain(event) && aimedAt(event, false);
  if (!act) return;
  event.preventDefault();
  act();
}, true);
