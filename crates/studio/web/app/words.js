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

/**
 * Stones are black for the first player, as in Go, and figures white, as in chess.
 * @param {Look} look
 * @param {Seat} seat
 */
export const colourOf = ({ stones }, seat) => (stones === (seat === "first") ? "Black" : "White");

/**
 * @param {Rules} rules
 * @param {Position} position
 */
export function standing(rules, { result, turn, begun }) {
  if (rules.players === 1) return result ? (result === "first" ? "Solved" : "Not solved") : "Your move";
  if (!result) return `${colourOf(rules, turn)} ${begun ? "goes on" : "to move"}`;
  return result === "draw" ? "Draw" : `${colourOf(rules, result)} wins`;
}
