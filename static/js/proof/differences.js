const THRESHOLD = 12;
const MOST_PIXELS = 4e6;
const MARK = [229, 0, 122];

/**
 * Draws one of a comparison's pictures where its SVG puts it.
 * @param {SVGSVGElement} svg
 * @param {number} scale
 */
async function pixelsOf(svg, scale) {
  const placed = /** @type {SVGImageElement} */ (svg.querySelector("image"));
  const image = Object.assign(new Image(), { src: placed.href.baseVal });
  await image.decode();
  const view = svg.viewBox.baseVal;
  const canvas = new OffscreenCanvas(Math.ceil(view.width * scale), Math.ceil(view.height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [x, y, width, height] = [placed.x, placed.y, placed.width, placed.height].map((side) => side.baseVal.value);
  context.drawImage(
    image,
    Math.round((x - view.x) * scale),
    Math.round((y - view.y) * scale),
    width * scale,
    height * scale,
  );
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

/**
 * Marks the pixels that differ, over a faded copy of the new picture.
 * @param {HTMLCanvasElement} canvas
 * @param {SVGSVGElement[]} pictures Before and after.
 * @param {number} density
 */
export async function drawDifferences(canvas, pictures, density) {
  const { width, height } = pictures[0].viewBox.baseVal;
  const scale = Math.min(density, Math.sqrt(MOST_PIXELS / (width * height)));
  const [{ data: old }, after] = await Promise.all(pictures.map((svg) => pixelsOf(svg, scale)));
  const now = after.data;
  for (let at = 0; at < now.length; at += 4) {
    const shared = old[at + 3] === 255 && now[at + 3] === 255;
    const gap = Math.max(
      Math.abs(old[at] - now[at]),
      Math.abs(old[at + 1] - now[at + 1]),
      Math.abs(old[at + 2] - now[at + 2]),
    );
    if (shared && gap > THRESHOLD) now.set(MARK, at);
    else now.fill(190 + (now[at] + now[at + 1] + now[at + 2]) / 12, at, at + 3);
  }
  Object.assign(canvas, { width: after.width, height: after.height });
  canvas.getContext("2d")?.putImageData(after, 0, 0);
}
