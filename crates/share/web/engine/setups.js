// Random setups, which come before the compiled programs have anything to say. It follows the engine's `shuffled.rs`.

import { bitsByCode, hasBit } from "./planes.js";

/** A setup's step has its number where another has its rule. */
const RULE = 2 ** 20;

export class Setups {
  /**
   * @param {import("./engine.js").Engine} engine
   * @param {WebShuffling} shuffling
   */
  constructor(engine, shuffling) {
    this.engine = engine;
    this.shuffling = shuffling;
    this.bits = bitsByCode(engine.layout);
  }

  get left() {
    return this.engine.word(this.shuffling.left);
  }

  /** Those of the next shuffle. */
  steps() {
    const { setups, runs, first_step } = this.shuffling;
    return setups.flatMap(([shuffle], index) => (shuffle === runs.length - this.left ? [first_step + index * RULE] : []));
  }

  /** @param {number} step */
  #setup(step) {
    return this.shuffling.setups[(step - this.shuffling.first_step) / RULE];
  }

  /** @param {number} step */
  nameOf(step) {
    return this.#setup(step)[1];
  }

  /** @param {number} step */
  play(step) {
    const [{ memory, state, layout }, { shuffling, bits }] = [this.engine, this];
    const [[shuffle, , order, marks], old] = [this.#setup(step), memory.slice(2 * state, 2 * (state + layout.state))];
    const write = (/** @type {number} */ plane, /** @type {number} */ bit, /** @type {number} */ value) => {
      const at = 2 * (state + plane) + (bit >> 5);
      memory[at] = (memory[at] & ~(1 << bit)) | (value << bit);
    };
    for (const run of shuffling.runs[shuffle]) {
      for (const plane of shuffling.planes) {
        run.forEach((code, place) => write(plane, bits[code], hasBit(old, 2 * plane, bits[run[order[place]]])));
      }
    }
    marks.forEach((codes, mark) => {
      memory.fill(0, 2 * (state + shuffling.marks[mark]), 2 * (state + shuffling.marks[mark] + layout.plane));
      for (const code of codes) write(shuffling.marks[mark], bits[code], 1);
    });
    memory[2 * (state + shuffling.left)] -= 1;
  }
}
