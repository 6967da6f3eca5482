// Beside the fractal: the position that is pointed at, and the moves that go deeper or back.

import { Latest, call } from "../api.js";
import { html } from "../shared.js";
import { Surface } from "../../../../report/web/table/surface.js";
import { button, card, command } from "../ui.js";
import { counted, nameOf, percent, rgb, standing } from "../words.js";

const MAX_NEXT = 60;
const MAX_NAMED = 12;
/** A share of fewer random games than this is mostly chance. */
const LEAST_PLAYOUTS = 100;

/**
 * Nothing if it says too little. An estimate never reads as a certainty.
 * @param {number | null} value
 * @param {Evidence} evidence
 */
function share(value, { exact, playouts }) {
  if (value === null || (playouts !== null && playouts < LEAST_PLAYOUTS)) return "";
  if (!exact && playouts !== null && Math.abs(value - 0.5) >= 0.495) return value > 0.5 ? ">99%" : "<1%";
  const isEnd = value === 0 || value === 1;
  return percent(isEnd ? value : Math.max(0.01, Math.min(value, 0.99)));
}

/** @param {Spot} spot */
function score(spot) {
  const { value, playouts, interval } = spot;
  if (playouts === null || !interval) return share(value, spot);
  const range = `${Math.floor(100 * interval[0])}–${Math.ceil(100 * interval[1])}%`;
  return `${share(value, spot) || range}, from ${counted(playouts, "random game")}`;
}

/**
 * @typedef {object} Navigator
 * @property {(moves: string[]) => unknown} play
 * @property {(moves: string[]) => unknown} goTo
 * @property {(moves: string[], region: Region) => unknown} dive
 */

export class Guide {
  /** @type {string[]} */
  #pointed = [];
  /** @type {string | undefined} The moves to the position whose next moves are listed. */
  #listed;
  /** Whether the list has the moves of the view as it is now. */
  #isSettled = false;
  #preview = html("div", { class: "preview-board" });
  #caption = html("div", { class: "caption" });
  #trail = html("div", { class: "trail-moves" });
  #next = html("div", { class: "next-moves" });

  /**
   * @param {import("../main.js").Context} context
   * @param {Navigator} navigator
   */
  constructor({ session, lifetime }, navigator) {
    this.session = session;
    this.navigator = navigator;
    this.previewing = new Latest(lifetime);
    const play = command("Play from here", () => navigator.play(this.#pointed), { kind: "small primary" });
    const position = card("Position", [play], this.#preview, this.#caption);
    this.element = html("div", { class: "stack" }, position, card("Go deeper", [], this.#trail, this.#next));
  }

  /**
   * @param {Tile} tile
   * @param {boolean} isCurrent unless the view has moved since the tile was asked for
   */
  showNext(tile, isCurrent) {
    const { moves, turn, next } = tile;
    if (this.#listed !== moves.join()) {
      const back = (/** @type {string} */ name, /** @type {number} */ ply) =>
        button(name, () => this.navigator.goTo(moves.slice(0, ply)), { kind: "bare small" });
      this.#trail.replaceChildren(...["Start", ...moves].map(back));
      this.#trail.scrollTop = this.#trail.scrollHeight;
      this.showPosition(moves, null);
    } else if (this.#isSettled && this.#next.matches(":hover, :focus-within")) {
      // A list that changed under the pointer or the focus would have the wrong move chosen.
      return;
    }
    this.#listed = moves.join();
    this.#isSettled = isCurrent && next.length > 0;
    const sign = turn === "first" ? -1 : 1;
    const best = next.toSorted((a, b) => sign * ((a.value ?? 0.5) - (b.value ?? 0.5))).slice(0, MAX_NEXT);
    const entries = best.map(({ move, region, value, colour }) => {
      const dive = () => {
        this.#isSettled = false;
        this.navigator.dive(moves, region);
      };
      const entry = button(move, dive, { kind: "small" });
      entry.prepend(html("i", { style: `background:${rgb(colour)}` }));
      entry.append(html("small", {}, share(value, tile)));
      return entry;
    });
    const hadFocus = this.#next.matches(":has(:focus-visible)");
    this.#next.replaceChildren(...(entries.length > 0 ? entries : [html("p", { class: "note" }, "The game is over.")]));
    if (hadFocus) entries[0]?.focus();
  }

  /**
   * @param {string[]} moves
   * @param {Spot | null} spot
   */
  showPosition(moves, spot) {
    this.#pointed = moves;
    this.previewing.run([moves, spot?.value], async (signal) => {
      const position = await call("position", { ...this.session.line, moves }, signal);
      if (!this.session.game) return;
      const { rules } = this.session.game;
      const surface = new Surface(rules, false);
      surface.show(position, undefined);
      this.#preview.replaceChildren(surface.element);
      const told = spot && !position.result && rules.players === 2 ? score(spot) : "";
      const labels = position.plies.slice(-MAX_NAMED).map(({ label }) => label);
      this.#caption.replaceChildren(
        html("b", {}, standing(rules, position)),
        html("span", {}, told && `${nameOf(rules, "first")} ${told}`),
        html("p", { class: "note" }, (moves.length > MAX_NAMED ? "… " : "") + (labels.join(" ") || "The start")),
      );
    });
  }
}
