// The wheel, dragging, pinching and keys on the fractal.

import { part } from "./regions.js";

const DRAG_PIXELS = 5;
const PAN = 0.2;
/** @type {Record<string, number[]>} */
const PANS = { ArrowLeft: [-PAN, 0], ArrowRight: [PAN, 0], ArrowUp: [0, -PAN], ArrowDown: [0, PAN] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 2, "=": 2, "-": 0.5 };

/**
 * Points are given in shares of the canvas's sides. A finger cannot hover, so its tap only points.
 * @param {import("./lens.js").Lens} lens
 * @param {{ point(at: number[]): unknown, leave(): unknown, choose(at: number[]): unknown }} listener
 */
export function listenToGestures(lens, listener) {
  const { canvas } = lens;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  let travel = 0;
  const shareOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };
  const spread = () => {
    const [a, b = a] = pointers.values();
    return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], gap: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  const turnWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 4 : 1);
    lens.zoom(Math.exp(-Math.max(-400, Math.min(pixels, 400)) / 300), shareOf(event));
  };
  canvas.addEventListener("wheel", turnWheel, { passive: false });
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travel = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, shareOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return listener.point(shareOf(event));
    const before = spread();
    pointers.set(event.pointerId, shareOf(event));
    const { middle, gap } = spread();
    const [dx, dy] = [before.middle[0] - middle[0], before.middle[1] - middle[1]];
    travel += Math.hypot(dx, dy) * canvas.clientWidth;
    if (travel < DRAG_PIXELS) return;
    lens.glide(part(lens.view, [dx, dy, 1, 1]), { atOnce: true });
    if (gap > 0 && before.gap > 0) lens.zoom(gap / before.gap, middle, { atOnce: true });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || travel >= DRAG_PIXELS) return;
    listener[event.pointerType === "touch" ? "point" : "choose"](shareOf(event));
  });
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && listener.leave());
  canvas.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (PANS[event.key]) lens.glide(part(lens.target, [...PANS[event.key], 1, 1]));
    else if (ZOOMS[event.key]) lens.zoom(ZOOMS[event.key]);
    else if (event.key === "Enter") listener.choose([0.5, 0.5]);
    else return;
    event.preventDefault();
  });
}
