// Each tactic in the player's games, and how their drills of it have gone.

import { html } from "../shared.js";
import { counted, percent, titled } from "../words.js";

/** So many of the latest attempts are drawn, and compared with those before. */
const RECENT = 10;

/** @param {Attempt[]} attempts */
const share = (attempts) => attempts.filter(({ solved }) => solved).length / attempts.length;

/** @param {Attempt[]} attempts */
function trend(attempts) {
  const solved = `${attempts.filter((attempt) => attempt.solved).length} of ${attempts.length} solved`;
  if (attempts.length === 0) return "not drilled yet";
  if (attempts.length < 6) return solved;
  const split = Math.max(attempts.length - RECENT, Math.floor(attempts.length / 2));
  return `${percent(share(attempts.slice(0, split)))} at first, ${percent(share(attempts.slice(split)))} lately`;
}

/**
 * @param {Review} review
 * @param {Attempt[]} attempts
 * @param {string | null} chosen the only tactic being drilled
 * @param {(tactic: string | null) => void} choose
 */
export function tacticRows({ summary, drills }, attempts, chosen, choose) {
  return summary.patterns.flatMap(({ name, sentence, player }) => {
    const own = attempts.filter(({ tactic }) => tactic === name);
    const count = drills.filter(({ tactic }) => tactic === name).length;
    if (count + own.length + player.found === 0) return [];
    const dots = own.slice(-RECENT).map(({ solved }) => html("i", { class: solved ? "solved" : "failed" }));
    const row = html(
      "button",
      { type: "button", class: "tactic", "aria-pressed": String(name === chosen), title: sentence },
      html("b", {}, titled(name), html("small", {}, ` ${counted(count, "drill")}`)),
      html("span", { class: "attempts" }, ...dots),
      html("small", {}, `found ${player.found} · missed ${player.missed} · allowed ${player.fell_for}`),
      html("small", { class: "trend" }, trend(own)),
    );
    row.disabled = count === 0;
    row.addEventListener("click", () => choose(name === chosen ? null : name));
    return [row];
  });
}

/**
 * The drill to do next: new ones in their order, then those last failed, then the rest from the longest ago.
 * @param {Drill[]} drills
 * @param {Attempt[]} attempts
 * @param {string | null} tactic
 * @param {number} current
 */
export function nextDrill(drills, attempts, tactic, current) {
  const latest = new Map(
    attempts.map(({ position, solved }, time) => [position, time + (solved ? 2 : 1) * attempts.length]),
  );
  const later = drills.map((_, offset) => (current + 1 + offset) % drills.length);
  const wanted = later.filter((index) => tactic === null || drills[index].tactic === tactic);
  const rank = (/** @type {number} */ index) =>
    index === current ? Number.MAX_VALUE : (latest.get(drills[index].position) ?? 0);
  return wanted.sort((a, b) => rank(a) - rank(b))[0] ?? 0;
}
