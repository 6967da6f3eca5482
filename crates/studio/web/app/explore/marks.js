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
 * Fades what is in no move's tile. In most games that is most of the board.
 * @param {CanvasRenderingContext2D} context
 * @param {Box} board
 * @param {Box[]} moves
 * @param {string} colour
 */
export function veil(context, board, moves, colour) {
  const path = new Path2D();
  for (const box of [board, ...moves]) path.rect(...box);
  Object.assign(context, { fillStyle: colour, globalAlpha: 0.96 });
  context.fill(path, "evenodd");
  context.globalAlpha = 1;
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
