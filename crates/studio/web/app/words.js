// Numbers and names as the page writes them.

export { coloursOf, nameOf, signed, standing, titled } from "../../../report/web/table/names.js";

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

/** @param {number[]} colour */
export const rgb = (colour) => `rgb(${colour.join(" ")})`;

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** @param {number} time in milliseconds since 1970 */
export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const SCORES = { first: "1–0", second: "0–1", draw: "½–½" };
