// The tactics, the expert's rule and the strongest features in a position.

import { html } from "../shared.js";
import { arrowsOf } from "../../../../report/web/table/drawing.js";
import { button } from "../ui.js";
import { nameOf, percent, signed, titled } from "../words.js";

/**
 * @typedef {object} Painter
 * @property {(element: HTMLElement, arrows: Arrow[]) => HTMLElement} pointing shows arrows while it is pointed at
 * @property {(arrows: Arrow[]) => void} pin
 */

/**
 * @param {Rules} rules
 * @param {Seat} turn
 * @param {Why} why
 * @param {Painter} painter
 */
export function reasons(rules, turn, { expert, tactics, features }, { pointing, pin }) {
  const move = (/** @type {Reason} */ { ply, arrows }) => {
    const all = [...arrows.filter(([role]) => role !== "move"), ...arrowsOf(ply)];
    return pointing(
      button(ply.label, () => pin(all), { kind: "small" }),
      all,
    );
  };
  const reason = (/** @type {Reason[]} */ alike) => {
    const heading = html("div", { class: "row" }, html("b", {}, titled(alike[0].name)), ...alike.map(move));
    return html("div", { class: "reason" }, heading, html("small", {}, alike[0].sentence));
  };
  const most = Math.max(...features.map(({ worth }) => Math.abs(worth)));
  const feature = (/** @type {Why["features"][0]} */ { name, worth, squares }) => {
    const bar = html("i", { class: worth > 0 ? "good" : "", style: `width:${percent(Math.abs(worth) / most)}` });
    const element = html(
      "div",
      { class: "feature", title: name },
      html("span", {}, name),
      html("span", {}, bar),
      html("b", {}, signed(worth, most < 10 ? 2 : 1)),
    );
    return pointing(
      element,
      squares.map((square) => ["defence", [square]]),
    );
  };
  const names = [...new Set(tactics.map(({ name }) => name))];
  /** @type {[string, HTMLElement[]][]} */
  const parts = [
    ["Tactics", names.map((name) => reason(tactics.filter((own) => own.name === name)))],
    ["The expert's rule", expert ? [reason([expert])] : []],
    [`Strongest features, for ${nameOf(rules, turn)}`, features.map(feature)],
  ];
  const shown = parts.filter(([, entries]) => entries.length > 0);
  if (shown.length === 0) return [html("p", { class: "note" }, "No tactic, rule of thumb or feature stands out here.")];
  return shown.map(([title, entries]) => html("div", {}, html("h3", {}, title), ...entries));
}
