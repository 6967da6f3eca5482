// The list of moves, and the ways to go through it.

import { html } from "../shared.js";
import { iconButton } from "../ui.js";
import { standing, titled } from "../words.js";
import { withRecordedResult } from "./loaded.js";

export class History {
  #list = html("div", { class: "history", tabindex: 0, role: "group", "aria-label": "Moves" });
  #standing = html("p", { class: "outcome", role: "status" });
  /** @type {HTMLElement[]} */
  #entries = [];
  #key = "";

  /**
   * @param {import("../session.js").Session} session
   * @param {AbortSignal} lifetime
   */
  constructor(session, lifetime) {
    this.session = session;
    const ply = () => session.game?.position.ply ?? 0;
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => session.seek(0),
      ArrowLeft: () => session.seek(ply() - 1),
      ArrowRight: () => session.seek(ply() + 1),
      End: () => session.seek(Infinity),
    };
    this.backs = [
      iconButton("start", "First position", keys.Home),
      iconButton("back", "Previous move", keys.ArrowLeft),
    ];
    this.ons = [iconButton("forward", "Next move", keys.ArrowRight), iconButton("end", "Last position", keys.End)];
    this.buttons = html("div", { class: "stepper" }, ...this.backs, ...this.ons);
    this.standing = html("div", { class: "standing-row" }, this.#standing);
    this.elements = [this.#list, this.standing];
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const isTyping =
        event.target instanceof Element && event.target.closest("input:not([role=switch]), select, textarea, dialog");
      if (!Object.hasOwn(keys, event.key) || isTyping || event.altKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", onKey, { signal: lifetime });
  }

  /** @param {import("../session.js").Game} game */
  update({ rules, position }) {
    const recorded = withRecordedResult(position);
    const { plies, ply, result, ending, problem } = recorded;
    const key = JSON.stringify([plies, position.first_ply]);
    if (key !== this.#key) this.#fill(rules, position);
    this.#key = key;
    this.#entries.forEach((entry, index) => (entry.ariaCurrent = index === ply - 1 ? "step" : null));
    this.#list.scrollTop = (this.#entries[ply - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    this.#standing.classList.toggle("over", result !== null);
    const remark = problem ? `The rest cannot be played: ${problem}` : titled(ending ?? "");
    this.#standing.replaceChildren(html("b", {}, standing(rules, recorded)), remark ? html("span", {}, remark) : "");
    this.backs.forEach((element) => (element.disabled = ply === 0));
    this.ons.forEach((element) => (element.disabled = ply === plies.length));
  }

  /**
   * A row holds a move of each player's, unless one of them moves again.
   * @param {Rules} rules
   * @param {Position} position
   */
  #fill(rules, { plies, first_ply }) {
    let number = Math.floor(first_ply / rules.players);
    this.#entries = plies.map(({ label, player, chance }, index) => {
      const entry = html("button", { type: "button", class: `${player} ${chance ?? ""}`.trim(), tabindex: -1 }, label);
      entry.addEventListener("click", () => this.session.seek(index + 1));
      return entry;
    });
    const cells = this.#entries.flatMap((entry, index) => {
      if (plies[index].chance === "setup") return [entry];
      // A roll and the move that follows it have one number.
      if (plies[index - 1]?.player === plies[index].player && [index - 1, index].some((at) => plies[at].chance === "dice")) {
        return [html("span"), entry];
      }
      const sharesRow = plies[index].player === "second" && plies[index - 1]?.player === "first";
      return sharesRow ? [entry] : [html("span", {}, String(++number)), entry];
    });
    this.#list.replaceChildren(...cells);
  }
}
