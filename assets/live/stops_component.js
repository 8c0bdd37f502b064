// Fetch the rankings at the sliders' stops once the page is drawn, and show them during a drag.
import { patch } from "../pictures/patch.js";

const FAILED = "The ranker fails at one of these stops, so this updates on release.";
const QUIET_MS = 300;
const TOO_LONG = "Updates on release: this text takes too long to rank ahead.";

function sliders() {
  for (const slider of hub.sliders) if (!slider.root.isConnected) hub.sliders.delete(slider);
  return [...hub.sliders];
}

// A track is a list that arrives in parts: one slider's frames, or what a board needs to draw them.
function whole(key) {
  const track = hub.tracks.get(key);
  return track && track.items.length === hub.sizes[key] ? track.items : undefined;
}

function framesOf(slider) {
  const board = hub.boards[slider.board];
  const frames = board && whole(board.layout) && whole(board.sliders[slider.spec.name]);
  // A slider that is held keeps its stops, even if those of a new text have arrived.
  return frames && String(slider.stops) === String(slider.data.spec.stops) ? frames : undefined;
}

function mark() {
  for (const slider of sliders()) {
    const board = hub.boards[slider.board], frames = framesOf(slider);
    const track = hub.tracks.get(board?.sliders[slider.spec.name]);
    const note = track?.hasFailed ? FAILED : board?.isTooLong || track?.isTooSlow ? TOO_LONG : track ? null : "";
    // While new stops are on their way the last note stays, so that the sliders below do not jump.
    if (frames === slider.marked && note === slider.noted && slider.spec === slider.markedSpec) continue;
    slider.mark(frames, board?.top, note);
    Object.assign(slider, { marked: frames, noted: note, markedSpec: slider.spec });
    if (frames && slider.isHeld) preview(slider, slider.value);
  }
}

function* showPanelOrPicture(root, html, frame, look) {
  if (!html.startsWith("<figure")) return yield* showPanel(root, html, frame, look);
  yield;
  patch(root, html);
}

function preview(slider, value) {
  const frame = framesOf(slider)?.[slider.stops.indexOf(value)];
  if (!frame || document.documentElement.dataset.ukx === "outdated") return;
  const board = hub.boards[slider.board], [layout] = whole(board.layout);
  const look = { texts: layout.texts, phrases: layout.phrases, top: board.top, selected: board.selected, before: board };
  dimTheRest(true, Object.keys(frame.panels));
  const shown = (contents, show) => Object.entries(contents)
    .filter(([key]) => hub.views.has(key))
    .map(([key, content]) => show(hub.views.get(key).root, content, frame, look));
  showTogether([...shown(layout.heatmaps, showHeatmap), ...shown(frame.panels, showPanelOrPicture)]);
  if (frame.graph) {
    hub.showInGraph?.(frame.order.map((phrase, place) => [layout.texts[phrase], frame.heat[place]]), frame.graph);
  }
  for (const other of sliders()) {
    const own = frame.values[other.spec.name];
    if (other !== slider && other.board === slider.board && !other.isAhead && other.value !== own) other.show(own);
  }
}

// What cannot follow the hand fades, so that it is not read as the present ranking.
function dimTheRest(isOn, panels = []) {
  hub.isPreviewing = isOn;
  const following = [...panels, ...Object.values(hub.boards).flatMap((board) => board.views)];
  for (const [key, { root }] of hub.views) root.classList.toggle("behind", isOn && !following.includes(key));
}

// Once the server has caught up with the hand, its own views come back.
function settle() {
  if (sliders().some((slider) => slider.isAhead)) return askSoon();
  for (const slider of sliders()) slider.show(slider.inForce);
  if (hub.isPreviewing) {
    dimTheRest(false);
    for (const view of hub.views.values()) {
      forgetFrames(view.root);
      view.draw();
    }
    hub.showInGraph?.(null);
  }
  askSoon();
}

// The next action often makes the stops useless, so they wait for a pause unless a hand is on a slider.
function askSoon() {
  clearTimeout(hub.timer);
  hub.timer = setTimeout(ask, sliders().some(isNearHand) ? 0 : QUIET_MS);
}

function isNearHand(slider) {
  return slider.isHeld || slider.root.matches(":hover, :focus-within");
}

async function ask() {
  if (document.documentElement.dataset.ukx === "waiting") return; // The next page asks again.
  const held = sliders().filter((slider) => slider.isAhead), { address } = hub;
  // Unpacking a reply would make a drag stutter, and a release makes most stops useless.
  if (hub.isAsking || hub.spent === address || held.some((slider) => !slider.isHeld || framesOf(slider))) return;
  const near = sliders().filter(isNearHand);
  const first = near.flatMap(({ board, spec }) => [hub.boards[board]?.layout, hub.boards[board]?.sliders[spec.name]]);
  const missing = [...new Set([...first, ...Object.keys(hub.sizes)])]
    .filter((key) => key in hub.sizes && !whole(key) && !hub.tracks.get(key).isTooSlow)
    .map((key) => [key, hub.tracks.get(key).items.length]);
  if (!missing.length) return;
  hub.isAsking = true;
  const reply = await fetched(`${address}?${new URLSearchParams({ for: JSON.stringify(missing) })}`);
  hub.isAsking = false;
  if (!reply?.length) hub.spent = address;
  for (const { key, start, items, ...ending } of reply ?? []) {
    const track = hub.tracks.get(key);
    if (track?.items.length === start) hub.tracks.set(key, { items: [...track.items, ...items], ...ending });
  }
  mark();
  ask();
}

async function fetched(address) {
  try {
    const response = await fetch(address);
    return response.ok ? await unpack(await response.text()) : null;
  } catch {
    return null; // The server has stopped. The next redraw asks again.
  }
}

// The page has been drawn. `data` describes its boards, of which there may be none.
function showStops(data) {
  Object.assign(hub, { boards: data.boards, sizes: data.sizes, address: data.address, preview, settle });
  hub.tracks = new Map(Object.keys(data.sizes).map((key) => [key, hub.tracks.get(key) ?? { items: [] }]));
  for (const [key, view] of hub.views) if (!view.root.isConnected) hub.views.delete(key);
  mark();
  settle();
}
