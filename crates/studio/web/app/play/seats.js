// Who plays each side, and the game's options. Both are kept in the address.

import * as address from "../address.js";
import { call } from "../api.js";
import { html } from "../shared.js";
import { ask, coded, labelled, select } from "../ui.js";
import { nameOf } from "../words.js";

export const PERSON = "human";
export const USUAL_OPPONENT = "strong:ms=500";
const OTHER = "…";
const SEATS = /** @type {const} */ (["first", "second"]);
const BUILT_IN = [
  [PERSON, "Person"],
  ["strong:level=1", "Beginner"],
  ["strong:level=2", "Casual"],
  ["strong:level=3", "Keen"],
  ["strong:level=4", "Club"],
  [USUAL_OPPONENT, "Strong"],
  ["random", "Random"],
  ["expert", "Expert's rules"],
  ["alphabeta:ms=500", "Alpha-beta"],
  ["mcts:ms=500", "Tree search"],
];

/** @param {Seat} seat */
export const playerIn = (seat) => address.field(seat) ?? (seat === "first" ? PERSON : USUAL_OPPONENT);

export class Seats {
  /** @type {Player[]} Those of the server and the folder. */
  players = [];
  element = html("div", { class: "stack" });
  #problem = html("p", { class: "bad", role: "alert" });
  #key = "";

  /** @param {import("../session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  get #choices() {
    return [...BUILT_IN, ...this.players.map(({ player, label }) => [player, label])];
  }

  /** @param {string} player */
  label(player) {
    return this.#choices.find(([known]) => known === player)?.[1] ?? player;
  }

  /** @param {Rules} rules */
  update(rules) {
    const seats = SEATS.slice(0, rules.players);
    const seated = seats.map((seat) => [nameOf(rules, seat), playerIn(seat)]);
    const key = JSON.stringify([seated, this.players, rules.options]);
    if (key === this.#key) return;
    this.#key = key;
    const focused = this.element.contains(document.activeElement) && document.activeElement?.ariaLabel;
    const options = html("div", { class: "option-fields" }, ...rules.options.map((own) => this.#optionField(own)));
    this.#problem.replaceChildren();
    this.element.replaceChildren(
      ...seats.map((seat) => this.#seatField(rules, seat)),
      rules.options.length > 0 ? options : "",
      this.#problem,
    );
    [...this.element.querySelectorAll("select")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  }

  /**
   * @param {Rules} rules
   * @param {Seat} seat
   */
  #seatField(rules, seat) {
    const player = playerIn(seat);
    const sit = (/** @type {string} */ chosen) => address.go(address.link({ [seat]: chosen }), { replace: true });
    const choices = [
      ...this.#choices,
      ...(this.label(player) === player ? [[player, player]] : []),
      [OTHER, "Another player…"],
    ];
    const element = select(choices, (chosen) => {
      if (chosen !== OTHER) return sit(chosen);
      element.value = player;
      const note = "As on the command line: `minimax:depth=3`, `mcts:sims=5000,amaf=on` or `tactics:file=club.know`.";
      ask({ title: "Another player", label: "Player", value: "", verb: "Use", note }, async (typed) => {
        await call("players", { ...this.session.line, player: typed });
        sit(typed);
      });
    });
    element.value = player;
    return labelled(rules.players === 1 ? "Player" : nameOf(rules, seat), element);
  }

  /**
   * A new value begins a new game, so it is checked first.
   * @param {[string, string]} option
   */
  #optionField([name, value]) {
    const input = html("input", { value, spellcheck: "false" });
    input.addEventListener("change", async () => {
      const typed = input.value.trim();
      const set = { ...address.options(), [name]: typed };
      const checked = await call("rules", { ...this.session.game?.fields, set }).catch((error) => ({
        errors: [error],
        rules: null,
      }));
      if (!input.isConnected || input.value.trim() !== typed) return;
      const [fault] = checked.errors;
      this.#problem.replaceChildren(...(fault ? coded(`\`${name}\` stays ${value}: ${fault.message}`) : []));
      if (fault || checked.rules?.fingerprint === this.session.game?.rules.fingerprint) input.value = value;
      else address.go(address.link({ set: address.optionsField(set), ...address.BEGINNING }));
    });
    return labelled(name, input);
  }
}
