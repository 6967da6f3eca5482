// Rolls, and the dice that show them.

import { html, svg } from "../dom.js";

/** The pips of each face up to six, as places in a grid of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * The name of one outcome, drawn by its chance.
 * @param {Roll} roll
 */
export function drawOutcome({ outcomes }) {
  let left = Math.random();
  return (outcomes.find(([, chance]) => (left -= chance) < 0) ?? outcomes[0])[0];
}

/** @param {string} face */
function die(face) {
  const pip = (/** @type {string} */ place) => svg("circle", { cx: 5 + 5 * (+place % 3), cy: 5 + 5 * Math.floor(+place / 3), r: 1.8 });
  const marks = PIPS[+face] ? [...PIPS[+face]].map(pip) : [svg("text", { x: 10, y: 10, "font-size": face.length > 2 ? 8 : 13 }, face)];
  return svg("svg", { class: "die", viewBox: "0 0 20 20" }, svg("rect", { x: 0.5, y: 0.5, width: 19, height: 19, rx: 4 }), ...marks);
}

/**
 * A player's last roll. It fades once the other has rolled.
 * @param {TablePosition} position
 * @param {Seat} seat
 */
export function diceOf({ plies, ply }, seat) {
  const rolls = plies.slice(0, ply).filter(({ chance }) => chance === "dice");
  const last = rolls.findLast(({ player }) => player === seat);
  if (!last) return "";
  const attributes = { class: last === rolls.at(-1) ? "dice" : "dice past", role: "img", "aria-label": `Rolled ${last.move}` };
  return html("span", attributes, ...last.move.split(":").map(die));
}
