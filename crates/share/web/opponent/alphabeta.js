// Alpha-beta with a table, late-move reductions guided by the policy, and a search of captures past the depth.

import { NOWHERE, ruleOf, targetOf } from "../engine/planes.js";
import { SETS } from "./features.js";
import { WON, misjudgement } from "./network.js";

const MAX_HEIGHT = 100;
/** Values beyond this are forced wins and losses. */
const PROVED = WON / 2;
/** The width of a null window. */
const NARROW = 1e-4;
/** For each step of depth, how far above beta an evaluation must be to stand. */
const SAFE_MARGIN = 0.2;
/** What is added to the logit of the table's step, and of one that captures, wins or stops a win. */
const [FIRST, LOUD] = [1000, 2];
/** Past the depth: how many captures are tried, for how long any may be, and for how long checks are answered. */
const [MAX_CAPTURES, FREE_CAPTURES, CHECK_DEPTH] = [3, 2, 6];

/**
 * @param {import("./network.js").Network} network
 * @param {number[]} rootSteps
 * @param {Allowance} allowance
 * @param {number} rootLast the step that led here
 */
export function alphaBeta(network, rootSteps, { nodes: maxNodes, deadline, noise }, rootLast) {
  const [{ engine, features }, seed] = [network, Math.random() * 2 ** 32];
  /** @type {Map<number, { depth: number, low: number, high: number, step: number }>} */
  const table = new Map();
  /** @type {number[]} The keys of the positions on the way here. */
  const path = [];
  let [nodes, isOver, choice] = [0, false, rootSteps[0]];

  const isLoud = (/** @type {number} */ step) => {
    const [{ goes, jumps }, target] = [engine.rules[features.mover][ruleOf(step)], targetOf(step)];
    const decides = features.has(SETS.wins, target) || features.has(SETS.dangers, target);
    return Boolean(jumps || decides || (goes && features.has(SETS.theirs, target)));
  };

  /**
   * @param {number[]} steps
   * @param {number | undefined} first
   */
  function ranked(steps, first) {
    const ranks = network.policy(steps).map((logit, index) => {
      const [step, loud] = [steps[index], isLoud(steps[index])];
      return { step, loud, rank: logit + (step === first ? FIRST : loud ? LOUD : 0) };
    });
    return ranks.sort((a, b) => b.rank - a.rank);
  }

  /**
   * The value of a step to the player who takes it.
   * @param {number} step
   * @param {number} alpha
   * @param {number} beta
   * @param {number} depth
   */
  function reply(step, alpha, beta, depth) {
    const mover = engine.turn;
    engine.play(step);
    const value = engine.turn === mover ? search(alpha, beta, depth, step) : -search(-beta, -alpha, depth, step);
    engine.undo();
    return value;
  }

  /**
   * @param {number} alpha
   * @param {number} beta
   * @param {number} depth
   * @param {number} last
   * @returns {number}
   */
  function search(alpha, beta, depth, last) {
    const [height, { key }] = [path.length, engine];
    isOver ||= ++nodes > maxNodes || (nodes % 128 === 0 && performance.now() > deadline);
    const steps = height === 0 ? rootSteps : engine.next();
    if (!Array.isArray(steps)) {
      const value = network.ended(steps);
      return Math.abs(value) > PROVED ? value - Math.sign(value) * height : value;
    }
    if (height > 0 && (isOver || engine.isRepeated || path.includes(key))) return 0;
    const [known, isNarrow] = [depth > 0 ? table.get(key) : undefined, beta - alpha < 2 * NARROW];
    if (known && isNarrow && known.depth >= depth && known.low >= beta) return known.low;
    if (known && isNarrow && known.depth >= depth && known.high <= alpha) return known.high;
    const evaluation = network.value(last) + noise * misjudgement(key, seed);
    const isInCheck = features.isInCheck && depth > -CHECK_DEPTH;
    const mayRest = !isInCheck && !steps.every(isLoud);
    const isSafe = (isNarrow || depth <= 0) && evaluation - SAFE_MARGIN * Math.max(depth, 0) >= beta;
    if (height >= MAX_HEIGHT || (mayRest && isSafe && (depth <= 0 || Math.abs(beta) < PROVED))) return evaluation;

    const isQuiescent = depth <= 0 && mayRest;
    const isWanted = (/** @type {number} */ step) =>
      isLoud(step) && (depth > -FREE_CAPTURES || targetOf(step) === targetOf(last));
    const order = ranked(isQuiescent ? steps.filter(isWanted) : steps, height === 0 ? choice : known?.step);
    const full = depth - 1 + Number(depth > 0 && (isInCheck || steps.length === 1) && height < 2 * depth + 4);
    const patience = depth <= 0 ? MAX_CAPTURES : isInCheck || height === 0 ? Infinity : 4 + 2 * depth * depth;
    let [best, bestStep] = [isQuiescent ? evaluation : -Infinity, NOWHERE];
    path.push(key);
    for (const [index, { step, loud }] of order.entries()) {
      const floor = Math.max(alpha, best);
      if (floor >= beta) break;
      if (index >= patience && best > -PROVED && (depth <= 0 || !loud)) continue;
      const isScouted = index > 0 && depth > 0;
      const reduction = loud || depth < 2 ? 0 : Math.floor(0.5 + (Math.log(depth) * Math.log(index + 1)) / 2);
      let value = isScouted ? reply(step, floor, floor + NARROW, Math.max(full - reduction, 0)) : Infinity;
      if (value > floor && !(isScouted && isNarrow && reduction === 0)) value = reply(step, floor, beta, full);
      if (isOver) break;
      if (value > best) [best, bestStep] = [value, step];
      if (height === 0) choice = bestStep;
    }
    path.pop();
    // The length of a win counts from the root, so another path's would mislead.
    const isKept = Math.abs(best) < PROVED;
    const [low, high] = [isKept && best > alpha ? best : -Infinity, isKept && best < beta ? best : Infinity];
    if (depth > 0 && !isOver) table.set(key, { depth, low, high, step: bestStep });
    return best;
  }

  network.value(rootLast);
  choice = ranked(rootSteps, undefined)[0].step;
  for (let depth = 1; depth < MAX_HEIGHT && !isOver; depth++) {
    const value = Math.abs(search(-Infinity, Infinity, depth, rootLast));
    if (value > PROVED && depth > WON - value) break;
  }
  return choice;
}
