// Draws a square's numbers and its stack, round the origin.

import { svg } from "./dom.js";

/** More seeds than this are only counted, and a stack shows no more of its pieces. */
const [MAX_SEEDS, MAX_SLABS] = [14, 8];
/** The turn between one seed and the next, as in a sunflower. */
const GOLDEN_ANGLE = 2.39996;

/** @param {string} place */
export const isCellEntry = (place) => /[#=]/.test(place);

/**
 * @param {Setup} setup
 * @param {string} place
 * @returns {NumberLook | undefined}
 */
const numberAt = (setup, place) => setup.numbers?.[Number(place.split("#")[1])];

/**
 * Whether an entry is drawn under the pieces.
 * @param {Setup} setup
 * @param {string} place
 */
export const liesUnder = (setup, place) => place.endsWith("#0") && numberAt(setup, place)?.drawn_as !== "face";

/**
 * @param {string} text
 * @param {number} radius
 */
function badge(text, radius, x = 0, y = 0) {
  const size = radius * (text.length > 1 ? 1.2 : 1.45);
  return svg("g", { class: "badge" }, svg("circle", { cx: x, cy: y, r: radius }), svg("text", { x, y, "font-size": size }, text));
}

/** @param {number} count */
function seeds(count) {
  const seed = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const [distance, angle] = [count === 1 ? 0 : 3.5 * Math.sqrt(index + 0.5), index * GOLDEN_ANGLE];
    return svg("circle", { class: "seed", cx: distance * Math.cos(angle), cy: distance * Math.sin(angle), r: 2.5 });
  };
  return [...Array.from({ length: Math.min(count, MAX_SEEDS) }, seed), badge(String(count), 5.5, 13.5, 13.5)];
}

/**
 * Low heights are tiers, and any other is one shade.
 * @param {number} height
 * @param {number} most
 */
function level(height, most) {
  const tier = (/** @type {number} */ half, opacity = 1) =>
    svg("rect", { class: "tier", x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 2, opacity });
  const tiers = most <= 6 ? Array.from({ length: height }, (_, index) => tier(18 - (10 * index) / most)) : [tier(16, 0.3 + (0.7 * height) / most)];
  return [...tiers, badge(String(height), 5, -14, -14)];
}

/**
 * @param {Setup} setup
 * @param {string} letters from the top down
 */
function stack(setup, letters) {
  const height = String(letters.length);
  if (setup.kinds.length === 1 && new Set(letters).size === 1) return [badge(height, 8.5)];
  const shown = [...letters.slice(0, MAX_SLABS)];
  const slab = (/** @type {string} */ letter, /** @type {number} */ depth) => {
    const isNeutral = setup.kinds.some((kind) => kind.neutral && kind.letter === letter.toUpperCase());
    const owner = isNeutral ? "neutral" : letter === letter.toUpperCase() ? "first" : "second";
    return svg("rect", { class: `layer ${owner}`, x: 10, y: 19 - 3.4 * (shown.length - depth), width: 9, height: 3.4 });
  };
  return [...shown.map(slab), badge(height, 5, 14.5, -14)];
}

/**
 * An entry as a screen reader or a tooltip says it.
 * @param {Setup} setup
 * @param {string} place
 * @param {string} what
 */
export const cellWords = (setup, place, what) =>
  place.endsWith("=") ? `a stack of ${what.length}, from the top ${[...what].join(" ")}` : `${numberAt(setup, place)?.name} ${what}`;

/**
 * @param {Setup} setup
 * @param {string} place
 * @param {string} what
 * @param {import("./geometry.js").Point} centre
 */
export function cellEntry(setup, place, what, { x, y }) {
  const [number, index] = [numberAt(setup, place), Number(place.split("#")[1])];
  const drawings = {
    seeds: () => seeds(Number(what)),
    face: () => [badge(what, 8.5)],
    level: () => level(Number(what), number?.most ?? 1),
  };
  const shapes = !number ? stack(setup, what) : index > 0 ? [badge(what, 5, 10 * index - 24, 14)] : drawings[number.drawn_as]();
  const title = svg("title", {}, cellWords(setup, place, what));
  return svg("g", { class: "cell-entry", transform: `translate(${x} ${y})` }, title, ...shapes);
}
