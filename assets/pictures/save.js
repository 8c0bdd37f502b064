// Save an SVG picture as a file, in dark ink on white whatever the page's colours are.
const PNG_WIDTH = 1920;

/**
 * @param {SVGSVGElement} svg
 * @param {string} name The file's name, without its ending.
 * @param {string} format Either "svg" or "png".
 */
export async function savePicture(svg, name, format) {
  const { width, height } = svg.viewBox.baseVal;
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  copy.setAttribute("color", "#1b1d22");
  copy.setAttribute("width", String(PNG_WIDTH));
  copy.setAttribute("height", String(Math.round((PNG_WIDTH * height) / width)));
  copy.insertAdjacentHTML("afterbegin", '<rect width="100%" height="100%" fill="#fff"/>');
  // In print, the band behind what is selected would pass for a bar. Bold letters stand in for it.
  for (const halo of copy.querySelectorAll(".halo")) halo.remove();
  for (const followed of copy.querySelectorAll("g.followed")) followed.setAttribute("font-weight", "600");
  const source = encodeURIComponent(new XMLSerializer().serializeToString(copy));
  const address = `data:image/svg+xml;charset=utf-8,${source}`;
  const link = document.createElement("a");
  link.download = `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.${format}`;
  link.href = format === "png" ? await asPng(address) : address;
  link.click();
}

/** @param {string} address */
async function asPng(address) {
  const image = new Image();
  image.src = address;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.toDataURL("image/png");
}
