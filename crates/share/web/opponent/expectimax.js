// The search for games with dice: the mean over a roll's outcomes, and the best over a player's moves. It follows the
// strong player's `Expectimax`, and looks one turn ahead at most.

import { NOWHERE } from "../engine/planes.js";
import { misjudgement } from "./network.js";

/** So many of the best moves are searched further, and no more ways to play one are looked at. */
const [SEARCHED_WAYS, MAX_WAYS] = [6, 5000];

/** @typedef {import("./network.js").Network} Network */
/** @typedef {{ steps: number[], value: number }} Way */

/**
 * The first player's expected result, looking through so many rolls and ends of plies.
 * @param {Network} network
 * @param {number} depth
 * @returns {number}
 */
function expectation(network, depth) {
  const [{ engine }, next] = [network, network.engine.next()];
  const sign = 1 - 2 * engine.turn;
  if (!Array.isArray(next)) return sign * Math.tanh(network.ended(next));
  const chances = engine.chances(next);
  const isStop = chances !== null || !engine.isMidPly;
  if (isStop && depth === 0) return sign * Math.tanh(network.value(NOWHERE));
  const left = depth - Number(isStop);
  if (!chances) return sign * Math.max(...waysToPlay(network, next).map(({ value }) => value));
  return chances.reduce((mean, chance, index) => {
    engine.play(next[index]);
    const value = expectation(network, left);
    engine.undo();
    return mean + chance * value;
  }, 0);
}

/**
 * The different ways to play a move, each with its value to the mover.
 * @param {Network} network
 * @param {number[]} first
 */
function waysToPlay(network, first, noise = 0) {
  const [{ engine }, seen, ways, seed] = [network, new Set(), /** @type {Way[]} */ ([]), Math.random() * 2 ** 31];
  const sign = 1 - 2 * engine.turn;
  const visit = (/** @type {number[]} */ next, /** @type {number[]} */ before) => {
    for (const step of next) {
      engine.play(step);
      const [{ key }, steps] = [engine, [...before, step]];
      if (!seen.has(key) && (seen.size < MAX_WAYS || ways.length === 0)) {
        seen.add(key);
        if (engine.isMidMove) visit(/** @type {number[]} */ (engine.next()), steps);
        else ways.push({ steps, value: sign * expectation(network, 0) + noise * misjudgement(key, seed) });
      }
      engine.undo();
    }
  };
  visit(first, []);
  return ways;
}

/**
 * The steps of a whole move.
 * @param {Network} network
 * @param {number[]} steps
 * @param {Allowance} allowance
 */
export function expectimax(network, steps, { nodes, deadline, noise }) {
  const [{ engine }, byValue] = [network, (/** @type {Way} */ a, /** @type {Way} */ b) => b.value - a.value];
  const [sign, ways] = [1 - 2 * engine.turn, waysToPlay(network, steps, noise).sort(byValue)];
  /** @type {Way[]} */
  const searched = [];
  for (const way of ways.slice(0, nodes === Infinity && ways.length > 1 ? SEARCHED_WAYS : 0)) {
    if (performance.now() > deadline) break;
    way.steps.forEach((step) => engine.play(step));
    searched.push({ ...way, value: sign * expectation(network, 1) });
    way.steps.forEach(() => engine.undo());
  }
  return (searched.sort(byValue)[0] ?? ways[0]).steps;
}
