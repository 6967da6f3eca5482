// A best-first search (PUCT) that follows the policy and proves wins and losses. With no network to trust, it is Monte
// Carlo tree search.

import { WON, misjudgement } from "./network.js";

/** How much a step's prior counts beside its value, and how much worse than its node an untried step is taken to be. */
const [EXPLORATION, UNTRIED_DOUBT] = [0.6, 0.08];
/** The root's logits get this many times the noise of the values, up to the second figure. */
const PRIOR_NOISE = [30, 2];
const MAX_PLAYOUT_STEPS = 500;

/**
 * Its values are for its `mover`. `proof` is 1 for a forced win and -1 for a loss, shrinking a little with each step.
 * @typedef {{ mover: number, visits: number, total: number, proof: number, edges: Edge[] }} TreeNode
 * @typedef {{ step: number, prior: number, node: TreeNode | null }} Edge
 */

/**
 * @param {import("./network.js").Network} network
 * @param {number[]} rootSteps
 * @param {Allowance} allowance
 * @param {number} last the step that led here
 */
export function bestFirst(network, rootSteps, { nodes, deadline, noise }, last) {
  const [{ engine }, seed] = [network, Math.random() * 2 ** 32];
  const usesPlayouts = network.model.search === "Monte Carlo";

  /**
   * @param {number} left
   * @returns {number}
   */
  function playout(left) {
    const [steps, mover] = [engine.next(), engine.turn];
    if (!Array.isArray(steps)) return Math.sign(network.ended(steps));
    if (left === 0) return 0;
    engine.play(steps[Math.floor(Math.random() * steps.length)]);
    const value = (engine.turn === mover ? 1 : -1) * playout(left - 1);
    engine.undo();
    return value;
  }

  /**
   * @param {number[] | Outcome} steps
   * @param {number} step
   * @returns {TreeNode}
   */
  function expand(steps, step, jitter = 0) {
    const node = { mover: engine.turn, visits: 1, total: 0, proof: 0, edges: [] };
    if (!Array.isArray(steps)) {
      const value = network.ended(steps);
      return { ...node, total: Math.tanh(value), proof: Math.abs(value) === WON ? Math.sign(value) : 0 };
    }
    if (steps !== rootSteps && engine.isRepeated) return node;
    if (usesPlayouts) {
      const edges = steps.map((step) => ({ step, prior: Math.random(), node: null }));
      return { ...node, total: playout(MAX_PLAYOUT_STEPS), edges: edges.sort((a, b) => b.prior - a.prior) };
    }
    const total = Math.tanh(network.value(step) + noise * misjudgement(engine.key, seed));
    const logits = network.policy(steps).map((logit) => logit + jitter * (2 * Math.random() - 1));
    const most = logits.reduce((a, b) => Math.max(a, b));
    const odds = logits.map((logit) => Math.exp(logit - most));
    const sum = odds.reduce((a, b) => a + b);
    const edges = steps.map((step, index) => ({ step, prior: odds[index] / sum, node: null }));
    return { ...node, total, edges: edges.sort((a, b) => b.prior - a.prior) };
  }

  const sign = (/** @type {TreeNode} */ node, /** @type {TreeNode} */ child) => (child.mover === node.mover ? 1 : -1);
  const proofOf = (/** @type {TreeNode} */ node, /** @type {Edge} */ { node: child }) =>
    child ? sign(node, child) * child.proof : 0;

  /** @param {TreeNode} node */
  function select(node) {
    const reach = EXPLORATION * Math.sqrt(node.visits);
    let [best, most] = [node.edges[0], -Infinity];
    for (const edge of node.edges) {
      const { node: child, prior } = edge;
      if (!child) return usesPlayouts || node.total / node.visits - UNTRIED_DOUBT + reach * prior > most ? edge : best;
      const doubt = usesPlayouts ? Math.sqrt(Math.log(node.visits) / child.visits) : (reach * prior) / (child.visits + 1);
      const merit = (sign(node, child) * child.total) / child.visits + doubt;
      if (child.proof === 0 && merit > most) [best, most] = [edge, merit];
    }
    return best;
  }

  /**
   * Goes down to a new node or to the end of a game, and backs up its value.
   * @param {TreeNode} node
   * @returns {number}
   */
  function simulate(node) {
    let value = node.total / node.visits;
    if (node.edges.length > 0) {
      const edge = select(node);
      engine.play(edge.step);
      const found = edge.node ? simulate(edge.node) : null;
      edge.node ??= expand(engine.next(), edge.step);
      engine.undo();
      value = sign(node, edge.node) * (found ?? edge.node.total);
      if (edge.node.proof !== 0) node.proof = 0.999 * Math.max(...node.edges.map((own) => proofOf(node, own)));
    }
    node.visits += 1;
    node.total += value;
    return value;
  }

  const root = expand(rootSteps, last, Math.min(PRIOR_NOISE[0] * noise, PRIOR_NOISE[1]));
  while (root.visits <= nodes && root.proof === 0 && performance.now() < deadline) simulate(root);
  const visits = (/** @type {Edge} */ edge) => edge.node?.visits ?? 0;
  return root.edges.sort((a, b) => proofOf(root, b) - proofOf(root, a) || visits(b) - visits(a))[0].step;
}
