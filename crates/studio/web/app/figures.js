// The figures that a game's pieces are drawn with: the set that was chosen for it, or else its usual one.

import { Latest, call, pause } from "./api.js";
import { recall, remember } from "./memory.js";

/** Pieces that last no longer than this were only being typed through. */
const SETTLE_MS = 700;
/** A game waits this long for its figures, and is then drawn without them. */
const WAIT_MS = 1500;

/** @typedef {Record<string, Figure | undefined>} FigureSet */

export class Figures {
  #fetching = new Latest(new AbortController().signal);
  /** @type {Rules | null} Those that were dressed last. */
  #rules = null;
  /** @type {{ key: string, figures: FigureSet } | null} */
  #chosen = null;

  /**
   * @param {string} folder
   * @param {() => void} onArrival
   */
  constructor(folder, onArrival) {
    this.folder = folder;
    this.onArrival = onArrival;
  }

  /** @param {FigureSet} figures */
  #wear(figures) {
    for (const kind of this.#rules?.setup.kinds ?? []) kind.figure = figures[kind.letter];
  }

  /**
   * A game keeps its figures while its rules are edited, unless its pieces change.
   * @param {GameFields} fields
   * @param {Rules} rules
   * @param {Rules | undefined} before the same game's, before an edit
   */
  async dress(fields, rules, before) {
    const { look, stones, setup } = rules;
    const kinds = setup.kinds.map((kind) => kind.letter + kind.name);
    const key = `figures:${this.folder}:${fields.game}:${stones}:${kinds}${look ? `:${look}` : ""}`;
    const known = look ? this.#chosen?.key === key && this.#chosen.figures : stones ? {} : recall(key);
    const isEdit = before?.look === look;
    this.#rules = rules;
    this.#wear(known || Object.fromEntries((isEdit ? before.setup.kinds : []).map((old) => [old.letter, old.figure])));
    if (known) return this.#fetching.cancel();
    const arrival = new Promise((resolve) =>
      this.#fetching.run(key, async (signal) => {
        if (isEdit) await pause(SETTLE_MS, signal);
        const figures = await call("figures", fields, signal).finally(() => setTimeout(resolve));
        // The usual set takes a second to evolve.
        if (look) this.#chosen = { key, figures };
        else remember(key, figures);
        this.#wear(figures);
        this.onArrival();
      }),
    );
    if (!isEdit) await Promise.race([arrival, pause(WAIT_MS)]);
  }
}
