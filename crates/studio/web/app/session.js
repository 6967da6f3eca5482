// The game and the position that the address names. Every view reads them from here, and is told when they change.

import * as address from "./address.js";
import { Refusal, call, coalesced, connection, pause, throwRetriable } from "./api.js";
import { Figures } from "./figures.js";
import { RulesFile } from "./file.js";

const POLL_MS = 700;

/**
 * The last rules that were sound, and where play under them stands.
 * @typedef {{ fields: GameFields, rules: Rules, position: Position }} Game
 */

export class Session extends EventTarget {
  /** @type {RulesFile | null} */
  file = null;
  /** @type {Game | null} */
  game = null;
  /** @type {{ errors: Fault[], warnings: Fault[], text: string }} */
  faults = { errors: [], warnings: [], text: "" };
  /** Why the address names no game. */
  problem = "";
  /** @type {string[]} The steps so far of a move that has several. */
  #steps = [];
  /** The rules that were last checked, and how many checks had been asked for by then. */
  #checked = "";
  #rechecks = 0;
  #located = "";
  #hasFailed = false;
  /** The last game that it tried to open. */
  #opened = "";

  /** @param {Routes["studio"]} studio */
  constructor(studio) {
    super();
    this.studio = studio;
    this.figures = new Figures(studio.folder, () => this.refresh());
    addEventListener("hashchange", () => {
      this.dispatchEvent(new Event("navigate"));
      this.cancelMove();
    });
    addEventListener("beforeunload", (event) => this.file?.draft.isSafe === false && event.preventDefault());
    addEventListener("focus", () => {
      this.#pollFile();
      this.recheck();
    });
    connection.addEventListener("change", () => connection.isLost || this.recheck());
    this.#watchFile();
  }

  /** Brings the rules and the position into line with the draft and the address. */
  refresh = coalesced(async () => {
    try {
      await this.#open((this.#opened = this.#wanted));
      await this.#follow();
      this.#hasFailed = false;
    } catch (error) {
      // The board then offers its moves again.
      [this.#steps, this.#hasFailed] = [[], true];
      throwRetriable(error);
    } finally {
      this.#tell();
    }
  });

  get #wanted() {
    return address.field("game") ?? this.studio.game;
  }

  /** If the address has gone on to another game, its view must not first be made for this one. */
  #tell() {
    if (this.#opened === this.#wanted) this.dispatchEvent(new Event("change"));
  }

  /** For when a file that this one extends, or the chosen pieces, may have changed. */
  recheck() {
    this.#rechecks += 1;
    this.refresh();
  }

  /** Whether `faults` are of an earlier text, and no check of this one is about to end. */
  get isUnchecked() {
    return (connection.isLost || this.#hasFailed) && this.faults.text !== this.file?.text;
  }

  /** @param {string} name */
  async #open(name) {
    if (name === this.file?.name) return;
    this.dispatchEvent(new Event("leave"));
    const file = await RulesFile.open(this.studio.folder, name).catch((error) => {
      this.problem = error.message;
      return null;
    });
    [this.file, this.game, this.#checked] = [file, null, ""];
    this.faults = { errors: [], warnings: [], text: "" };
  }

  async #follow() {
    if (!this.file) return;
    const wanted = { game: this.file.name, text: this.file.text, set: address.options() };
    let { fields, rules } = this.game ?? {};
    const checked = JSON.stringify([wanted, this.#rechecks]);
    if (checked !== this.#checked) {
      const answer = await call("rules", wanted);
      this.faults = { ...answer, text: wanted.text };
      const saved = { ...wanted, text: this.file.saved.text ?? "" };
      if (answer.rules) [fields, rules] = [wanted, answer.rules];
      else if (!rules) [fields, rules] = [saved, (await call("rules", saved)).rules ?? undefined];
    }
    if (!fields || !rules) return void (this.#checked = checked);
    if (rules !== this.game?.rules) await this.figures.dress(fields, rules, this.game?.rules);
    const ply = parseInt(address.field("ply") ?? "", 10);
    const line = {
      start: address.field("start"),
      moves: address.list("moves"),
      ply: ply >= 0 ? ply : null,
      steps: this.#steps,
    };
    const located = JSON.stringify([rules.fingerprint, line]);
    if (rules.fingerprint !== this.game?.rules.fingerprint) line.steps = this.#steps = [];
    const position =
      this.game && located === this.#located ? this.game.position : await call("position", { ...fields, ...line });
    [this.game, this.#located, this.#checked] = [{ fields, rules, position }, located, checked];
    if (line.steps.length > 0 && !position.begun) this.#extend(line.moves, position);
  }

  /**
   * Puts a move that has just been finished in the address. If it was the line's next anyway, the rest is kept.
   * @param {string[]} before
   * @param {Position} position
   */
  #extend(before, { plies, ply }) {
    const isNext = before[ply - 1] === plies[ply - 1].move && ply < before.length;
    address.go(address.link(isNext ? { ply } : { moves: plies.map(({ move }) => move).join(" "), ply: null }));
  }

  #pollFile = coalesced(async () => {
    if (!(await this.file?.poll().catch(() => false))) return;
    // The editor must have the new text before the next key.
    this.#tell();
    this.refresh();
  });

  async #watchFile() {
    for (;;) {
      await pause(POLL_MS);
      if (!document.hidden) this.#pollFile();
    }
  }

  /** The fields of a request about the position that is shown. */
  get line() {
    const { plies = [], ply = 0, start = "" } = this.game?.position ?? {};
    const moves = plies.slice(0, ply).map(({ move }) => move);
    return { ...this.game?.fields, start: address.field("start") ? start : null, moves };
  }

  /** @param {string} name one of the position's steps */
  step(name) {
    this.#steps = [...this.#steps, name];
    this.refresh();
  }

  /** @param {string} move one that was tried on the board, as far as it went */
  explain(move) {
    return this.#whyNot(move).catch(() => null);
  }

  /** @param {string} move */
  async #whyNot(move) {
    const { legal, reason } = await call("legality", { ...this.line, move });
    return legal ? null : `\`${move}\` is not legal. ${reason}`;
  }

  cancelMove() {
    this.#steps = [];
    this.refresh();
  }

  /**
   * Plays a whole move in the position that is shown, in place of any that followed.
   * @param {string} move
   * @param {{ replace?: boolean }} [how]
   */
  play(move, how) {
    const { start, moves } = this.line;
    address.go(address.link({ start, moves: [...moves, move].join(" "), ply: null }), how);
  }

  /** @param {string} text a move as someone typed it */
  async playTyped(text) {
    const { line } = this;
    const bare = (/** @type {string} */ label) => label.replace(/[+#]$/, "");
    const step = this.game?.position.steps.find(({ name, label }) => name === text || bare(label) === bare(text));
    if (step) return this.step(step.name);
    const { problem, plies } = await call("position", { ...line, moves: [...line.moves, text] });
    if (problem) throw new Refusal((await this.#whyNot(text)) ?? problem);
    this.play(plies[plies.length - 1].move);
  }

  /** @param {number} ply */
  seek(ply) {
    const isEnd = ply >= (this.game?.position.plies.length ?? 0);
    address.go(address.link({ ply: isEnd ? null : Math.max(0, ply) }), { replace: true });
  }

  /** @param {number} plies how many of the line's moves to keep */
  cut(plies) {
    address.go(address.link({ moves: this.line.moves.slice(0, Math.max(0, plies)).join(" ") || null, ply: null }));
  }
}
