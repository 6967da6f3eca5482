// A position and the steps that led to it, on a game's compiled programs. It follows the engine's `Position`.

import { Past } from "./history.js";
import { unpacked } from "./packing.js";
import { MOVER, PLY, SEATS, TURN, ruleOf } from "./planes.js";
import { Setups } from "./setups.js";

const MAX_STEPS = 1 << 16;
const MAX_STEPS_IN_MOVE = 64;
const PAGE_WORDS = 1 << 13;

/** @param {Bundle} bundle */
export async function startEngine(bundle) {
  const { instance } = await WebAssembly.instantiate(await unpacked(bundle.code));
  return new Engine(bundle, instance.exports);
}

export class Engine {
  /** All of it, in halves of words. */
  memory = new Int32Array();
  /** The states before the present one. */
  #earlier = new Int32Array(1024);
  #top = 0;
  #lastPly = 0;
  #wasmMemory;
  #hasLongest;

  /**
   * @param {Bundle} bundle
   * @param {WebAssembly.Exports} exports
   */
  constructor({ layout, rules, start }, exports) {
    this.layout = layout;
    this.rules = rules;
    this.#hasLongest = rules.flat().some((rule) => rule.length > 0);
    this.hasDice = rules.flat().some((rule) => rule.weight > 0);
    this.setups = layout.shuffling && new Setups(this, layout.shuffling);
    this.programs = /** @type {Record<string, Program>} */ (exports);
    this.#wasmMemory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** Where the present state lies, in words. Spare ones follow it. */
    this.state = layout.tables;
    this.scratch = this.state + (this.#hasLongest ? 3 + MAX_STEPS_IN_MOVE : 2) * layout.state;
    this.past = new Past(this, this.scratch + layout.pool + MAX_STEPS + 1);
    this.#reserve(this.past.entry(2));
    this.load(start);
  }

  /** @param {number} words */
  #reserve(words) {
    if (2 * words <= this.memory.length) return;
    this.#wasmMemory.grow(Math.ceil(words / PAGE_WORDS));
    this.memory = new Int32Array(this.#wasmMemory.buffer);
  }

  /** @param {Program} program */
  call(program, a = 0, b = 0, state = this.state) {
    return program(8 * state, 8 * this.past.at, 8 * this.scratch, a, b);
  }

  /** @param {number[]} halves a state, which becomes the first */
  load(halves) {
    this.memory.set(halves, 2 * this.state);
    this.#top = 0;
    this.#lastPly = this.ply + this.layout.ply_limit;
    this.past.clear();
    this.#remember();
  }

  /**
   * A word of the state, as a number.
   * @param {number} index
   */
  word(index) {
    const at = 2 * (this.state + index);
    return this.memory[at + 1] * 2 ** 32 + (this.memory[at] >>> 0);
  }

  /** 0 for the first player, and 1 for the second. */
  get turn() {
    return this.memory[2 * (this.state + TURN)];
  }

  get ply() {
    return this.word(PLY);
  }

  get #stage() {
    return this.layout.stage === null ? 0 : this.memory[2 * (this.state + this.layout.stage)];
  }

  get isMidPly() {
    return this.#stage !== 0;
  }

  /** A roll is a move by itself. */
  get isMidMove() {
    return this.isMidPly && ((this.layout.opening_stages[this.turn] >>> this.#stage) & 1) === 0;
  }

  /** The setups, while one is still to be drawn. */
  get dueSetups() {
    return this.setups && this.setups.left > 0 ? this.setups : null;
  }

  /**
   * The chance of each of the steps that `next` gave, if they are the outcomes of a roll.
   * @param {number[]} steps
   */
  chances(steps) {
    const weights = steps.map((step) => (this.dueSetups ? 1 : this.rules[this.turn][ruleOf(step)].weight));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return total > 0 ? weights.map((weight) => weight / total) : null;
  }

  /** Whether this position stood before, in a game that keeps its history. */
  get isRepeated() {
    return this.layout.remembered !== null && !this.isMidPly && this.past.firstRepeated() > 0;
  }

  /** The first player's points less the second's, in a game that counts them. */
  get margin() {
    if (!this.layout.bonus) return null;
    const [bonus, swapped] = this.layout.bonus;
    const isSwapped = swapped !== null && this.word(this.layout.counters + swapped) !== 0;
    return this.call(this.programs.margin) + (isSwapped ? -bonus : bonus);
  }

  /** A hash of 52 bits. */
  get key() {
    let [low, high] = [0, 0];
    for (const word of this.layout.key) {
      for (let at = 2 * (this.state + word), end = at + 2; at < end; at++) {
        low = Math.imul(low ^ this.memory[at], 0x9e3779b1);
        low ^= low >>> 15;
        high = Math.imul(high + low, 0x85ebca6b) ^ (high >>> 13);
      }
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0);
  }

  /** The steps, without asking whether the game is over. */
  #list(state = this.state) {
    const steps = this.#offered(state);
    if (!this.#hasLongest) return steps;
    const runs = steps.map((step) => this.#run(state, step, { left: this.layout.followed }));
    const longest = Math.max(...runs);
    return steps.filter((_, index) => runs[index] === 0 || runs[index] === longest);
  }

  /**
   * The length of the longest run that one begins, of the rules that ask for the longest.
   * @param {number} state
   * @param {number} step
   * @param {{ left: number }} allowance
   * @returns {number}
   */
  #run(state, step, allowance) {
    const next = state + this.layout.state;
    const { length, bound } = this.rules[this.turn][ruleOf(step)];
    if (length === 0 || allowance.left === 0) return 0;
    allowance.left--;
    if (length === bound) return length;
    this.memory.copyWithin(2 * next, 2 * state, 2 * next);
    this.call(this.programs.play, step, 0, next);
    const goesOn = this.layout.stage !== null && this.memory[2 * (next + this.layout.stage)] !== 0;
    const later = goesOn ? this.#offered(next).sort((a, b) => a - b) : [];
    const longer = (/** @type {number} */ longest, /** @type {number} */ step) =>
      longest === bound ? longest : Math.max(longest, length + this.#run(next, step, allowance));
    return later.reduce(longer, length);
  }

  /** @param {number} state */
  #offered(state) {
    const count = this.call(this.programs.steps, MAX_STEPS, 0, state);
    if (count > MAX_STEPS) throw new Error(`This position has more than ${MAX_STEPS} moves.`);
    const [steps, first] = [/** @type {number[]} */ ([]), 2 * (this.scratch + this.layout.pool)];
    for (let index = 0; index < count; index++) steps.push(this.memory[first + 2 * index]);
    return steps;
  }

  /** @param {number} isStuck */
  #judge(isStuck) {
    if (this.layout.tracked.length > 0) {
      const counts = this.layout.tracked.flatMap((_, index) => [this.past.throughout(index), 0]);
      this.memory.set(counts, 2 * this.scratch);
    }
    return this.call(this.programs.judge, isStuck);
  }

  /**
   * The legal steps or the outcomes of a roll, or how the game has ended.
   * @returns {number[] | Outcome}
   */
  next() {
    if (this.dueSetups) return this.dueSetups.steps();
    if (this.isMidPly) return this.#list();
    const [{ layout }, mover] = [this, this.word(MOVER)];
    let ending = this.#judge(0);
    if (ending < 0 || ending >= layout.before_stuck[mover]) {
      const steps = this.#list();
      if (steps.length === 0) ending = this.#judge(1);
      if (ending < 0 && steps.length > 0 && this.ply < this.#lastPly) return steps;
      if (ending < 0) return { result: "draw", ending: steps.length > 0 ? layout.stopped : layout.no_moves, isScored: false };
    }
    const { name, verdict } = layout.endings[mover][ending];
    if (verdict !== "score") return { result: verdict, ending: name, isScored: false };
    const margin = this.margin ?? 0;
    return { result: margin === 0 ? "draw" : SEATS[Number(margin < 0)], ending: name, isScored: true };
  }

  /** @param {number} step one that `next` gave here */
  play(step) {
    const [{ memory }, first, length] = [this, 2 * this.state, 2 * this.layout.state];
    if (this.#top + length > this.#earlier.length) {
      const earlier = this.#earlier;
      this.#earlier = new Int32Array(2 * (this.#top + length));
      this.#earlier.set(earlier);
    }
    for (let half = 0; half < length; half++) this.#earlier[this.#top++] = memory[first + half];
    if (this.dueSetups) this.dueSetups.play(step);
    else this.call(this.programs.play, step);
    if (this.isMidPly) {
      if (this.call(this.programs.steps) > 0) return;
      this.call(this.programs.finish);
    }
    this.#remember();
  }

  undo() {
    if (this.layout.remembered !== null && !this.isMidPly) this.past.pop();
    for (let half = 2 * this.layout.state; half-- > 0; ) this.memory[2 * this.state + half] = this.#earlier[--this.#top];
  }

  #remember() {
    if (this.layout.remembered === null) return;
    this.#reserve(this.past.entry(this.past.length + 2));
    this.call(this.programs.remember, Number(this.#hasIdleMarks()));
  }

  /** A fleeting mark, such as a square for en passant, tells positions apart only if it changes the steps. */
  #hasIdleMarks() {
    const [{ fleeting }, spare] = [this.layout, this.state + this.layout.state];
    if (this.dueSetups || fleeting.every((word) => this.word(word) === 0)) return false;
    this.memory.copyWithin(2 * spare, 2 * this.state, 2 * spare);
    for (const word of fleeting) this.memory.fill(0, 2 * (spare + word), 2 * (spare + word + 1));
    return this.#list().sort().join() === this.#list(spare).sort().join();
  }

  /**
   * The program that works out some sets and numbers, and leaves them in the scratch memory.
   * @param {number} index
   */
  query(index) {
    return this.programs[`query${index}`];
  }
}
