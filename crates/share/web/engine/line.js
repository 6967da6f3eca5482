// A game under way, with its moves by name, and its position as a table needs it.

import { NOWHERE, SEATS, bitsOf, hasBit, originOf, ruleOf, squareName, stepTable, targetOf } from "./planes.js";

/** A square's sides, and the steps across the two that a neighbour names instead. */
const SIDES = "nesw";
/** @type {Record<string, number[]>} */
const NAMED_BY_NEIGHBOUR = { s: [0, -1], w: [-1, 0] };

export class Line {
  /** @type {number[]} */
  steps = [];
  /** @type {Move[]} */
  plies = [];
  /** @type {Move | null} The steps so far of a move of several. */
  begun = null;

  /**
   * @param {import("./engine.js").Engine} engine
   * @param {Bundle} bundle
   * @param {number[]} start
   */
  constructor(engine, bundle, start) {
    this.engine = engine;
    this.holdings = bundle.holdings;
    this.spots = bundle.spots;
    this.start = start;
    engine.load(start);
  }

  get moves() {
    return this.plies.map(({ move }) => move);
  }

  #legal() {
    const next = this.engine.next();
    return Array.isArray(next) ? next : [];
  }

  /** @param {number} step */
  #rule(step) {
    return this.engine.rules[this.engine.turn][ruleOf(step)];
  }

  /** @param {number} step */
  nameOf(step) {
    if (this.engine.dueSetups) return this.engine.dueSetups.nameOf(step);
    const [origin, target] = [originOf(step), targetOf(step)].map(squareName);
    return this.#rule(step).name.replace("{origin}", origin).replace("{target}", target);
  }

  /** @param {number} step */
  #mark(step) {
    const { goes, side } = this.#rule(step);
    const codes = goes ? [originOf(step), targetOf(step)] : [targetOf(step)];
    return codes.filter((code) => code !== NOWHERE).map((code) => squareName(code) + (side ?? ""));
  }

  /** @param {string} name */
  stepNamed(name) {
    return this.#legal().find((step) => this.nameOf(step) === name);
  }

  /** @param {number} step */
  play(step) {
    const name = (this.begun?.move ?? "") + this.nameOf(step);
    const chance = this.engine.dueSetups ? "setup" : this.engine.chances([step]) && "dice";
    const marks = [...(this.begun?.marks ?? []), chance ? [] : this.#mark(step)];
    /** @type {Move} */
    const move = { move: name, label: name, player: SEATS[this.engine.turn], marks, chance };
    this.engine.play(step);
    this.steps.push(step);
    this.begun = this.engine.isMidMove ? move : null;
    if (!this.begun) this.plies.push(move);
  }

  /**
   * Plays a whole move, if it is legal.
   * @param {string} name
   */
  playNamed(name) {
    const steps = this.#spell(name);
    steps?.forEach((step) => this.play(step));
    return steps !== null;
  }

  /**
   * @param {string} rest
   * @returns {number[] | null}
   */
  #spell(rest) {
    for (const step of this.#legal()) {
      const name = this.nameOf(step);
      if (!rest.startsWith(name)) continue;
      this.engine.play(step);
      const later = this.engine.isMidMove ? this.#spell(rest.slice(name.length)) : rest === name ? [] : null;
      this.engine.undo();
      if (later) return [step, ...later];
    }
    return null;
  }

  /** Takes back the last move, or as much of one as has been played. */
  undo() {
    const move = this.begun ?? this.plies.pop();
    this.steps.splice(this.steps.length - (move?.marks.length ?? 0)).forEach(() => this.engine.undo());
    this.begun = null;
  }

  /** @param {number} word where a plane lies in memory */
  #bits(word) {
    return bitsOf(this.engine.memory, 2 * word, 2 * this.engine.layout.plane);
  }

  /** @param {number} bit */
  #square(bit) {
    return squareName(this.engine.layout.squares[bit] ?? NOWHERE);
  }

  #contents() {
    const { layout, memory, state } = this.engine;
    /** @type {Contents} */
    const contents = {};
    for (const [letter, planes] of layout.pieces.filter(([, planes]) => planes.length > 0)) {
      const isHere = (/** @type {number} */ bit) => planes.every((plane) => hasBit(memory, 2 * (state + plane), bit));
      for (const bit of this.#bits(state + planes[0]).filter(isHere)) contents[this.#square(bit)] = letter;
    }
    layout.numbers.forEach((digits, index) => {
      digits.forEach((plane, digit) => {
        for (const place of this.#bits(state + plane).map((bit) => `${this.#square(bit)}#${index}`)) {
          contents[place] = String(Number(contents[place] ?? 0) + 2 ** digit);
        }
      });
    });
    for (const [letter, plane] of layout.buried.flat()) {
      for (const square of this.#bits(state + plane).map((bit) => this.#square(bit))) {
        contents[`${square}=`] = (contents[`${square}=`] ?? contents[square]) + letter;
      }
    }
    layout.walls?.forEach((plane, side) => {
      const across = NAMED_BY_NEIGHBOUR[SIDES[side]];
      const neighbours = across && stepTable(layout, across);
      const own = this.#bits(state + plane).filter((bit) => !neighbours || neighbours[bit] < 0);
      for (const bit of own) contents[this.#square(bit) + SIDES[side]] = "|";
    });
    return contents;
  }

  /**
   * @param {number} step
   * @param {Contents} before
   * @returns {Step}
   */
  #offer(step, before) {
    const [{ engine }, { title, piece, builds_more, moves_more }] = [this, this.#rule(step)];
    const [name, mark] = [this.nameOf(step), this.#mark(step)];
    if (!builds_more && !moves_more) return { name, label: name, title, mark, piece, walls: null, partner: null };
    const own = this.#bits(engine.state + engine.layout.colours[engine.turn]).map((bit) => this.#square(bit));
    engine.play(step);
    const after = this.#contents();
    engine.undo();
    const walls = builds_more ? Object.keys(after).filter((place) => after[place] === "|" && !before[place]) : null;
    const left = own.filter((square) => moves_more && square !== mark[0] && !after[square]);
    return { name, label: name, title, mark, piece, walls, partner: left.length === 1 ? left[0] : null };
  }

  /** @returns {TablePosition} */
  position() {
    const [{ engine }, contents] = [this, this.#contents()];
    engine.call(engine.query(engine.turn));
    const check = this.#bits(engine.scratch).map((bit) => this.#square(bit));
    this.spots.forEach((colour, index) => {
      const bits = this.#bits(engine.scratch + (index + 1) * engine.layout.plane);
      for (const bit of bits) contents[`${this.#square(bit)}*`] ??= colour;
    });
    const next = engine.next();
    const [steps, outcome] = Array.isArray(next) ? [next, null] : [[], next];
    const [chances, is_setup] = [engine.chances(steps.sort((a, b) => a - b)), engine.dueSetups !== null];
    const outcomes = chances?.map((chance, index) => /** @type {[string, number]} */ ([this.nameOf(steps[index]), chance]));
    return {
      roll: outcomes ? { outcomes, is_setup, is_automatic: is_setup || engine.isMidPly } : null,
      plies: [...this.plies],
      ply: this.plies.length,
      begun: this.begun,
      turn: SEATS[engine.turn],
      contents,
      check,
      counters: this.holdings.map((held) => ({ ...held, count: engine.word(engine.layout.counters + held.index) })),
      margin: engine.margin,
      result: outcome?.result ?? null,
      ending: outcome?.ending ?? null,
      steps: (outcomes ? [] : steps).map((step) => this.#offer(step, contents)),
    };
  }
}
