// The positions that a game has passed through: the chained hash table of the engine's `history.rs`.

import { MOVER, bitsOf } from "./planes.js";

const SLOT_BITS = 11;
/** In words: the heads of the chains, the entries, and the state within an entry, after its stamp and its link. */
const [HEADS, ENTRIES, STATE] = [1, 1 + (1 << SLOT_BITS), 2];

export class Past {
  /**
   * @param {import("./engine.js").Engine} engine
   * @param {number} at where it lies in memory, in words
   */
  constructor(engine, at) {
    this.engine = engine;
    this.at = at;
    this.entryWords = STATE + (engine.layout.remembered ?? 0);
  }

  get length() {
    return this.engine.memory[2 * this.at];
  }

  /**
   * The word where an entry begins. They are numbered from 1.
   * @param {number} number
   */
  entry(number) {
    return this.at + ENTRIES + number * this.entryWords;
  }

  clear() {
    this.engine.memory.fill(0, 2 * this.at, 2 * this.entry(0));
  }

  pop() {
    const [{ memory }, newest] = [this.engine, 2 * this.entry(this.length)];
    memory[2 * (this.at + HEADS + (memory[newest + 1] >>> (32 - SLOT_BITS)))] = memory[newest + 2];
    memory[2 * this.at] -= 1;
  }

  /** The first entry that the newest repeats, or 0. */
  firstRepeated() {
    const [{ memory }, newest] = [this.engine, 2 * this.entry(this.length)];
    let first = 0;
    for (let older = memory[newest + 2]; older !== 0; older = memory[2 * this.entry(older) + 2]) {
      const at = 2 * this.entry(older);
      if (memory[at] === memory[newest] && memory[at + 1] === memory[newest + 1]) first = older;
    }
    return first;
  }

  /**
   * How many pieces were in a tracked set after each of its player's moves since this position first stood. Each is
   * followed back through the moves that it made.
   * @param {number} index
   */
  throughout(index) {
    const [{ engine }, first] = [this, this.firstRepeated()];
    const { layout, memory } = engine;
    const plane = (/** @type {number} */ word) => bitsOf(memory, 2 * word, 2 * layout.plane);
    const nowhere = 64 * layout.plane;
    /** @type {number[] | null} */
    let pieces = null;
    for (let number = this.length; first > 0 && number >= Math.max(first, 2) && pieces?.length !== 0; number--) {
      const [before, after] = [this.entry(number - 1) + STATE, this.entry(number) + STATE];
      const mover = memory[2 * (after + MOVER)];
      const [was, is] = [before, after].map((state) => plane(state + layout.colours[mover]));
      const changes = [was.filter((bit) => !is.includes(bit)), is.filter((bit) => !was.includes(bit))];
      const [origin, target] = changes.map((bits) => (bits.length === 1 ? bits[0] : nowhere));
      if (mover === layout.tracked[index]) {
        engine.programs[`tracked${index}`](8 * after, 0, 8 * engine.scratch, origin, target);
        const inSet = plane(engine.scratch);
        pieces ??= [...new Set(layout.pieces.flatMap(([, planes]) => planes.flatMap((own) => plane(after + own))))];
        pieces = pieces.filter((bit) => inSet.includes(bit));
      }
      if (pieces && origin !== nowhere) pieces = [...new Set(pieces.map((bit) => (bit === target ? origin : bit)))];
    }
    return pieces?.length ?? 0;
  }
}
