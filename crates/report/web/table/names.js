// Players, leads and the state of a game, as a table words them.

/** @param {number} number */
export function signed(number, decimals = 1) {
  const size = Math.abs(number).toFixed(decimals);
  return Number(size) === 0 ? size : (number < 0 ? "−" : "+") + size;
}

/** @param {string} name such as `hanging-piece` */
export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/**
 * Unless the rules name colours, stones are black for the first player, as in Go, and figures white, as in chess.
 * @param {Look} look
 * @returns {[string, string]}
 */
export const coloursOf = ({ setup, stones }) => setup.colours ?? (stones ? ["black", "white"] : ["white", "black"]);

/**
 * What the rules call a player, or else the colour of the pieces.
 * @param {Look} look
 * @param {Seat} seat
 */
export const nameOf = (look, seat) => (look.setup.player_names ?? coloursOf(look).map(titled))[seat === "first" ? 0 : 1];

/**
 * @param {TableLook} rules
 * @param {TablePosition} position
 */
export function standing(rules, { result, turn, begun, check, roll }) {
  if (roll && !result) return roll.is_setup ? "The setup is drawn" : `${nameOf(rules, turn)} to roll`;
  if (rules.players === 1) return result ? (result === "first" ? "Solved" : "Not solved") : "Your move";
  if (!result) return `${nameOf(rules, turn)} ${begun ? "goes on" : check.length > 0 ? "is in check" : "to move"}`;
  return result === "draw" ? "Draw" : `${nameOf(rules, result)} wins`;
}
