// The address bar and the Back button. The server's state says which page shows, so that a change
// of page is an action like any other. Streamlit's own use of the history is switched off.
import { savedPage, send } from "./outbox.js";

const push = history.pushState.bind(history), replace = history.replaceState.bind(history);
history.pushState = history.replaceState = () => {};

let page = "";
/** The number of the action that Back or Forward sent last. */
let travelled = 0;

addEventListener("popstate", (event) => {
  event.stopImmediatePropagation();
  if (!event.state?.ukxPage) return;
  page = event.state.ukxPage;
  travelled = send(["navigation.go", page]);
}, true);

// A page that the browser has kept frozen is behind what the tab has saved since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** @param {string} title The page that the address names. */
export function arrive(title) {
  const [{ type, name }] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const way = { navigate: "link", reload: "reload" }[String(type)] ?? "history";
  // A reload fixes its address at once, and the page can still change before the new one loads.
  const isPlainReload = way === "reload" && new URL(name).pathname === location.pathname;
  page = (isPlainReload && savedPage()) || (history.state?.ukxPage ?? title);
  send(["navigation.arrive", page, Object.fromEntries(new URLSearchParams(location.search)), way]);
}

export function presentPage() {
  return page;
}

/** @param {Spec} receipt */
export function showAddress({ taken, page: title, address }) {
  if (taken < travelled) return;
  const isNewPage = title !== page, wanted = new URL(address, location.href);
  page = title;
  if (isNewPage) {
    push({ ukxPage: page }, "", wanted);
    document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  } else if (wanted.href !== location.href || history.state?.ukxPage !== page) {
    replace({ ukxPage: page }, "", wanted);
  }
}
