// Hold the graph page in a sandbox. A new selection is sent to it, so that it need not reload.
export default function ({ data, parentElement, setTriggerValue }) {
  let frame = parentElement.querySelector("iframe");
  const select = () => frame.contentWindow?.postMessage({ select: data.selected }, "*");
  window.removeEventListener("message", frame.listener);
  if (frame.srcdoc === data.page) {
    select();
  } else {
    // A new frame, because a new page in the old one would be a step in the browser's history.
    const old = frame;
    frame = Object.assign(old.cloneNode(), { srcdoc: data.page });
    old.replaceWith(frame);
  }
  frame.onload = select;
  hub.showInGraph = (heats, graph) => frame.contentWindow?.postMessage({ heats, graph }, "*");
  frame.listener = (event) => {
    if (event.source !== frame.contentWindow) return;
    window.ukxPicked = Boolean(event.data.pick);
    setTriggerValue("pick", event.data.pick);
  };
  window.addEventListener("message", frame.listener);
  return () => window.removeEventListener("message", frame.listener);
}
