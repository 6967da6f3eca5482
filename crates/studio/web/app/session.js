// The game and the position that the address names. Every view reads them from here, and is told when they change.

import * as address from "./address.js";
import { Latest, Refusal, call, coalesced, pause } from "./api.js";
import { RulesFile } from "./file.js";
import { recall, remember } from "./memory.js";

const POLL_MS = 700;
/** A game that has just been opened waits this long for its figures, and is then drawn without them. */
const FIGURES_WAIT_MS = 1500;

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
  #checked = "";
  #located = "";
  #figures = new Latest(new AbortController().signal);

  /** @param {Routes["studio"]} studio */
  constructor(studio) {
    super();
    this.studio = studio;
    addEventListener("hashchange", () => this.cancelMove());
    addEventListener("beforeunload", (event) => this.file?.isKept === false && event.preventDefault());
    addEventListener("focus", () => {
      // A file that this one extends may have been edited meanwhile.
      this.#checked = "";
      this.refresh();
    });
    this.#watchFile();
  }

  /** Brings the rules and the position into line with the draft and the address. */
  refresh = coalesced(async () => {
    try {
      await this.#open(address.field("game") ?? this.studio.game);
      await this.#follow();
    } finally {
      this.dispatchEvent(new Event("change"));
    }
  });

  /** @param {string} name */
  async #open(name) {
    if (name === this.file?.name) return;
    this.dispatchEvent(new Event("leave"));
    const file = await RulesFile.open(this.studio.folder, name).catch((error) => {
      this.problem = error.message;
      return null;
    });
    [this.file, this.game, this.#checked] = [file, null, ""];
    this.#figures.cancel();
  }

  async #follow() {
    if (!this.file) return;
    const wanted = { game: this.file.name, text: this.file.text, set: address.options() };
    let { fields, rules } = this.game ?? {};
    if (JSON.stringify(wanted) !== this.#checked) {
      const answer = await call("rules", wanted);
      [this.faults, this.#checked] = [{ ...answer, text: wanted.text }, JSON.stringify(wanted)];
      const saved = { ...wanted, text: this.file.saved.text ?? "" };
      if (answer.rules) [fields, rules] = [wanted, answer.rules];
      else if (!rules) [fields, rules] = [saved, (await call("rules", saved)).rules ?? undefined];
    }
    if (!fields || !rules) return;
    if (rules !== this.game?.rules) await this.#dress(fields, rules);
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
    [this.game, this.#located] = [{ fields, rules, position }, located];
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

  /** @param {Rules} rules */
  #figuresKey({ setup, stones }) {
    return `figures:${this.studio.folder}:${this.file?.name}:${stones}:${setup.kinds.map((kind) => kind.letter + kind.name)}`;
  }

  /**
   * A game keeps its figures while its rules are edited, unless its pieces change.
   * @param {GameFields} fields
   * @param {Rules} rules
   */
  async #dress(fields, rules) {
    const key = this.#figuresKey(rules);
    const kept = recall(key);
    for (const kind of rules.setup.kinds) {
      kind.figure =
        kept?.[kind.letter] ?? this.game?.rules.setup.kinds.find((old) => old.letter === kind.letter)?.figure;
      if (rules.stones && !kept) delete kind.figure;
    }
    if (kept || rules.stones) return this.#figures.cancel();
    const evolved = new Promise((resolve) =>
      this.#figures.run(key, async (signal) => {
        if (this.game) await pause(POLL_MS, signal);
        const figures = await call("figures", fields, signal);
        for (const kind of rules.setup.kinds) kind.figure = figures[kind.letter];
        remember(key, figures);
        resolve(this.game && this.useFigures(figures));
      }),
    );
    if (!this.game) await Promise.race([evolved, pause(FIGURES_WAIT_MS)]);
  }

  /** @param {Record<string, Figure>} figures */
  useFigures(figures) {
    if (!this.game) return;
    remember(this.#figuresKey(this.game.rules), figures);
    for (const kind of this.game.rules.setup.kinds) kind.figure = figures[kind.letter];
    this.dispatchEvent(new Event("change"));
  }

  async #watchFile() {
    for (;;) {
      await pause(POLL_MS);
      const { file } = this;
      if (file && !file.isBundled && !document.hidden && (await file.poll().catch(() => false))) this.refresh();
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
    if (problem) throw new Refusal(problem);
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
