// The first player's score in quick games, sharpening round by round beside that of the rules before.

import { Latest, call, pause } from "../api.js";
import { html } from "../shared.js";
import { card } from "../ui.js";
import { compact, nameOf, percent } from "../words.js";

/** Rules that last no longer than this were only being typed through, and are not played. */
const SETTLE_MS = 350;
const MAX_ROUNDS = 60;
/** An interval this narrow needs no more games. */
const SHARP = 0.03;
const LEVELS = /** @type {const} */ ([
  ["search", "Thinking players"],
  ["random", "Random players"],
]);

/** @typedef {{ fingerprint: string, glance: Glance | null }} Version */

/** @type {Map<string, { now: Version, before: Version | null }>} By file. It outlives the view. */
const versions = new Map();

/** @param {Glance | null} glance */
function isSharp(glance) {
  const [low, high] = glance?.search.interval ?? [0, 1];
  return (glance?.rounds ?? 0) >= MAX_ROUNDS || high - low < SHARP;
}

/** One estimate, as a dot and its interval on a scale from 0 to 100%. */
class Range {
  mark = html("span", { class: "range" }, html("i"), html("b"));
  score = html("span", { class: "score" });

  /** @param {string} name */
  constructor(name) {
    this.element = html("div", { class: `estimate ${name}` }, html("span", {}, name), this.mark, this.score);
  }

  /** @param {Glimpse | undefined} level */
  show(level) {
    const [low, high] = level?.interval ?? [0, 1];
    this.element.classList.toggle("unknown", !level?.interval);
    this.mark.style.cssText = `--low:${percent(low, 1)};--high:${percent(high, 1)};--score:${percent(level?.score ?? 0.5, 1)}`;
    const error = html("small", {}, ` ± ${(50 * (high - low)).toFixed(1)}`);
    this.score.replaceChildren(...(level?.interval ? [percent(level.score, 1), error] : ["…"]));
  }
}

export class Balance {
  #subject = html("span", { class: "note" });
  #verdict = html("p", { class: "verdict" });
  #rows = LEVELS.map(() => ({
    facts: html("span", { class: "note" }),
    now: new Range("now"),
    before: new Range("before"),
  }));

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.latest = new Latest(lifetime);
    const levels = this.#rows.map(({ facts, now, before }, index) =>
      html(
        "div",
        { class: "level" },
        html("div", {}, html("h3", {}, LEVELS[index][1]), facts),
        now.element,
        before.element,
      ),
    );
    this.element = card("Balance", [this.#subject], html("div", { class: "balance" }, this.#verdict, ...levels));
  }

  /** @param {import("../session.js").Game} game */
  update({ fields, rules }) {
    this.latest.run(rules.fingerprint, async (signal) => {
      const known = versions.get(fields.game);
      const fresh = { fingerprint: rules.fingerprint, glance: null };
      const now = [known?.now, known?.before].find((version) => version?.fingerprint === rules.fingerprint) ?? fresh;
      const before = known?.now !== now && known?.now.glance ? known.now : known?.before;
      const pair = { now, before: before && before !== now ? before : null };
      versions.set(fields.game, pair);
      this.#show(rules, pair);
      await pause(SETTLE_MS, signal);
      while (!isSharp(now.glance)) {
        now.glance = await call("balance", { ...fields, so_far: now.glance }, signal);
        this.#show(rules, pair);
      }
    });
  }

  /**
   * @param {Rules} rules
   * @param {{ now: Version, before: Version | null }} pair
   */
  #show(rules, { now, before }) {
    this.#subject.textContent =
      rules.players === 1 ? "share solved" : `score of ${nameOf(rules, "first")}, who moves first`;
    this.#verdict.textContent = verdict(rules, now.glance?.search, before?.glance?.search);
    this.#verdict.classList.toggle("busy", !isSharp(now.glance));
    this.#rows.forEach((row, index) => {
      const [level, earlier] = [now, before].map((version) => version?.glance?.[LEVELS[index][0]]);
      const games = level ? level.wins + level.draws + level.losses : 0;
      const facts = level &&
        games > 0 && [
          `${compact(games)} games`,
          `${percent((level.draws - level.unfinished) / games)} drawn`,
          ...(level.unfinished ? [`${percent(level.unfinished / games)} unfinished`] : []),
          `${Math.round(level.plies / games)} plies`,
        ];
      row.facts.textContent = facts ? facts.join(" · ") : "";
      row.now.show(level);
      row.before.show(earlier);
      row.before.element.hidden = !earlier;
    });
  }
}

/**
 * @param {Rules} rules
 * @param {Glimpse | undefined} now
 * @param {Glimpse | undefined} before
 */
function verdict(rules, now, before) {
  if (now && 2 * now.unfinished > now.wins + now.draws + now.losses) return "Most games do not finish.";
  if (!now?.interval) return "Playing the first games";
  if (rules.players === 1) return `A small search solves it ${percent(now.score)} of the time.`;
  const [low, high] = now.interval;
  const [first, second] = [nameOf(rules, "first"), nameOf(rules, "second")];
  const unproven = high - low < 0.1 ? "It looks even." : "No lead shows yet.";
  const undecided = now.draws - now.unfinished > now.wins + now.losses ? "Most games are drawn." : unproven;
  const lead = low > 0.5 ? `${first} is ahead.` : high < 0.5 ? `${second} is ahead.` : undecided;
  if (!before?.interval) return lead;
  const helped = low > before.interval[1] ? first : high < before.interval[0] ? second : null;
  return `${lead} ${helped ? `The change helps ${helped}.` : "The change makes no clear difference."}`;
}
