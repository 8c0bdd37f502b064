// Hold the graph page in a sandbox. A new selection is sent to it, so that it need not reload.
export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.querySelector("iframe");
  const select = () => frame.contentWindow?.postMessage({ select: data.selected }, "*");
  frame.onload = select;
  if (frame.srcdoc !== data.page) frame.srcdoc = data.page;
  else select();
  window.removeEventListener("message", frame.listener);
  frame.listener = (event) => {
    if (event.source === frame.contentWindow) setTriggerValue("pick", event.data.pick);
  };
  window.addEventListener("message", frame.listener);
  return () => window.removeEventListener("message", frame.listener);
}
