// A position as the planes and numbers that a network is given. It follows the strong player's `Features`.

import { NOWHERE, bitsByCode, bitsOf, hasBit, stepTable, targetOf } from "../engine/planes.js";
import { around, chainPlanes, connection, race } from "./floods.js";

const MAX_NUMBER = 1024;
/** The sets that follow the design's planes in the query's answer. Those of the routes come next. */
export const SETS = { mine: 0, theirs: 1, empty: 2, threats: 3, wins: 4, dangers: 5, routes: 6 };

export class Features {
  mover = 0;
  isInCheck = false;

  /**
   * @param {import("../engine/engine.js").Engine} engine
   * @param {WebModel} model
   */
  constructor(engine, model) {
    const tables = (/** @type {number[][]} */ steps, sign = 1) =>
      steps.map(([dx, dy]) => stepTable(engine.layout, [sign * dx, sign * dy]));
    this.engine = engine;
    this.model = model;
    this.queries = [0, 1].map((mover) => engine.query(engine.rules.length + mover));
    /** The halves of one plane. */
    this.halves = 2 * engine.layout.plane;
    this.bits = bitsByCode(engine.layout);
    this.planes = new Int32Array(model.planes[2] * this.halves);
    this.numbers = new Int32Array(model.numbers).fill(1);
    this.ways = model.routes.map((routes) => routes.map(({ steps }) => [tables(steps), tables(steps, -1)]));
    this.links = tables(model.links);
    this.neighbours = tables(model.neighbours);
    this.sets = [0, 1].map((mover) => {
      const sizes = model.routes.map((routes) => 2 + (routes[mover].is_connection ? 1 : routes[mover].steps.length));
      return new Int32Array(sizes.reduce((sum, size) => sum + size, SETS.routes) * this.halves);
    });
  }

  /**
   * Whether a square is in one of the `SETS` of the position last observed.
   * @param {number} set
   * @param {number} code
   */
  has(set, code) {
    return code === NOWHERE ? 0 : hasBit(this.sets[this.mover], set * this.halves, this.bits[code]);
  }

  /** @param {number} set */
  list(set) {
    return bitsOf(this.sets[this.mover], set * this.halves, this.halves);
  }

  /** @param {number} last the step just taken, or `NOWHERE` */
  observe(last) {
    const { engine, model, halves, planes, numbers } = this;
    const [mover, own] = [engine.turn, model.planes[0] * halves];
    engine.call(this.queries[mover]);
    const [{ memory }, sets] = [engine, this.sets[mover]];
    let at = 2 * engine.scratch;
    for (let half = 0; half < own; half++) planes[half] = memory[at++];
    for (let half = 0; half < sets.length; half++) sets[half] = memory[at++];
    for (let index = 0; index < model.shifts.length; index++, at += 2) {
      const whole = Math.floor((memory[at + 1] * 2 ** 32 + (memory[at] >>> 0)) / 2 ** model.shifts[index]);
      numbers[index] = Math.min(Math.max(whole, -MAX_NUMBER), MAX_NUMBER);
    }
    this.mover = mover;
    this.isInCheck = memory[at] !== 0 || this.list(SETS.dangers).length > 0;
    planes.fill(0, own);
    const isFocused = (model.windows !== null || engine.isMidMove) && targetOf(last) !== NOWHERE;
    const focus = isFocused ? [this.bits[targetOf(last)]] : [];
    [focus, ...this.#floods(focus)].forEach((bits, plane) => {
      for (const bit of bits) planes[own + plane * halves + (bit >> 5)] |= 1 << bit;
    });
  }

  /**
   * The planes that follow the focus. The routes' lengths are written among the numbers.
   * @param {number[]} focus
   */
  #floods(focus) {
    const { model, mover, halves } = this;
    const [planes, size] = [/** @type {number[][]} */ ([]), 32 * halves + 1];
    let [set, number] = [SETS.routes, model.shifts.length];
    model.routes.forEach((routes, index) => {
      const [ends, ways, rest] = [[this.list(set), this.list(set + 1)], this.ways[index][mover], set + 2];
      const isOpen = (/** @type {number} */ step, /** @type {number} */ bit) =>
        hasBit(this.sets[mover], (rest + step) * halves, bit);
      const measures = routes[mover].is_connection
        ? connection(ends, ways[0], [this.list(rest), this.list(SETS.empty)], { size, far: model.span })
        : [race(ends, ways, isOpen, { size, far: 2 * model.span })];
      for (const measured of measures) {
        this.numbers[number++] = measured.length;
        planes.push(...measured.planes);
      }
      set = rest + (routes[mover].is_connection ? 1 : ways[0].length);
    });
    if (this.links.length > 0) {
      const [mine, theirs, empty] = [SETS.mine, SETS.theirs, SETS.empty].map((set) => this.list(set));
      planes.push(...chainPlanes([mine, theirs, empty], this.links), ...chainPlanes([theirs, mine, empty], this.links));
    }
    for (let plane = model.planes[1], near = focus; plane < model.planes[2]; plane++) {
      near = [...near, ...around(near, this.neighbours)];
      planes.push(near);
    }
    return planes;
  }
}
