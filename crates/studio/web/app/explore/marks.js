// What is drawn over the fractal's pictures. Boxes are in the canvas's pixels.

/** @typedef {[number, number, number, number]} Box */

/** A tile is named if it is at least this many pixels of the page wide and high. */
const NAMED_PIXELS = 44;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 * @param {string | null} name
 */
export function outline(context, box, name) {
  const [[x, y, width, height], unit] = [box, devicePixelRatio];
  Object.assign(context, { strokeStyle: name ? "#000a" : "#0004", lineWidth: unit });
  context.strokeRect(...box);
  if (!name || Math.min(width, height) < NAMED_PIXELS * unit) return;
  Object.assign(context, { font: `600 ${11 * unit}px Inter, system-ui, sans-serif`, fillStyle: "#000a" });
  context.fillRect(x, y, context.measureText(name).width + 8 * unit, 16 * unit);
  context.fillStyle = "#fff";
  context.fillText(name, x + 4 * unit, y + 12 * unit);
}

/**
 * Black round white shows on any colour.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} box
 */
export function highlight(context, box) {
  for (const [index, strokeStyle] of ["#000", "#fff"].entries()) {
    Object.assign(context, { strokeStyle, lineWidth: (4 - 2 * index) * devicePixelRatio });
    context.strokeRect(...box);
  }
}
