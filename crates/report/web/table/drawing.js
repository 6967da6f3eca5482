// The reports' board in wood, and the marks that go on it.

import { Board, colourClasses, piece } from "../board.js";
import { svg } from "../dom.js";
import { CELL, isEdge, towards } from "../geometry.js";
import { coloursOf, nameOf } from "./names.js";

/**
 * The setup with a name and a colour for each player, whether or not the rules give them.
 * @param {Look} look
 * @returns {Setup}
 */
const painted = (look) => ({
  ...look.setup,
  player_names: [nameOf(look, "first"), nameOf(look, "second")],
  colours: coloursOf(look),
});

/**
 * The classes that give an element the players' colours.
 * @param {Look} look
 */
export const paint = (look) => colourClasses(painted(look));

/**
 * @param {Look} look
 * @param {string} description
 */
export function drawnBoard(look, description, turned = false) {
  const board = new Board(painted(look), description, { turned, isLarge: true });
  board.element.removeAttribute("style");
  const { markings } = look.setup;
  const isChequered = markings?.is_chequered ?? !(look.stones || look.walls || look.setup.numbers || markings?.is_lined);
  board.element.classList.toggle("plain", !isChequered);
  board.element.querySelectorAll(".cell").forEach((cell, index) => {
    cell.setAttribute("data-square", board.geometry.cells[index].name);
  });
  return board;
}

/**
 * A piece by itself.
 * @param {Look} look
 * @param {string} letter
 */
export function token(look, letter) {
  const attributes = { class: `token ${paint(look)}`, viewBox: "-20 -20 40 40", "aria-hidden": "true" };
  return svg("svg", attributes, piece({ ...painted(look), hexagonal: false }, letter, { x: 0, y: 0 }));
}

/**
 * @param {Look} look
 * @param {string} letter
 */
export const kindName = ({ setup }, letter) =>
  setup.kinds.find((kind) => kind.letter === letter.toUpperCase())?.name ?? letter;

/**
 * Colours a square or an edge.
 * @param {Board} board
 * @param {string} place
 * @param {string} role
 */
export function tint({ geometry }, place, role) {
  if (isEdge(place)) return svg("line", { class: role, ...geometry.segment(place) });
  return svg("polygon", { class: role, points: geometry.outline(place) });
}

/**
 * An arrow between two squares, a ring on one, or a line on an edge.
 * @param {Board} board
 * @param {Arrow} arrow
 */
export function pointer({ geometry }, [role, mark]) {
  const group = svg("g", { class: `pointer ${role}` });
  const [from, to] = mark.map((place) => geometry.centre(place));
  if (to) {
    const girth = role === "attack" || role === "defence" ? 0.65 : 1;
    const [tail, neck, tip] = [towards(from, to, CELL * 0.28), towards(to, from, 5 + 15 * girth), towards(to, from, 5)];
    const [dx, dy] = [(tip.y - neck.y) * 0.62, (neck.x - tip.x) * 0.62];
    group.append(
      svg("line", { x1: tail.x, y1: tail.y, x2: neck.x, y2: neck.y, "stroke-width": 6.5 * girth }),
      svg("polygon", { points: `${tip.x},${tip.y} ${neck.x + dx},${neck.y + dy} ${neck.x - dx},${neck.y - dy}` }),
    );
  } else if (from && isEdge(mark[0])) {
    group.append(svg("line", { ...geometry.segment(mark[0]), "stroke-width": 7, "stroke-linecap": "round" }));
  } else if (from) {
    group.append(svg("circle", { cx: from.x, cy: from.y, r: CELL * 0.4 }));
  }
  return group;
}

/**
 * @param {Move} move
 * @param {Arrow[0]} role
 * @returns {Arrow[]}
 */
export const arrowsOf = (move, role = "move") => move.marks.map((mark) => [role, mark]);
