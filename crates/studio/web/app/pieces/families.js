// A game's families, and the look that it is played and studied with.

import * as address from "../address.js";
import { call } from "../api.js";
import { html } from "../shared.js";
import { token } from "../../../../report/web/table/drawing.js";
import { card, command } from "../ui.js";

/** So many of a family's pieces stand for it. */
const SHOWN = 3;

/**
 * The game as it looks with some figures.
 * @param {Rules} rules
 * @param {Record<string, Figure>} figures
 * @returns {Look}
 */
export const dressed = (rules, figures) => ({
  ...rules,
  setup: { ...rules.setup, kinds: rules.setup.kinds.map((kind) => ({ ...kind, figure: figures[kind.letter] })) },
});

export class Families {
  /** @type {Routes["pieces"]} */
  listing = { families: [], chosen: null };
  #strip = html("div", { class: "row families" });
  #inUse = html("p", { class: "note", role: "status" });
  #discs = command("Plain discs", () => this.#choose("discs"), { kind: "small" });
  #usual = command("The usual figures", () => this.#choose("usual"), { kind: "small" });

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.look = html("div", { class: "row centred in-use" }, this.#inUse, this.#discs, this.#usual);
    this.element = card("Your families", [], html("div", { class: "stack" }, this.#strip));
    this.element.hidden = this.#discs.hidden = this.#usual.hidden = true;
  }

  /** @param {AbortSignal} signal */
  async load(signal) {
    this.listing = await call("pieces", { game: this.session.game?.fields.game }, signal);
  }

  /** A seed that no family has. @param {number} current */
  unusedSeed(current) {
    return Math.max(current, ...this.listing.families.map(({ seed }) => seed)) + 1;
  }

  /** @param {"discs" | "usual"} look */
  async #choose(look) {
    await call("pieces/choose", { ...this.session.game?.fields, look });
    this.session.recheck();
  }

  /**
   * @param {Rules} rules
   * @param {number} current the seed of the family that is open
   */
  show(rules, current) {
    const { families, chosen } = this.listing;
    const links = families
      .toSorted((a, b) => a.seed - b.seed)
      .map(({ seed, figures }) => {
        const look = { ...dressed(rules, figures ?? {}), stones: false };
        const letters = look.setup.kinds.filter(({ figure }) => figure).map(({ letter }) => letter);
        const pieces = html("span", {}, ...letters.slice(-SHOWN).map((letter) => token(look, letter)));
        const link = html("a", { href: address.link({ seed }) }, pieces, html("small", {}, `Family ${seed}`));
        link.ariaCurrent = seed === current ? "true" : null;
        return link;
      });
    this.#strip.replaceChildren(...links);
    this.element.hidden = links.length === 0;
    const hasDiscs = chosen?.look === "discs" || (chosen?.look === "usual" && rules.stones);
    const name = hasDiscs ? "plain discs" : chosen?.look === "family" ? `family ${chosen.seed}` : "the usual figures";
    this.#inUse.textContent = chosen ? `Boards and studies of this game use ${name}.` : "";
    this.#discs.hidden = hasDiscs;
    this.#usual.hidden = rules.stones || chosen?.look === "usual";
  }
}
