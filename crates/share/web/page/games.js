// A playtester's games, kept by the browser, and written as a file of records.

import { SEATS } from "../engine/planes.js";
import { LEVEL_NAMES } from "./computer.js";

/** @param {KeptGame["computer"]} computer */
export function newGame(computer, id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)) {
  const began = new Date().toISOString();
  /** @type {KeptGame} */
  const game = { id, began, moves: [], computer, result: null, ending: null, takebacks: 0, comment: "" };
  return game;
}

export class Games {
  /** @type {Map<string, string>} What was written, for a browser that lets the page keep nothing. */
  #written = new Map();

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.bundle = bundle;
    const start = bundle.start.reduce((hash, half) => Math.imul(hash ^ half, 0x01000193) + (half >>> 16), 1) >>> 0;
    /** What tells these rules and this start from any others. */
    this.identity = JSON.parse(bundle.header).rules.slice(0, 8) + start.toString(36);
  }

  /** Each entry has a key of its own, so that two tabs cannot erase each other's. */
  get #prefix() {
    return `boardwright/${this.identity}/`;
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #write(key, value) {
    try {
      localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#written.delete(this.#prefix + key);
    } catch {
      this.#written.set(this.#prefix + key, JSON.stringify(value));
    }
  }

  /** @param {string} start of their keys */
  #read(start) {
    let stored = /** @type {[string, string][]} */ ([]);
    try {
      stored = Object.entries(localStorage);
    } catch {
      // A sandboxed frame has none.
    }
    const entries = [...new Map([...stored, ...this.#written])];
    return entries.filter(([key]) => key.startsWith(this.#prefix + start)).map(([, text]) => JSON.parse(text));
  }

  /** @returns {KeptGame[]} oldest first */
  get all() {
    return this.#read("game/").sort((a, b) => a.began.localeCompare(b.began));
  }

  /** Those in which a person has moved or said something. */
  get played() {
    return this.all.filter(({ moves, computer, comment }) => comment || moves.length > Number(computer?.seat === "first"));
  }

  /** The game that was last on the board. */
  get latest() {
    const [id] = this.#read("latest");
    return this.all.find((game) => game.id === id);
  }

  /** @param {KeptGame} game */
  keep(game) {
    this.#write(`game/${game.id}`, game);
    this.#write("latest", game.id);
  }

  /** @returns {string} the playtester's */
  get name() {
    return this.#read("name")[0] ?? "";
  }

  set name(name) {
    this.#write("name", name);
  }

  /** The text of a file of JSON lines. */
  records() {
    const records = this.played.map(({ id, began, moves, computer, result, ending, takebacks, comment }) => {
      const [first, second] = SEATS.map((seat) =>
        seat === computer?.seat ? `Computer (${LEVEL_NAMES[computer.level]})` : this.name || "Playtester",
      );
      const tags = {
        Date: began.slice(0, 10).replaceAll("-", "."),
        GameId: id,
        Computer: computer?.seat,
        Level: computer?.level,
        Takebacks: takebacks > 0 ? String(takebacks) : undefined,
        Comment: comment.trim() || undefined,
      };
      const start = this.bundle.start_text ?? undefined;
      return JSON.stringify({ first, second, start, moves: moves.join(" "), result, ending: ending ?? undefined, tags });
    });
    return [this.bundle.header, ...records, ""].join("\n");
  }
}
