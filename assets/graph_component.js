// Hold the graph page in a sandbox. A new selection is sent to it, so that it need not reload.
function graphIn(root, removed) {
  let frame, data;
  const select = () => frame.contentWindow?.postMessage({ select: data.selected, scheme: getComputedStyle(root).colorScheme }, "*");
  window.addEventListener("message", (event) => {
    if (event.source === frame.contentWindow) window.ukx.send([...data.on_pick, event.data.pick]);
  }, { signal: removed });
  // A change of theme changes the frame's colour, which has a transition so that it is heard here.
  root.addEventListener("transitionend", select);
  return (next) => {
    data = next;
    hub.showInGraph = (heats, graph) => frame.contentWindow?.postMessage({ heats, graph }, "*");
    if (frame?.srcdoc === data.page) return select();
    // A new frame, because a new page in the old one would be a step in the browser's history.
    frame = Object.assign(document.createElement("iframe"), { title: "Phrase graph", onload: select });
    frame.setAttribute("sandbox", "allow-scripts allow-downloads");
    frame.srcdoc = data.page;
    root.replaceChildren(frame);
  };
}
