// Boards with figures on them: how often each square is used, and what each first move scores.

import { Board } from "./board.js";
import { html, svg } from "./dom.js";
import { CELL, isEdge, towards } from "./geometry.js";

/** On a larger board the numbers would be too small to read. */
const MAX_NUMBERED_SIDE = 15;
const SLOT = CELL / 3;
/** Stretching smaller gaps between scores over the whole scale would paint luck as a pattern. */
const LEAST_RANGE = 0.3;

/**
 * @param {number} share
 * @param {number} decimals
 */
const percent = (share, decimals = 0) => (100 * share).toFixed(decimals);

/**
 * A group whose shapes take the colour of `heat`, from 0 to 1, and whose text stands out against it.
 * @param {number} heat
 * @param {string} title
 * @param {(Node | string)[]} shapes
 */
export function heated(heat, title, ...shapes) {
  const attributes = { class: heat > 0.6 ? "heat hot" : "heat", style: `--heat:${percent(heat)}%` };
  return svg("g", attributes, svg("title", {}, title), ...shapes);
}

/**
 * @param {Board} board
 * @param {string} square
 * @param {string} number
 */
export function numberedCell({ geometry, setup }, square, number) {
  const isLegible = Math.max(setup.width, setup.height) <= MAX_NUMBERED_SIDE;
  const cell = svg("polygon", { points: geometry.outline(square) });
  return isLegible ? [cell, svg("text", geometry.centre(square), number)] : [cell];
}

/**
 * @param {Board} board
 * @param {string} edge
 */
function casedEdge({ geometry }, edge) {
  const line = geometry.segment(edge, 0.6);
  return [svg("line", { class: "casing", ...line }), svg("line", line)];
}

/**
 * @param {string} low
 * @param {string} high
 */
const heatLegend = (low, high) => html("div", { class: "ramp" }, low, html("span"), high);

/**
 * @param {Study} study
 * @param {number} level
 */
export function squaresView({ setup, usage }, level) {
  const board = new Board(setup, "How often moves end on each square");
  board.show({});
  board.element.classList.add("map");
  const counts = usage.squares[level];
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0) || 1;
  const most = Math.max(1, ...Object.values(counts));
  const decimals = most / total < 0.1 ? 1 : 0;
  for (const place of new Set([...usage.unused_squares, ...Object.keys(counts)])) {
    const count = counts[place] ?? 0;
    const [heat, title] = [count / most, `${place}: ${percent(count / total, 2)}%`];
    const number = count === 0 ? "×" : percent(count / total, decimals);
    if (isEdge(place)) board.above.append(heated(heat, title, ...casedEdge(board, place)));
    else board.below.append(heated(heat, title, ...numberedCell(board, place, number)));
  }
  return [board.element, heatLegend("0%", `${percent(most / total, 1)}%`)];
}

/**
 * Moves that end on one square share it in three rows of three, each as near its origin as there is room.
 * @param {import("./geometry.js").Point} centre
 * @param {import("./geometry.js").Point} origin
 * @param {Set<string>} taken
 */
function freeSlot(centre, origin, taken) {
  const wanted = towards(centre, origin, SLOT * 1.2);
  const slots = [-SLOT, 0, SLOT].flatMap((dx) =>
    [-SLOT, 0, SLOT].map((dy) => ({ x: centre.x + dx, y: centre.y + dy })),
  );
  slots.sort((a, b) => Math.hypot(a.x - wanted.x, a.y - wanted.y) - Math.hypot(b.x - wanted.x, b.y - wanted.y));
  const slot = slots.find(({ x, y }) => !taken.has(`${x},${y}`)) ?? centre;
  taken.add(`${slot.x},${slot.y}`);
  return slot;
}

/** @param {Study} study */
export function openingsView({ setup, openings }) {
  const board = new Board(setup, "The score of each first move");
  const moves = (openings?.moves ?? []).map((opening) => ({ ...opening, score: opening.value ?? opening.score }));
  const scores = moves.map(({ score }) => score);
  const padding = Math.max(0, LEAST_RANGE - (Math.max(...scores) - Math.min(...scores))) / 2;
  const [low, high] = [Math.max(0, Math.min(...scores) - padding), Math.min(1, Math.max(...scores) + padding)];
  /** @type {Set<string>} */
  const taken = new Set();
  // The best go last, so that they are on top where moves share a place.
  for (const { move, mark, score } of moves.filter(({ mark }) => mark.length > 0).reverse()) {
    const title = `${move}: ${percent(score)}%`;
    const heat = (score - low) / (high - low);
    if (mark.length === 2) {
      const [from, to] = mark.map((square) => board.geometry.centre(square));
      const isShared = moves.some((other) => other.move !== move && other.mark[1] === mark[1]);
      const { x, y } = isShared ? freeSlot(to, from, taken) : to;
      const radius = isShared ? SLOT / 2 : CELL * 0.3;
      const number = svg(
        "text",
        { x, y, style: `font-size:${radius * (score < 0.995 ? 1.15 : 0.9)}px` },
        percent(score),
      );
      board.below.append(svg("line", { class: "trail", x1: from.x, y1: from.y, x2: x, y2: y }));
      board.above.append(heated(heat, title, svg("circle", { cx: x, cy: y, r: radius }), number));
    } else if (isEdge(mark[0])) {
      board.above.append(heated(heat, title, ...casedEdge(board, mark[0])));
    } else {
      board.below.append(heated(heat, title, ...numberedCell(board, mark[0], percent(score))));
    }
  }
  const others = moves.filter(({ mark }) => mark.length === 0).map(({ move, score }) => `${move}: ${percent(score)}%`);
  const offBoard = html("ul", { class: "legend centred" }, ...others.map((text) => html("li", {}, text)));
  return [board.element, heatLegend(`${percent(low)}%`, `${percent(high)}%`), offBoard];
}
