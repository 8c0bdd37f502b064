// Uploads and downloads. Each has its place among the actions, and outlasts a redraw.
import { showButton } from "./controls.js";
import { element, setAttributes } from "./dom.js";
import { inTurn, send } from "./outbox.js";
import { onPress } from "./presses.js";
import { toast } from "./toasts.js";

const KEEP_FILE_MS = 60_000;

/** @type {Kind} */
export function upload(root) {
  const shown = element("span", { "aria-hidden": true }), input = element("input", { type: "file" });
  root.append(element("div", { class: "upload" }, shown, input));
  return (spec) => {
    showButton(shown, { ...spec, icon: "upload" });
    setAttributes(input, { "aria-label": spec.label, title: spec.help ?? "", multiple: spec.several ? "" : null });
    input.onchange = () => {
      const files = [...(input.files ?? [])].map((file) => ({ file, key: Math.random().toString(36).slice(2) }));
      input.value = "";
      if (!files.length) return;
      root.ariaBusy = "true";
      inTurn("taken", async (folder) => {
        // The server reports a file that is too large or did not arrive, when the action comes.
        for (const { file, key } of files.every(({ file }) => file.size <= spec.limit) ? files : []) {
          const query = new URLSearchParams({ name: file.name });
          await fetch(`${folder}${key}?${query}`, { method: "PUT", body: file }).catch(() => {});
        }
        root.ariaBusy = null;
      });
      send([...spec.message, files.map(({ file, key }) => [key, file.name, file.size])]);
    };
  };
}

/**
 * Fetch a file that the server makes on demand.
 * @param {HTMLElement} root It is marked as busy meanwhile.
 * @param {Spec} spec
 */
export function fetchFile(root, { key, name }) {
  root.ariaBusy = "true";
  inTurn("drawn", async (folder) => {
    try {
      const response = await fetch(folder + key);
      if (!response.ok) return toast(await response.text(), true);
      const address = URL.createObjectURL(await response.blob());
      element("a", { href: address, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(address), KEEP_FILE_MS);
    } catch {
      toast(`${name} could not be fetched, because the server does not answer.`, true);
    } finally {
      root.ariaBusy = null;
    }
  });
}

/** @type {Kind} */
export function download(root) {
  const shown = root.appendChild(element("button", { type: "button" }));
  return (spec) => {
    showButton(shown, { ...spec, icon: "download", look: "secondary download" });
    onPress(shown, (_, isRepeat) => (isRepeat ? undefined : () => fetchFile(root, spec)));
  };
}
