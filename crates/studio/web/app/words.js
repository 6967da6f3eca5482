// Numbers and names as the page writes them.

/** @param {number} share */
export const percent = (share, decimals = 0) => `${(100 * share).toFixed(decimals)}%`;

/** @param {number} number */
export const compact = (number) => number.toLocaleString("en", { notation: "compact" });

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** @param {number} number */
export function signed(number, decimals = 1) {
  const size = Math.abs(number).toFixed(decimals);
  return Number(size) === 0 ? size : (number < 0 ? "−" : "+") + size;
}

/** @param {string} name such as `hanging-piece` */
export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** @param {number[]} colour */
export const rgb = (colour) => `rgb(${colour.join(" ")})`;

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} time in milliseconds since 1970 */
export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const SCORES = { first: "1–0", second: "0–1", draw: "½–½" };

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
 * @param {Rules} rules
 * @param {Position} position
 */
export function standing(rules, { result, turn, begun }) {
  if (rules.players === 1) return result ? (result === "first" ? "Solved" : "Not solved") : "Your move";
  if (!result) return `${nameOf(rules, turn)} ${begun ? "goes on" : "to move"}`;
  return result === "draw" ? "Draw" : `${nameOf(rules, result)} wins`;
}
