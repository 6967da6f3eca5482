// How the fractal is coloured.

import { recall, remember } from "../memory.js";
import { html } from "../shared.js";
import { card, labelled, select, toggle } from "../ui.js";

/** A game on a larger board is nearly even for many plies, and needs a good judge and a fitted scale to show anything. */
const SMALL_BOARD = 12;
const VALUES = {
  puzzle: [
    ["", "Solutions"],
    ["reach", "Pieces that fit"],
  ],
  game: [
    ["strong", "The strong player"],
    ["", "Share of wins"],
    ["sample", "Random games"],
    ["minimax", "Best play"],
  ],
};

export class Settings {
  /**
   * @param {import("../session.js").Game | null} game
   * @param {() => void} onChange
   */
  constructor(game, onChange) {
    const { width = 0, height = 0 } = game?.rules.setup ?? {};
    const isPuzzle = game?.rules.players === 1;
    const isEven = width * height > SMALL_BOARD && !isPuzzle;
    const key = `fractal:${game?.fields.game}`;
    const usual = { contrast: 1, fit: isEven, outlines: isEven, shade: false, colour_blind: false };
    /** The fields of a request for a tile. */
    this.fields = { ...usual, ...recall(key), packed: isEven, value: isEven ? "strong" : null };
    const change = (/** @type {object} */ changes) => {
      remember(key, Object.assign(this.fields, changes));
      onChange();
    };
    const contrast = html("input", { type: "range", min: 1, max: 8, step: 0.5, value: this.fields.contrast });
    contrast.addEventListener("input", () => change({ contrast: Number(contrast.value) }));
    contrast.disabled = this.fields.fit;
    const values = select(VALUES[isPuzzle ? "puzzle" : "game"], (value) => change({ value: value || null }));
    values.value = this.fields.value ?? "";
    const flag = (/** @type {string} */ label, /** @type {string} */ name) =>
      toggle(label, this.fields[name], (isOn) => change({ [name]: isOn }));
    const controls = html(
      "div",
      { class: "stack" },
      html(
        "p",
        { class: "note" },
        "Each move has a tile, which is divided among the replies. Where stones are placed, it is their square.",
      ),
      html("p", { class: "note" }, "Scroll or pinch to zoom, drag to pan, and click to play from there."),
      labelled("Colour by", values),
      toggle("Fit the colours to the view", this.fields.fit, (fit) => {
        contrast.disabled = fit;
        change({ fit });
      }),
      labelled("Contrast", contrast),
      flag("Outline the moves", "outlines"),
      flag("Darken illegal moves", "shade"),
      flag("Colour-blind palette", "colour_blind"),
    );
    this.element = card("Picture", [], controls);
  }
}
