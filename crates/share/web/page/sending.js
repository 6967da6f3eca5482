// A game in progress as a link.

import { html, textButton } from "../../../report/web/dom.js";
import { field, panel } from "./controls.js";
import { newGame } from "./games.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */
/** @typedef {import("./games.js").Games} Games */

/**
 * @param {KeptGame} game
 * @param {Games} games
 */
function linkTo({ id, moves }, { identity }) {
  // A file's address would give away its owner's folders, and lead nowhere on a friend's device.
  const page = location.protocol.startsWith("http") ? location.href.split("#")[0] : "";
  return `${page}#${new URLSearchParams({ rules: identity, moves: moves.join("."), game: id })}`;
}

/**
 * Puts a link's game on the board, or says why not.
 * @param {string} link
 * @param {Sitting} sitting
 * @param {Games} games
 */
export function followLink(link, sitting, games) {
  const fields = new URLSearchParams(link.trim().split("#").at(-1));
  const [rules, id] = [fields.get("rules"), fields.get("game")];
  if (!rules || !id) return "That is not a whole link to a game.";
  if (rules !== games.identity) return "That link is to another game, or to another version of these rules.";
  const moves = fields.get("moves")?.split(".").filter(Boolean) ?? [];
  const kept = games.all.find((game) => game.id === id);
  const goesOn = kept?.moves.every((move, index) => move === moves[index]);
  // An older link, or one that branches off, must not take the place of the game that is kept.
  const game = !kept ? newGame(null, id) : goesOn ? kept : newGame(null);
  const fault = sitting.open({ ...game, moves, ending: moves.length === game.moves.length ? game.ending : null });
  if (fault) return `That link is damaged: ${fault}.`;
  sitting.turned = (game.computer ? game.computer.seat === "first" : sitting.line.engine.turn === 1);
  sitting.show();
  return null;
}

/**
 * @param {Sitting} sitting
 * @param {Games} games
 */
export function sending(sitting, games) {
  const isHosted = location.protocol.startsWith("http");
  const [link, received] = [html("input", { readonly: "" }), html("input", { autocomplete: "off" })];
  const [linkField, said] = [field(isHosted ? "The link" : "The game", link), html("p", { class: "note", role: "status" })];
  const copy = async () => {
    linkField.hidden = false;
    link.select();
    const isCopied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    said.textContent = isCopied ? "Copied. Paste it into a message." : "Copy this, and paste it into a message.";
  };
  sitting.addEventListener("change", () => {
    link.value = linkTo(sitting.game, games);
    linkField.hidden = true;
    said.textContent = "";
  });
  const follow = () => {
    const fault = received.value.trim() && followLink(received.value, sitting, games);
    said.textContent = fault;
    if (!fault) received.value = "";
  };
  received.addEventListener("change", follow);
  received.addEventListener("paste", () => setTimeout(follow));
  const how = isHosted
    ? "Send a link to this position. Your friend makes a move and sends one back."
    : "Your friend needs a copy of this file. Send them the game, and they paste it here, make a move and send it back.";
  const button = textButton(isHosted ? "Copy link" : "Copy game", copy);
  return panel("Play a friend", html("p", { class: "note" }, how), button, linkField, field("Paste theirs", received), said);
}
