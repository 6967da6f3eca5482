// The way from a tab's edits to the game's draft in the folder. Until they arrive, the browser keeps them.

import { Silence, call, coalesced, pause } from "./api.js";
import { recall, remember } from "./memory.js";
import { toast } from "./ui.js";

/** Fast typing is written no more often than this. */
const WRITE_MS = 150;
const RETRY_MS = 500;

/** @typedef {{ text: string | null, saved: Stored | null }} Edits with no text, there are none */

export class Draft extends EventTarget {
  /** @type {Edits | null} What the folder does not have yet. */
  unsent = null;
  /** Why it does not, if it refused. */
  problem = "";
  /** Counts changes, so that an answer from before one is not taken for another tab's. */
  changes = 0;
  /** @type {string[]} The revisions that this tab's text has grown from. */
  #seen = [];
  /** @type {Edits | null} Those that the last of the revisions stands for. */
  #named = null;

  /**
   * @param {string} folder
   * @param {string} game
   */
  constructor(folder, game) {
    super();
    this.game = game;
    this.key = `draft:${folder}:${game}`;
    /** @type {(Edits & { seen?: string[] }) | null} */
    const left = recall(this.key);
    if (left) [this.unsent, this.#seen] = [{ text: left.text, saved: left.saved }, left.seen ?? []];
  }

  /** Whether closing the tab would lose nothing. */
  get isSafe() {
    return !this.unsent || recall(this.key)?.text === this.unsent.text;
  }

  /**
   * Says whether the folder's draft is another tab's, which this one then goes on from.
   * @param {string} revision
   */
  follow(revision) {
    if (this.unsent || this.#seen.includes(revision)) return false;
    this.#seen = [revision];
    return true;
  }

  /** @param {Edits} edits */
  write(edits) {
    [this.unsent, this.changes] = [edits, this.changes + 1];
    remember(this.key, { ...edits, seen: this.#seen });
    this.send();
  }

  send = coalesced(async () => {
    const { unsent } = this;
    if (!unsent) return;
    // If the answer is lost, the next write must still know this one for its own.
    if (unsent !== this.#named) [this.#seen, this.#named] = [[...this.#seen, crypto.randomUUID()], unsent];
    const revision = this.#seen[this.#seen.length - 1];
    remember(this.key, { ...unsent, seen: this.#seen });
    try {
      const { copy } = await call("draft/save", { game: this.game, revision, seen: this.#seen, ...unsent });
      if (copy) toast(`Another tab had other edits. They are in \`${copy}\`.`);
      [this.#seen, this.problem] = [[revision], ""];
      if (this.unsent === unsent) this.unsent = null;
      if (!this.unsent && recall(this.key)?.text === unsent.text) remember(this.key, null);
    } catch (error) {
      if (error instanceof Silence) setTimeout(this.send, RETRY_MS);
      else this.problem = /** @type {Error} */ (error).message;
    }
    this.changes += 1;
    this.dispatchEvent(new Event("change"));
    await pause(WRITE_MS);
  });

  /** Ends whatever draft there is, and gives the name of the file that its text was put in. */
  async setAside() {
    const { game, unsent } = this;
    if (unsent) await call("draft/save", { game, revision: crypto.randomUUID(), seen: this.#seen, ...unsent });
    remember(this.key, (this.unsent = null));
    return (await call("draft/save", { game, revision: crypto.randomUUID(), text: null, keep: "mine" })).copy;
  }
}
