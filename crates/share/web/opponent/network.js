// The strong player's network: a value and a policy, from sums that change only by what a step changes.

import { NOWHERE, SEATS, bitsOf, originOf, ruleOf, targetOf } from "../engine/planes.js";
import { Features, SETS } from "./features.js";

const [SUMS, CELL_SUMS, HIDDEN, SITUATIONS] = [128, 32, 32, 8];
const MAX_SUM = 2047;
/** What stands for 1 in the linear part, and in the product of a sum and a weight. */
const [LINEAR_ONE, PRODUCT_ONE] = [16384, 1024 * 512];
/** What a pattern says of a square that is empty, the mover's, the opponent's, or none of those. */
const [CONTENTS, OFF] = [[SETS.empty, SETS.mine, SETS.theirs], 3];
/** The value of a win that is not on points. */
export const WON = 1000;

/**
 * Adds a row of weights to as many sums.
 * @param {Int16Array | Int32Array} sums
 * @param {number} at
 * @param {number} width
 * @param {Int32Array} weights
 * @param {number} row
 * @param {number} times
 */
function addRow(sums, at, width, weights, row, times) {
  for (let lane = 0, first = row * width; lane < width; lane++) sums[at + lane] += times * weights[first + lane];
}

/**
 * @param {Int16Array} sums
 * @param {number} at
 * @param {number} width
 * @param {Int32Array} weights
 * @param {number} row
 */
function dot(sums, at, width, weights, row) {
  let total = 0;
  for (let lane = 0, first = row * width; lane < width; lane++) total += sums[at + lane] * weights[first + lane];
  return total;
}

export class Network {
  /** The sums, clipped, and then the cells' totals and maxima. */
  #inputs = new Int16Array(SUMS + 2 * CELL_SUMS);
  #units = new Int32Array(HIDDEN);

  /**
   * @param {import("../engine/engine.js").Engine} engine
   * @param {WebModel} model
   * @param {Int32Array[]} lists
   */
  constructor(engine, model, [linear, inputs, paired, policy, patterns, cellPolicy, ...classes]) {
    // The hidden layer is stored with the weights of two inputs side by side.
    const hidden = paired?.map((_, at) => paired[(at & -64) + 2 * (at % HIDDEN) + ((at >> 5) & 1)]);
    this.engine = engine;
    this.model = model;
    this.features = new Features(engine, model);
    this.weights = { linear, inputs, hidden, policy, patterns, cellPolicy, classes };
    this.accumulators = SEATS.map(() => ({
      planes: new Int32Array(model.planes[1] * this.features.halves),
      numbers: new Int32Array(model.numbers),
      sums: new Int16Array(SUMS),
      linear: 0,
    }));
    this.cells = new Int16Array((model.cells + 1) * CELL_SUMS);
    this.grid = new Uint8Array(model.windows?.grid ?? 0);
  }

  /**
   * For the player to move, a number whose hyperbolic tangent is the expected result.
   * @param {number} last the step just taken, or `NOWHERE`
   */
  value(last) {
    this.features.observe(last);
    const [{ sums, linear }, { units, windows }] = [this.#accumulate(), this.model];
    if (!units) return linear / LINEAR_ONE;
    const [inputs, hidden] = [this.#inputs, this.#units.fill(0)];
    for (let lane = 0; lane < SUMS; lane++) inputs[lane] = Math.min(Math.max(sums[lane], 0), MAX_SUM);
    if (windows) this.#pool(windows);
    for (let input = 0; input < inputs.length; input++) {
      if (inputs[input] !== 0) addRow(hidden, 0, HIDDEN, this.weights.hidden, input, inputs[input]);
    }
    let value = linear / LINEAR_ONE;
    for (let unit = 0; unit < HIDDEN; unit++) {
      value += Math.max(units[0][unit] + hidden[unit] / PRODUCT_ONE, 0) * units[1][unit];
    }
    return value;
  }

  #accumulate() {
    const [{ model, weights }, { mover, planes, numbers, halves }] = [this, this.features];
    const [last, seen] = [this.accumulators[mover], model.seen[mover]];
    const change = (/** @type {number} */ row, /** @type {number} */ times) => {
      last.linear = (last.linear + Math.imul(weights.linear[row], times)) | 0;
      if (model.units) addRow(last.sums, 0, SUMS, weights.inputs, row, times);
    };
    for (let half = 0; half < last.planes.length; half++) {
      for (let rest = last.planes[half] ^ planes[half]; rest !== 0; rest &= rest - 1) {
        const bit = 31 - Math.clz32(rest & -rest);
        const row = Math.floor(half / halves) * model.cells + seen[32 * (half % halves) + bit];
        change(row, 2 * ((planes[half] >>> bit) & 1) - 1);
      }
      last.planes[half] = planes[half];
    }
    for (let index = 0; index < numbers.length; index++) {
      const times = numbers[index] - last.numbers[index];
      if (times !== 0) change(model.planes[1] * model.cells + index, times);
      last.numbers[index] = numbers[index];
    }
    return last;
  }

  /**
   * Works out each cell's sums from the patterns round it, and their totals and maxima.
   * @param {WebWindows} windows
   */
  #pool({ places, distances, own_rows, first_plane_row, total_shift }) {
    const { cells, grid, features, model } = this;
    const [{ patterns, classes }, seen] = [this.weights, model.seen[features.mover]];
    const add = (/** @type {number} */ cell, /** @type {number} */ row) =>
      addRow(cells, cell * CELL_SUMS, CELL_SUMS, patterns, row, 1);
    cells.fill(0);
    grid.fill(OFF);
    CONTENTS.forEach((set, code) => features.list(set).forEach((bit) => (grid[places[seen[bit]]] = code)));
    places.forEach((place, cell) => {
      add(cell, own_rows[cell]);
      for (let window = 0; window < distances.length; window++) {
        let index = 0;
        for (let at = distances[window].length; at-- > 0; ) index = (index << 2) | grid[place + distances[window][at]];
        add(cell, CONTENTS.length * classes[window][index] + (grid[place] % CONTENTS.length));
      }
    });
    for (let plane = 0; plane < model.planes[2]; plane++) {
      const bits = bitsOf(features.planes, plane * features.halves, features.halves);
      for (const bit of bits) add(seen[bit], first_plane_row + plane);
    }
    for (let lane = 0; lane < CELL_SUMS; lane++) {
      let [total, most] = [0, 0];
      for (let at = lane; at < model.cells * CELL_SUMS; at += CELL_SUMS) {
        cells[at] = Math.min(Math.max(cells[at], 0), MAX_SUM);
        total += cells[at];
        most = Math.max(most, cells[at]);
      }
      this.#inputs[SUMS + lane] = total >> total_shift;
      this.#inputs[SUMS + CELL_SUMS + lane] = most;
    }
  }

  /**
   * A logit for each of some steps of the position last evaluated.
   * @param {number[]} steps
   */
  policy(steps) {
    const { features, model, weights } = this;
    if (!model.units) return steps.map(() => 0);
    const [seen, stride] = [model.seen[features.mover], model.cells + 1];
    const cellOf = (/** @type {number} */ code) => (code === NOWHERE ? model.cells : seen[features.bits[code]]);
    const row = (/** @type {number} */ index) => dot(this.#inputs, 0, SUMS, weights.policy, index);
    let [lastOrigin, lastSituation, shared] = [-1, -1, 0];
    return steps.map((step) => {
      const [kind, origin, target] = [model.classes[features.mover][ruleOf(step)], originOf(step), targetOf(step)];
      const risks = 2 * features.has(SETS.threats, target) + 4 * features.has(SETS.threats, origin);
      const situation = (model.class_count + 1) * stride + kind * SITUATIONS + features.has(SETS.theirs, target) + risks;
      if (origin !== lastOrigin || situation !== lastSituation) shared = row(cellOf(origin)) + row(situation);
      lastOrigin = origin;
      lastSituation = situation;
      const own = model.windows
        ? dot(this.cells, cellOf(target) * CELL_SUMS, CELL_SUMS, weights.cellPolicy, kind)
        : row((kind + 1) * stride + cellOf(target));
      return (shared + own) / PRODUCT_ONE;
    });
  }

  /**
   * What the game that has just ended is worth to the player who would move.
   * @param {Outcome} outcome
   */
  ended({ result, isScored }) {
    if (result === "draw") return 0;
    const [lead, bonus] = this.model.points;
    const size = isScored ? Math.min((Math.abs(this.engine.margin ?? 0) + bonus) / lead, WON / 10) : WON;
    return result === SEATS[this.engine.turn] ? size : -size;
  }
}

/**
 * How far off a position's value is, from -1 to 1. It is the same whenever one search meets the position.
 * @param {number} key
 * @param {number} seed
 */
export const misjudgement = (key, seed) => Math.imul(key ^ seed, 0x9e3779b1) / 2 ** 31;
