// What only the browser can do: keep typed text in this tab, and make the page act like a web page.
const STORED = "ukx", UNSENT = "ukx-unsent", UNSENT_BOX = "ukx-unsent-box";
const PASTE_BOX = 'textarea[aria-label="Paste your text"]';
const LONGEST_WAIT = 10_000;

// A browser that blocks third-party cookies refuses storage to a frame on another site.
function openStorage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
const storage = openStorage();

function remember(name, value) {
  try {
    storage?.setItem(name, value);
  } catch {
    storage.removeItem(name); // Too long. A reload then says that the text did not travel.
  }
}

// The name under which the server knows a text box.
function boxOf(element) {
  return element?.closest?.("[class*=st-key-typed-]")?.className.match(/st-key-typed-(\S+)-\w+/)[1];
}

// What the visitor has typed into a box that has not sent it yet.
function unsent() {
  const text = storage?.getItem(UNSENT) ?? null;
  return text === null ? null : { box: storage.getItem(UNSENT_BOX) ?? "text", text };
}

function install() {
  const tab = {};

  // Streamlit adds a history entry for each change of the query. Only a new page should.
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) =>
    new URL(url, location.href).pathname === location.pathname
      ? history.replaceState(state, title, url)
      : push(state, title, url);

  const replaceSample = ({ target }) => {
    if (target.matches?.(PASTE_BOX) && target.value === tab.sample) target.select();
  };
  addEventListener("paste", replaceSample, true);
  addEventListener("beforeinput", (event) => event.data?.length > 20 && replaceSample(event), true);
  addEventListener("input", ({ target }) => {
    if (!boxOf(target)) return;
    remember(UNSENT_BOX, boxOf(target));
    remember(UNSENT, target.value);
  }, true);
  // Back and Forward take a box away before it can send, so the next page sends for it.
  addEventListener("popstate", () => (tab.leftBehind ??= unsent()));

  // A change of page would overtake the text that the same click sends, so the link waits for it.
  const isText = (target) => target.matches?.("textarea, input[type=text]:not([role=combobox])");
  addEventListener("focusin", ({ target }) => (tab.focused = target.value), true);
  addEventListener("focusout", ({ target }) => {
    if (isText(target) && target.value !== tab.focused) tab.isSending = true;
  }, true);
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    const sends = key === "Enter" && (ctrlKey || metaKey || !target.matches("textarea"));
    if (sends) tab.focused = target.value;
  }, true);
  tab.release = () => {
    const link = tab.waiting;
    tab.isSending = tab.waiting = undefined;
    link?.click();
  };
  addEventListener("click", (event) => {
    const link = event.target.closest?.(".st-key-navigation a");
    if (!link || !tab.isSending || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    tab.waiting = link;
    setTimeout(() => tab.waiting === link && tab.release(), LONGEST_WAIT);
  }, true);
  return tab;
}

export default function ({ data, setTriggerValue }) {
  const tab = (window.ukxTab ??= install());
  tab.sample = data.sample;
  if (data.acknowledgement !== tab.acknowledgement) {
    tab.acknowledgement = data.acknowledgement;
    tab.release();
  }
  if (data.asks) {
    const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    setTriggerValue("kept", { stored: storage?.getItem(STORED), unsent: unsent(), hasStorage: !!storage, isReturn });
  } else if (data.store) {
    remember(STORED, data.store);
    if (!tab.isSending && boxOf(document.activeElement) !== unsent()?.box) storage?.removeItem(UNSENT);
  }
  if (tab.leftBehind && data.page !== tab.page) {
    setTriggerValue("unsent", tab.leftBehind);
    tab.leftBehind = null;
  }
  tab.page = data.page;
}
