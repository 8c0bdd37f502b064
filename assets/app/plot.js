// <ukx-plot> draws what `views/interactive.py` describes, with the plotly.js that our server has.
// A click sends the event "ukx-point", and a dragged box "ukx-box".
import { element } from "./dom.js";

const BUTTONS = [["select2d", "zoom2d", "pan2d", "resetScale2d"]];
const CONFIG = { displaylogo: false, responsive: true, modeBarButtons: BUTTONS, showTips: false };
const GRID = { gridcolor: "#8a8f9933", zerolinecolor: "#8a8f9966", linecolor: "#8a8f9966", automargin: true };
/** @type {Promise<CSSStyleSheet> | undefined} */
let loading;

/** Plotly puts its styles into the document, which a shadow root does not see. */
function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    document.head.append(Object.assign(element("script", { src: "ukx-plotly.js" }), { onload: resolve, onerror: reject }));
  }).then(() => {
    const own = [...document.styleSheets].filter((sheet) => /** @type {Element} */ (sheet.ownerNode).id.startsWith("plotly.js-style-global"));
    const styles = new CSSStyleSheet();
    styles.replaceSync(own.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join(""));
    return styles;
  });
  return loading;
}

class Plot extends HTMLElement {
  static observedAttributes = ["figure"];
  #root = this.attachShadow({ mode: "open" });
  #area = /** @type {PlotlyElement} */ (element("div"));
  #isHeard = false;

  constructor() {
    super();
    // The SVG inside shows until Plotly has arrived, and stays if it does not.
    this.#root.append(this.#area, element("slot"));
    this.addEventListener("transitionend", () => this.#draw()); // The theme has changed.
  }

  connectedCallback() {
    this.#draw();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#draw();
  }

  async #draw() {
    const styles = await loadPlotly().catch(() => (loading = undefined));
    if (!styles || !this.isConnected) return;
    this.#root.adoptedStyleSheets = [styles];
    const { data, layout } = JSON.parse(this.getAttribute("figure") ?? ""), { color, fontFamily } = getComputedStyle(this);
    await Plotly.react(this.#area, data, {
      height: 340, dragmode: "select", showlegend: false, hovermode: "closest", margin: { l: 10, r: 10, t: 34, b: 10 },
      paper_bgcolor: "transparent", plot_bgcolor: "transparent", font: { color, family: fontFamily, size: 13 },
      modebar: { bgcolor: "transparent", color: "#8a8f99", activecolor: color },
      // The zoom stays while the same points are shown.
      uirevision: JSON.stringify(data.filter((/** @type {{ids?: string[]}} */ trace) => trace.ids).map((/** @type {{x: number[]}} */ trace) => trace.x)),
      selectionrevision: performance.now(),
      ...layout,
      title: { ...layout.title, x: 0, xref: "container", font: { size: 14 } },
      xaxis: { ...GRID, ...layout.xaxis },
      yaxis: { ...GRID, ...layout.yaxis },
    }, CONFIG);
    this.#root.querySelector("slot")?.remove();
    if (!this.#isHeard) this.#listen();
  }

  #listen() {
    this.#isHeard = true;
    const tell = (/** @type {string} */ name, /** @type {unknown} */ detail) => this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
    this.#area.on("plotly_click", ({ points: [point] }) => point?.customdata && tell("ukx-point", point.customdata));
    this.#area.on("plotly_selected", (box) => box?.range && tell("ukx-box", box.points.map((point) => point.id).filter(Boolean)));
  }
}

export function definePlots() {
  if (!customElements.get("ukx-plot")) customElements.define("ukx-plot", Plot);
}
