// The computer's whole move, at one of its levels.

import { startEngine } from "../engine/engine.js";
import { packedLists, unpacked } from "../engine/packing.js";
import { NOWHERE } from "../engine/planes.js";
import { alphaBeta } from "./alphabeta.js";
import { expectimax } from "./expectimax.js";
import { Network } from "./network.js";
import { bestFirst } from "./tree.js";

/** The strong player's levels that ours are, counted from 0. The strongest thinks by the clock. */
const LEVELS = { beginner: 0, keen: 2, strongest: null };
/** A move takes at most so long. Its steps share that, unless they are many. */
const [MOVE_MS, LEAST_STEP_MS] = [1500, 50];
/** Enough that the strongest does not always play the same game. */
const LEAST_NOISE = 0.01;

/** @param {Bundle} bundle */
export async function startNetwork(bundle) {
  if (!bundle.model) throw new Error("This game has no opponent.");
  return new Network(await startEngine(bundle), bundle.model, packedLists(await unpacked(bundle.weights)));
}

/**
 * @param {Network} network
 * @param {Question} question
 * @returns {number[]} the steps of a move
 */
export function chooseMove(network, { start, steps: played, level }) {
  const [{ engine, model }, end, chosen] = [network, performance.now() + MOVE_MS, /** @type {number[]} */ ([])];
  const [nodes, noise] = LEVELS[level] === null ? [Infinity, LEAST_NOISE] : model.levels[LEVELS[level]];
  const search = model.search === "alpha-beta" ? alphaBeta : bestFirst;
  engine.load(start);
  for (const step of played) engine.play(step);
  do {
    const steps = engine.next();
    if (!Array.isArray(steps)) break;
    if (engine.hasDice) return expectimax(network, steps, { nodes, deadline: end - MOVE_MS / 2, noise });
    const share = engine.layout.stage === null ? 1 : 0.6;
    const deadline = performance.now() + Math.max(share * (end - performance.now()), LEAST_STEP_MS);
    const last = chosen.at(-1) ?? played.at(-1) ?? NOWHERE;
    chosen.push(steps.length === 1 ? steps[0] : search(network, steps, { nodes, deadline, noise }, last));
    engine.play(chosen[chosen.length - 1]);
  } while (engine.isMidMove);
  return chosen;
}
