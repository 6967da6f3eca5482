// A share that changes as a job goes on.

import { html, svg } from "../shared.js";
import { compact, percent } from "../words.js";

const [WIDTH, HEIGHT] = [340, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 8, 8, 20];

/** @param {Job} job */
export function curve({ curve: points, axes }) {
  if (points.length < 2) return "";
  const [lastX, lastY] = points[points.length - 1];
  const across = (/** @type {number} */ x) => LEFT + ((WIDTH - LEFT - RIGHT) * x) / (lastX || 1);
  const up = (/** @type {number} */ share) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - share);
  const line = points.map(([x, y]) => `${across(x).toFixed(1)},${up(y).toFixed(1)}`).join(" ");
  const grid = [0, 0.5, 1].flatMap((share) => [
    svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: up(share), y2: up(share) }),
    svg("text", { x: LEFT - 6, y: up(share) + 3.5, "text-anchor": "end" }, percent(share)),
  ]);
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${axes[1]}: ${percent(lastY)} after ${compact(lastX)} ${axes[0]}`,
    },
    ...grid,
    svg("polygon", { points: `${across(points[0][0])},${up(0)} ${line} ${across(lastX)},${up(0)}` }),
    svg("polyline", { points: line }),
    svg("circle", { cx: across(lastX), cy: up(lastY), r: 3 }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, axes[1]),
    svg("text", { x: WIDTH - RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, `${compact(lastX)} ${axes[0]}`),
  );
  return html("div", { class: "curve" }, picture);
}
