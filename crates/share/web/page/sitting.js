// One game at the table, between people or against the computer.

import { html, textButton } from "../../../report/web/dom.js";
import { drawOutcome } from "../../../report/web/table/dice.js";
import { standing } from "../../../report/web/table/names.js";
import { Table } from "../../../report/web/table/table.js";
import { Line } from "../engine/line.js";
import { SEATS } from "../engine/planes.js";
import { Computer, LEVEL_NAMES } from "./computer.js";
import { newGame } from "./games.js";

const RESIGNATION = "resignation";
/** The computer waits so long to roll. */
const PAUSE_MS = 500;

/** @param {Seat} seat */
export const otherSeat = (seat) => SEATS[1 - SEATS.indexOf(seat)];

/** It sends `change` whenever its game does. */
export class Sitting extends EventTarget {
  status = html("p", { class: "status", role: "status" });
  turned = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #rolling;
  game = newGame(null);
  /** @type {(move: string) => string | null} Why a person's move is to be taken back, if it is. */
  objection = () => null;

  /**
   * @param {import("../engine/engine.js").Engine} engine
   * @param {Bundle} bundle
   * @param {TableLook} look
   */
  constructor(engine, bundle, look, start = bundle.start) {
    super();
    this.bundle = bundle;
    this.look = look;
    this.computer = new Computer(bundle);
    this.line = new Line(engine, bundle, start);
    const listener = { step: (/** @type {string} */ name) => this.#step(name), cancelMove: () => this.#cancelMove() };
    this.table = new Table(look, this.line.position(), listener, new AbortController().signal);
  }

  /**
   * Puts a game on the board, or else says which of its moves is not legal.
   * @param {KeptGame} game
   */
  open(game) {
    const replay = (/** @type {string[]} */ moves) => {
      this.line = new Line(this.line.engine, this.bundle, this.line.start);
      return moves.findIndex((move) => !this.line.playNamed(move));
    };
    const illegal = replay(game.moves);
    if (illegal < 0) {
      this.game = game;
      this.turned = game.computer?.seat === "first";
    } else replay(this.game.moves);
    this.show();
    return illegal < 0 ? null : `move ${illegal + 1}, “${game.moves[illegal].slice(0, 40)}”, is not legal`;
  }

  /** @param {string} name */
  #step(name) {
    const step = this.line.stepNamed(name);
    if (step !== undefined) this.line.play(step);
    const objection = this.line.begun ? null : this.objection(this.line.moves.at(-1) ?? "");
    if (objection) this.line.undo();
    this.show(objection);
  }

  #cancelMove() {
    this.line.undo();
    this.show();
  }

  get canTakeBack() {
    return this.game.ending === RESIGNATION || this.line.plies.some((move) => this.#isPersons(move));
  }

  /** @param {Move | undefined} move */
  #isPersons(move) {
    return move !== undefined && !move.chance && move.player !== this.game.computer?.seat;
  }

  /** Goes back to before a person's last move. */
  takeBack() {
    const { line, game } = this;
    if (line.begun) line.undo();
    if (game.ending === RESIGNATION) game.ending = null;
    else {
      while (line.plies.length > 0 && !this.#isPersons(line.plies.at(-1))) line.undo();
      line.undo();
      game.takebacks += 1;
    }
    this.show();
  }

  resign() {
    const { line, game } = this;
    if (line.begun) line.undo();
    game.result = game.computer?.seat ?? otherSeat(SEATS[line.engine.turn]);
    game.ending = RESIGNATION;
    this.show();
  }

  /** @param {string | null} remark to say in place of how the game stands */
  show(remark = null) {
    const [{ game, look, table }, position] = [this, this.line.position()];
    if (game.ending === RESIGNATION) Object.assign(position, { result: game.result, ending: game.ending });
    Object.assign(game, { moves: this.line.moves, result: position.result, ending: position.ending });
    const { computer, result, ending } = game;
    const isThinking = !result && computer?.seat === position.turn;
    const names = computer && { [computer.seat]: `${LEVEL_NAMES[computer.level]} computer`, [otherSeat(computer.seat)]: "You" };
    table.show(look, position, { isActive: !result && !isThinking, turned: this.turned, names: names ?? undefined });
    table.element.classList.toggle("thinking", isThinking);
    const reason = ending ? html("small", {}, ending.replaceAll("-", " ")) : "";
    this.status.replaceChildren(remark ?? standing(look, position), reason);
    this.status.classList.toggle("over", result !== null);
    this.computer.cancel();
    clearTimeout(this.#rolling);
    const { roll } = position;
    if (roll && isThinking) this.#rolling = setTimeout(() => this.#step(drawOutcome(roll)), PAUSE_MS);
    else if (computer && isThinking) this.#think(computer.level);
    else if (computer) this.computer.wake();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Level} level */
  async #think(level) {
    try {
      const steps = await this.computer.move({ start: this.line.start, steps: this.line.steps, level });
      steps?.forEach((step) => this.line.play(step));
      if (steps) this.show();
    } catch (error) {
      this.table.element.classList.remove("thinking");
      const retry = textButton("Try again", () => this.show(), "small");
      this.status.replaceChildren("The computer could not move.", html("small", {}, String(error)), retry);
    }
  }
}
