// Send what the visitor does, in order, until the server has taken it. The tab's storage holds
// the last state that the server sent and every action since, so a reload loses nothing.
import { toast } from "./toasts.js";

const STATE = "ukx", OUTBOX = "ukx-outbox";
const TOO_LONG = "Your texts are more than this browser can store, so a restart of ukx would lose them. Remove a long one.";
const PATIENCE_MS = 400, RETRY_MS = 1500;

/** A browser that blocks third-party cookies refuses storage to a frame on another site. */
function openStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

const storage = openStorage();
/** @type {{secret: string | null, page?: string, count: number, actions: [number, Message][]}} */
const outbox = JSON.parse(storage?.getItem(OUTBOX) ?? "null") ?? { secret: null, count: 0, actions: [] };
let saved = storage?.getItem(STATE) ?? null, fits = true;

// Actions are numbered. These say how far the server has been told, has acted and has drawn.
let taken = (outbox.actions[0]?.[0] ?? outbox.count + 1) - 1;
let sent = taken, drawn = -1, sentAt = 0;
/** The last action that changed the text in the paste box. */
let textChange = -1;
/** @typedef {{secret: string, page: () => string, transmit: (value: unknown) => void}} Server */
/** @type {Server | undefined} */
let server;
/** @type {{action: [number, Message], owner: unknown, timer?: number, onSent?: () => void} | undefined} */
let typing;
/** Nothing from one of these numbers on is sent until its file has been transferred. @type {Set<number>} */
const holds = new Set();
/** @type {Set<() => void>} */
const watchers = new Set();
/** @type {number | undefined} */
let sendTimer;

/**
 * @param {string} name
 * @param {string} value
 */
function remember(name, value) {
  try {
    storage?.setItem(name, value);
    return true;
  } catch {
    storage?.removeItem(name); // It is too long. After a reload the server goes on from its own copy.
    return false;
  }
}

/** The number of the last action that may be sent now. */
function lastReady() {
  return Math.min(outbox.count + 1, typing?.action[0] ?? Infinity, ...holds) - 1;
}

function changed() {
  if (!remember(OUTBOX, JSON.stringify(outbox))) remember(OUTBOX, JSON.stringify({ ...outbox, actions: [] }));
  let state = holds.size || typing ? "holding" : "ready";
  if (drawn < lastReady()) state = "waiting";
  if (drawn < textChange) state = "outdated";
  document.documentElement.dataset.ukx = state;
  watchers.forEach((watcher) => watcher());
  if (sent < lastReady()) {
    // A new message stops the page that is being drawn, so that page gets a moment to finish.
    clearTimeout(sendTimer);
    sendTimer = setTimeout(transmit, drawn < sent ? sentAt + PATIENCE_MS - performance.now() : 0);
  }
}

function transmit() {
  if (!server) return;
  sent = lastReady();
  sentAt = performance.now();
  const resume = { saved, taken, page: server.page(), previous: outbox.secret, has_storage: Boolean(storage) };
  server.transmit({
    secret: server.secret,
    actions: outbox.actions.filter(([number]) => number <= sent),
    resume: outbox.secret === server.secret ? null : resume,
    sent_at: sentAt,
  });
}

// A message is lost if the connection was down, or if the visitor has stopped the page.
setInterval(() => {
  const isOverdue = taken < sent && performance.now() - sentAt > RETRY_MS;
  if (isOverdue && !document.querySelector("[data-test-script-state=running]")) transmit();
}, RETRY_MS);

/**
 * Begin to talk to a session on the server. There is a new one after a reload or a restart.
 * @param {Server} session
 */
export function connect(session) {
  const isNew = server?.secret !== session.secret;
  server = session;
  if (isNew) transmit();
}

/**
 * Add an action, and return its number.
 * @param {Message} message
 */
export function send(message) {
  closeTyping();
  outbox.actions.push([++outbox.count, message]);
  changed();
  return outbox.count;
}

/**
 * Add an action that the next keystroke in the same box replaces, and return its number.
 * It is sent after `pause`, or before any other action.
 * @param {unknown} owner
 * @param {(earlier?: Message) => Message} make It gets the message that it replaces.
 * @param {{pause?: number, changesText?: boolean, onSent?: () => void}} options
 */
export function type(owner, make, { pause, changesText, onSent }) {
  if (typing && typing.owner === owner) {
    clearTimeout(typing.timer);
    typing.action[1] = make(typing.action[1]);
  } else {
    closeTyping();
    typing = { owner, onSent, action: [++outbox.count, make()] };
    outbox.actions.push(typing.action);
  }
  if (pause !== undefined) typing.timer = setTimeout(finishTyping, pause);
  if (changesText) textChange = outbox.count;
  changed();
  return outbox.count;
}

function closeTyping() {
  clearTimeout(typing?.timer);
  typing?.onSent?.();
  typing = undefined;
}

export function finishTyping() {
  closeTyping();
  changed();
}

/** Whether the page may lack something that the visitor has done. */
export function isWaiting() {
  return drawn < outbox.count;
}

/**
 * Transfer a file in its place among the actions: those that follow wait until it is done.
 * @param {"taken" | "drawn"} stage How far the server must have got with the actions before it.
 * @param {(folder: string) => Promise<void>} transfer It gets the address of this tab's files.
 */
export async function inTurn(stage, transfer) {
  const before = send(["navigation.redraw"]);
  holds.add(before + 1);
  await new Promise((resolve) => {
    const watcher = () => {
      if ({ taken, drawn }[stage] >= before) resolve(watchers.delete(watcher));
    };
    watchers.add(watcher);
  });
  try {
    await transfer(`ukx-files/${outbox.secret}/`);
  } finally {
    holds.delete(before + 1);
    changed();
  }
}

/**
 * The server has taken the actions up to a number, and sends the state and the page that they led to.
 * @param {Spec} receipt
 */
export function acknowledge(receipt) {
  taken = receipt.taken;
  saved = String(receipt.state);
  Object.assign(outbox, { secret: receipt.secret, page: receipt.page });
  outbox.actions = outbox.actions.filter((action) => action[0] > taken);
  const didFit = fits;
  fits = remember(STATE, saved);
  if (didFit && !fits) toast(TOO_LONG, true);
  changed();
}

export function savedPage() {
  return outbox.page;
}

/** @param {number} number The page on screen follows from the actions up to this one. */
export function markDrawn(number) {
  drawn = Math.max(drawn, number);
  changed();
}
