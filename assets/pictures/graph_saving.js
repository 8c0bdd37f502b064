// Save the graph as it stands. vis.js draws on a canvas, so the SVG is built from its nodes and links.
import { savePicture } from "./save.js";

const MARGIN = 110;
const LABEL_SIZE = 20;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/**
 * @param {GraphNode} node
 * @param {{x: number, y: number}} place
 */
function nodeShapes({ shape: kind, size, color, label, font, opacity = 1 }, { x, y }) {
  const outline = kind === "diamond" ? `m0 ${-size}l${size} ${size}l${-size} ${size}l${-size} ${-size}z`
    : `m${-size} ${-size}h${2 * size}v${2 * size}h${-2 * size}z`;
  const body = kind === "dot" ? shape("circle", { cx: x, cy: y, r: size, fill: color, opacity })
    : shape("path", { d: `M${x} ${y}${outline}`, fill: color, opacity });
  const lines = font?.color === "transparent" ? [] : label.split("\n");
  return [body, ...lines.map((line, row) => shape("text", { x, y: y + size + LABEL_SIZE * (row + 1) }, line))];
}

function asSvg() {
  const places = network.getPositions();
  const xs = Object.values(places).map(({ x }) => x), ys = Object.values(places).map(({ y }) => y);
  const left = Math.min(...xs) - MARGIN, top = Math.min(...ys) - MARGIN;
  const drawing = shape("g", { transform: `translate(${-left} ${-top})` });
  for (const { from, to, width, color, hidden } of edges.get()) {
    const d = `M${places[from].x} ${places[from].y}L${places[to].x} ${places[to].y}`;
    if (!hidden) drawing.append(shape("path", { d, stroke: color.color, opacity: color.opacity, "stroke-width": width }));
  }
  drawing.append(...nodes.get().flatMap((node) => nodeShapes(node, places[node.id])));
  const svg = shape("svg", {
    viewBox: `0 0 ${Math.max(...xs) + MARGIN - left} ${Math.max(...ys) + MARGIN - top}`,
    fill: "currentColor", "font-family": "Arial, sans-serif", "font-size": LABEL_SIZE, "text-anchor": "middle",
  });
  svg.append(drawing);
  return /** @type {SVGSVGElement} */ (svg);
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.addEventListener("click", () => savePicture(asSvg(), "graph", button.getAttribute("data-save") ?? "svg"));
}
