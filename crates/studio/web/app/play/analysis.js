// What an engine makes of the position, as a bar, a line and a hint; and the reasons that can be given there.

import { Latest, call } from "../api.js";
import { recall, remember } from "../memory.js";
import { html } from "../shared.js";
import { arrowsOf } from "../../../../report/web/table/drawing.js";
import { card, command, select, toggle } from "../ui.js";
import { SCORES, compact, nameOf, percent, signed } from "../words.js";
import { reasons } from "./reasons.js";

/** A glance, and then a longer look. */
const SEARCH_MS = [100, 1200];
/** Where points count, the margin that fills three quarters of the bar. */
const CLEAR_MARGIN = 8;
const LEARNING_MINUTES = 1 / 3;

/** @typedef {import("../session.js").Game} Game */

export class Analysis {
  isOn = recall("analysis") ?? true;
  /** @type {Arrow[]} Those that stay until the position changes. */
  #pinned = [];
  /** @type {Player[]} */
  #judges = [];
  #value = html("b", { class: "value" });
  #effort = html("span", { class: "note" });
  #line = html("p", { class: "expected" });
  #reasons = html("div", { class: "reasons", tabindex: 0, role: "group", "aria-label": "Reasons" });
  #judge = select([], () => this.refresh());
  gauge = html("div", { class: "gauge", role: "meter", "aria-label": "Evaluation", "aria-valuenow": 50 }, html("i"));

  /**
   * @param {import("../main.js").Context} context
   * @param {(arrows: Arrow[]) => void} point
   * @param {() => void} refresh
   */
  constructor({ session, jobs, lifetime }, point, refresh) {
    this.session = session;
    this.point = point;
    this.refresh = refresh;
    this.searching = new Latest(lifetime);
    this.hinting = new Latest(lifetime);
    this.explaining = new Latest(lifetime);
    const power = toggle("Analysis", this.isOn, (isOn) => {
      remember("analysis", (this.isOn = isOn));
      refresh();
    });
    this.learn = command(
      "Learn an evaluation",
      () => jobs.start("jobs/train", { ...session.game?.fields, method: "logic", minutes: LEARNING_MINUTES }),
      { kind: "small" },
    );
    this.learn.title = "Twenty seconds of self-play find the features that matter in this game";
    this.why = card("Why", [this.learn], this.#reasons);
    this.#judge.ariaLabel = "Who analyses";
    this.element = html(
      "div",
      { class: "engine" },
      html("div", { class: "row" }, this.#value, this.#effort, power),
      this.#line,
      this.#judge,
    );
    this.offer([]);
  }

  /** @param {Player[]} players */
  offer(players) {
    this.#judges = players.filter(({ kind }) => ["engine", "evaluation", "strong"].includes(kind));
    const choices = [
      ["", "Judged by the strong player"],
      ...this.#judges.map(({ player, label }) => [player, `Judged by ${label}`]),
    ];
    this.#judge.replaceChildren(...select(choices).children);
    this.#judge.value = this.#judges.findLast(({ kind }) => kind !== "engine")?.player ?? "";
    this.learn.hidden = this.#judge.value !== "" || Boolean(this.session.game?.rules.beyond_pieces);
    this.#judge.hidden = this.#judges.length === 0;
  }

  get #chosen() {
    return this.#judges.find(({ player }) => player === this.#judge.value);
  }

  /** @param {number} milliseconds */
  #player(milliseconds) {
    const chosen = this.#chosen;
    if (!chosen) return `strong:ms=${milliseconds}`;
    return chosen.kind === "engine" ? chosen.player : `${chosen.player},ms=${milliseconds}`;
  }

  /**
   * @param {Game} game
   * @param {boolean} isWaiting for a player, whose thinking is not to be competed with
   */
  update({ rules, position }, isWaiting) {
    const { line } = this.session;
    const key = [rules.fingerprint, line.start, line.moves, this.isOn, this.#judge.value];
    this.gauge.hidden = this.why.hidden = this.#line.hidden = !this.isOn;
    this.searching.run([key, isWaiting], async (signal) => {
      this.hinting.cancel();
      this.#pin([]);
      this.#line.replaceChildren();
      this.#effort.textContent = "";
      if (!this.isOn) this.#value.textContent = "";
      else if (position.result) this.#showResult(position.result);
      else if (position.roll) this.#value.textContent = "";
      else if (!isWaiting) {
        for (const milliseconds of SEARCH_MS)
          this.show(rules, await call("best", { ...line, player: this.#player(milliseconds) }, signal));
      }
    });
    this.explaining.run(key, async (signal) => {
      if (position.result) this.#reasons.replaceChildren(html("p", { class: "note" }, "The game is over."));
      else if (position.roll) this.#reasons.replaceChildren(html("p", { class: "note" }, "A roll comes first."));
      if (position.result || position.roll || !this.isOn) return;
      const model = this.#chosen?.kind === "evaluation" ? this.#chosen.label : null;
      const why = await call("why", { ...line, model }, signal);
      const painter = { pointing: this.#pointing.bind(this), pin: this.#pin.bind(this) };
      this.#reasons.replaceChildren(...reasons(rules, position.turn, why, painter));
    });
  }

  hint() {
    this.hinting.run(true, async (signal) => {
      const { line } = await call("best", { ...this.session.line, player: this.#player(500) }, signal);
      this.#pin(arrowsOf(line[0]));
      this.#line.hidden = false;
      this.#line.replaceChildren("Try ", html("b", {}, line[0].label));
      this.searching.run("hinted", () => {});
    });
  }

  /** @param {Arrow[]} arrows */
  #pin(arrows) {
    this.#pinned = arrows;
    this.point(arrows);
  }

  /**
   * @param {Rules} rules
   * @param {Decision} decision
   */
  show(rules, { line, value, depth, nodes }) {
    if (value === null || !this.isOn) return;
    const forFirst = line[0].player === "first" ? value : -value;
    this.#fill(0.5 + 0.5 * (rules.scored ? forFirst / (Math.abs(forFirst) + CLEAR_MARGIN) : forFirst));
    this.#value.textContent = signed(forFirst, rules.scored ? 1 : 2);
    this.#value.title = `For ${nameOf(rules, "first")}, ${rules.scored ? "in points" : "from −1 to 1"}`;
    this.#effort.textContent =
      depth === null ? `${compact(nodes)} playouts` : `depth ${depth} · ${compact(nodes)} nodes`;
    const best = this.#pointing(
      html("button", { type: "button", title: "Play this move" }, line[0].label),
      arrowsOf(line[0]),
    );
    best.addEventListener("click", () => this.session.play(line[0].move));
    this.#line.replaceChildren(
      best,
      line.slice(1).reduce((text, { label }) => `${text} ${label}`, ""),
    );
  }

  /** @param {Seat | "draw"} result */
  #showResult(result) {
    this.#fill({ first: 1, draw: 0.5, second: 0 }[result]);
    this.#value.textContent = SCORES[result];
  }

  /** @param {number} share the first player's */
  #fill(share) {
    this.gauge.style.setProperty("--share", percent(share, 1));
    this.gauge.ariaValueNow = (100 * share).toFixed(0);
  }

  /**
   * @param {HTMLElement} element
   * @param {Arrow[]} arrows to show while it is pointed at
   */
  #pointing(element, arrows) {
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => this.point(arrows));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => this.point(this.#pinned));
    return element;
  }
}
