// A puzzle: find the one move that wins, and then finish the game against the computer's best defence.

import { html, textButton } from "../../../report/web/dom.js";
import { SEATS } from "../engine/planes.js";
import { newGame } from "./games.js";
import { otherSeat } from "./sitting.js";

/**
 * @param {import("./sitting.js").Sitting} sitting at the puzzle's position
 * @param {Challenge} challenge
 */
export function posed(sitting, { solution, only_win }) {
  const solver = SEATS[sitting.line.engine.turn];
  const begin = () => sitting.open(newGame({ seat: otherSeat(solver), level: "strongest" }));
  const again = textButton("Start again", begin, "small");
  sitting.objection = (move) => {
    if (sitting.line.plies.length > 1 || move === solution) return null;
    return `${move} ${only_win ? "does not win" : "is not the quickest win"}. Try again.`;
  };
  sitting.addEventListener("change", () => {
    const { moves, result } = sitting.game;
    again.hidden = moves.length === 0;
    if (result) sitting.status.firstChild?.replaceWith(result === solver ? "Solved" : "The win slipped away");
    else if (moves.length > 0) sitting.status.replaceChildren(`${solution} is right. Now finish it.`);
  });
  begin();
  return html("div", { class: "challenge" }, sitting.table.element, html("div", { class: "row centred" }, sitting.status, again));
}
