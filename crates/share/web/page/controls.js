// Who plays, and the buttons beside the board.

import { html, textButton } from "../../../report/web/dom.js";
import { nameOf } from "../../../report/web/table/names.js";
import { SEATS } from "../engine/planes.js";
import { LEVEL_NAMES } from "./computer.js";
import { newGame } from "./games.js";
import { otherSeat } from "./sitting.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/**
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export const panel = (title, ...children) =>
  html("section", { class: "card" }, html("div", { class: "stack" }, title && html("h2", {}, title), ...children));

/** @param {string[][]} choices each a value and its label */
export const options = (choices) => choices.map(([value, label]) => html("option", { value }, label));

/** @param {import("./sitting.js").Sitting} sitting */
export function controls(sitting) {
  const { look, bundle } = sitting;
  const levels = bundle.model ? Object.entries(LEVEL_NAMES).map(([level, name]) => [level, `${name} computer`]) : [];
  const opponent = html("select", {}, ...options([...levels, ["", "Another person"]]));
  const side = html("select", {}, ...options(SEATS.map((seat) => [seat, `${nameOf(look, seat)}, ${seat}`])));
  const begin = () => {
    const [level, seat] = [/** @type {Level} */ (opponent.value), otherSeat(SEATS[side.selectedIndex])];
    sitting.open(newGame(opponent.value ? { level, seat } : null));
  };
  for (const choice of [opponent, side]) choice.addEventListener("change", begin);
  const turn = () => {
    sitting.turned = !sitting.turned;
    sitting.show();
  };
  const again = textButton("New game", begin);
  const [back, resign] = [textButton("Take back", () => sitting.takeBack()), textButton("Resign", () => sitting.resign())];
  const [sideField, moves] = [field("You play", side), html("ol", { class: "moves", "aria-label": "Moves", tabindex: 0 })];

  sitting.addEventListener("change", () => {
    const { computer, result, moves: names } = sitting.game;
    opponent.value = computer?.level ?? "";
    if (computer) side.value = otherSeat(computer.seat);
    sideField.hidden = !computer;
    back.disabled = !sitting.canTakeBack;
    resign.disabled = result !== null || !sitting.canTakeBack;
    again.classList.toggle("primary", result !== null);
    moves.replaceChildren(...names.map((name) => html("li", {}, name)));
    moves.hidden = names.length === 0;
    moves.scrollTop = moves.scrollHeight;
  });
  const buttons = (/** @type {Node[]} */ ...all) => html("div", { class: "fields" }, again, back, ...all);
  if (look.players === 1) return panel("", buttons(), moves);
  const players = html("div", { class: "fields" }, field("Opponent", opponent), sideField);
  return panel("", players, buttons(resign, textButton("Turn board", turn)), moves);
}
