// A board to play on, with each player's bar. It is handed its legal steps and knows no rules.

import { html, textButton } from "../dom.js";
import { Choices, handOf } from "./choices.js";
import { diceOf, drawOutcome } from "./dice.js";
import { kindName, paint, token } from "./drawing.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { nameOf, signed, standing, titled } from "./names.js";
import { Surface } from "./surface.js";

const KEYS = "Board. The arrow keys move, Enter picks up, puts down or rolls, and Shift with an arrow builds on that side.";
/** More steps with no square than this do not fit in a player's bar. */
const FEW = 2;
/** A roll that nobody need ask for waits so long. */
const ROLL_MS = 200;

/**
 * @typedef {{ isActive: boolean, turned?: boolean, names?: Partial<Record<Seat, string>> }} Seating
 * @typedef {{ step(name: string): void, cancelMove(): void, explain?(move: string): Promise<string | null> }} Listener
 */

export class Table {
  frame = html("div", { class: "frame", tabindex: 0, role: "application", "aria-label": KEYS });
  bars = [html("div", { class: "bar" }), html("div", { class: "bar" })];
  #picker = html("div", { class: "picker", role: "group", "aria-label": "Choose" });
  #tray = html("div", { class: "tray", role: "group", "aria-label": "Choices" });
  #refusal = html("p", { class: "refusal", role: "status" });
  /** @type {string | null} The last piece that was pointed at, even if it cannot move. */
  #pointed = null;
  #voice = html("p", { class: "unseen", "aria-live": "polite" });
  #lookKey = "";
  #shownKey = "";
  #wasDragged = false;
  /** @type {Roll | null} The roll that a person may make now. */
  #roll = null;

  /**
   * @param {TableLook} look
   * @param {TablePosition} position
   * @param {Listener} listener
   * @param {AbortSignal} lifetime
   */
  constructor(look, position, listener, lifetime) {
    this.look = look;
    this.position = position;
    this.listener = listener;
    this.surface = new Surface(look, false);
    this.choices = new Choices(position, false, this.surface.board.geometry);
    /** Room beside the board, for an evaluation bar. */
    this.margin = html("div", { class: "margin" });
    const middle = html("div", { class: "middle" }, this.frame, this.margin);
    const below = [this.#tray, this.#refusal, this.#voice];
    this.element = html("div", { class: "table" }, this.bars[0], middle, this.bars[1], ...below);
    listenToPointer(this, lifetime);
    listenToKeys(this);
    this.#picker.addEventListener("click", (event) => event.target === this.#picker && this.cancel());
    this.#picker.addEventListener("keydown", (event) => event.key === "Escape" && this.cancel());
  }

  /**
   * @param {TableLook} look
   * @param {TablePosition} position
   * @param {Seating} seating
   */
  show(look, position, seating) {
    const { turned = false, isActive } = seating;
    const lookKey = JSON.stringify([
      { ...look.setup, contents: null, position: null },
      look.stones,
      look.walls,
      turned,
    ]);
    const { contents, steps, counters, result, ply, turn } = position;
    const roll = isActive ? position.roll : null;
    const shownKey = JSON.stringify([lookKey, contents, steps, counters, result, ply, turn, seating, position.plies[ply - 1]]);
    const before = this.position;
    [this.look, this.position] = [look, position];
    const isOffered = this.choices.steps.length === (isActive ? steps.length : 0) && !roll === !this.#roll;
    if (shownKey === this.#shownKey && isOffered) return;
    this.#roll = roll;
    if (roll?.is_automatic && ply === position.plies.length) setTimeout(() => this.#roll === roll && this.roll(), ROLL_MS);
    if (lookKey !== this.#lookKey) {
      this.element.classList.remove("has-tray");
      this.#lay(turned);
    }
    [this.#lookKey, this.#shownKey] = [lookKey, shownKey];
    this.surface.show(position, this.#wasDragged ? undefined : slid(before, position));
    this.#wasDragged = false;
    this.choices = new Choices(position, isActive, this.surface.board.geometry);
    const hadFocus = this.bars.some((bar) => bar.querySelector(":focus-visible"));
    /** @type {Seat[]} */
    const seats = turned ? ["first", "second"] : ["second", "first"];
    seats.forEach((seat, index) => this.#fillBar(this.bars[index], seat, seating, index === 1));
    const offBoard = this.choices.steps.filter(({ mark }) => mark.length === 0);
    this.#tray.replaceChildren(...(offBoard.length > FEW ? offBoard.map((step) => this.#option(step, true)) : []));
    // The room stays, so that the board keeps its size from step to step.
    if (offBoard.length > FEW) this.element.classList.add("has-tray");
    this.#refusal.textContent = "";
    this.#pointed = null;
    this.select(null);
    const last = position.plies[position.ply - 1];
    const deed = last?.chance === "setup" ? "The setup is" : last && `${nameOf(look, last.player)} ${last.chance ? "rolled" : "played"}`;
    this.say(`${last ? `${deed} ${last.label}. ` : ""}${standing(look, position)}.`);
    if (hadFocus && !this.element.contains(document.activeElement)) {
      /** @type {HTMLElement} */ (this.element.querySelector(".bar .primary") ?? this.frame).focus();
    }
  }

  /** Makes the roll that is due, and says whether one was. */
  roll() {
    const roll = this.#roll;
    this.#roll = null;
    if (roll) this.listener.step(drawOutcome(roll));
    return roll !== null;
  }

  /** @param {boolean} turned */
  #lay(turned) {
    this.surface = new Surface(this.look, turned);
    this.frame.replaceChildren(this.surface.element);
    this.element.classList.toggle("boardless", this.look.setup.is_boardless ?? false);
    const { width, height } = this.surface.element.viewBox.baseVal;
    this.element.style.setProperty("--aspect", String(width / height));
    this.element.style.setProperty("--cells", String(width / 40));
  }

  /**
   * @param {HTMLElement} bar
   * @param {Seat} seat
   * @param {Seating} seating
   * @param {boolean} isNear
   */
  #fillBar(bar, seat, { names }, isNear) {
    const { look, position } = this;
    const player = nameOf(look, seat);
    const name = html("span", { class: "name" }, names?.[seat] ?? player);
    const isToMove = position.turn === seat && !position.result;
    const lead = ((position.result && position.margin) || 0) * (seat === "first" ? 1 : -1);
    const own = position.counters.filter(({ owner }) => owner === seat || (owner === null && isNear));
    const offBoard = isToMove ? this.choices.steps.filter(({ mark }) => mark.length === 0) : [];
    bar.hidden = look.players === 1 && seat === "second";
    bar.classList.toggle("to-move", isToMove);
    bar.replaceChildren(
      html("span", { class: `seat ${seat} ${paint(look)}`, role: "img", "aria-label": player }),
      name,
      lead > 0 ? html("span", { class: "count", title: "Lead in points" }, signed(lead, lead % 1 ? 1 : 0)) : "",
      html("span", { class: "row holdings" }, ...own.map((counter) => this.#holding(counter))),
      diceOf(position, seat),
      isToMove && this.#roll ? textButton(this.#roll.is_setup ? "Shuffle" : "Roll", () => this.roll(), "small primary") : "",
      ...(offBoard.length > FEW ? [] : offBoard).map((step) =>
        textButton(titled(step.title), () => this.take([step]), "small primary"),
      ),
      isToMove && position.begun ? textButton("Take back", () => this.cancel(), "small") : "",
    );
  }

  /** @param {Counter} counter */
  #holding({ name, piece, count }) {
    if (piece === null) return html("span", { class: "count" }, `${name} × ${count}`);
    if (count === 0) return "";
    const attributes = {
      type: "button",
      class: "hand",
      "data-hand": handOf(piece),
      "aria-label": `${name} in hand, ${count}`,
    };
    const element = html("button", attributes, token(this.look, piece), html("b", {}, String(count)));
    element.disabled = !this.choices.origins.has(handOf(piece));
    // A pointer's press has been dealt with already.
    element.addEventListener("click", ({ detail }) => detail === 0 && this.activate(handOf(piece)));
    return element;
  }

  /** @param {string} text for a screen reader */
  say(text) {
    this.#voice.textContent = text;
  }

  /** @param {string | null} origin */
  select(origin) {
    this.choices.select(origin);
    this.surface.offer(this.choices);
    if (this.#picker.contains(document.activeElement) && document.activeElement?.matches(":focus-visible"))
      this.frame.focus();
    this.#picker.remove();
    for (const hand of this.element.querySelectorAll("[data-hand]")) {
      hand.ariaPressed = String(hand.getAttribute("data-hand") === this.choices.selected);
    }
  }

  cancel() {
    this.select(null);
    if (this.position.begun) this.listener.cancelMove();
  }

  /** @param {string | null} place */
  activate(place) {
    if (this.roll()) return;
    const steps = this.choices.endingAt(place);
    const from = this.choices.selected ?? this.#pointed;
    if (steps.length > 0) return this.take(steps);
    if (place && place !== from && !this.choices.origins.has(place)) this.refuse(from, place);
    this.#pointed = place && !from && this.position.contents[place] ? place : null;
    this.select(place === this.choices.selected ? null : place);
  }

  /**
   * Says why a step that was tried is not legal, if the listener knows.
   * @param {string | null} from a square, or a piece in hand
   * @param {string} to
   */
  async refuse(from, to) {
    const { position, choices } = this;
    const isPlacing = choices.steps.some((step) => step.mark.length === 1 && !choices.isHeldBack(step));
    if (choices.steps.length === 0 || !(from || isPlacing)) return;
    const start = from?.startsWith("@") ? `${from.slice(1).toUpperCase()}@` : choices.isBound ? "" : (from ?? "");
    const isMoving = choices.steps.some(({ mark }) => mark.length === 2) || start.endsWith("@");
    const reason = await this.listener.explain?.((position.begun?.move ?? "") + (isMoving ? start : "") + to);
    if (reason && this.position === position) this.#refusal.textContent = reason.replaceAll("`", "");
  }

  /**
   * @param {Step} step
   * @param {boolean} isBare a piece is shown without its name
   */
  #option(step, isBare = false) {
    const name = titled(step.piece ? kindName(this.look, step.piece) : step.title);
    const option = textButton(isBare && step.piece ? "" : name, () => this.take([step]));
    option.prepend(step.piece ? token(this.look, step.piece) : "");
    option.title = option.ariaLabel = name;
    return option;
  }

  /**
   * Takes a step, or asks which of several that end on one place.
   * @param {Step[]} steps
   */
  take(steps, { isDragged = false } = {}) {
    if (steps.length === 1) {
      this.#wasDragged = isDragged;
      // Nothing more can be chosen until the next position comes.
      this.choices = new Choices(this.position, false, this.surface.board.geometry);
      this.select(null);
      this.listener.step(steps[0].name);
    } else if (steps.length > 1) {
      const options = steps.map((step) => this.#option(step));
      this.#picker.replaceChildren(html("div", {}, ...options));
      // After a tap, the browser's own click would land on whatever is then under the finger.
      setTimeout(() => {
        this.frame.append(this.#picker);
        options[0].focus();
      }, 60);
    }
  }
}

/**
 * The squares between which a piece has just gone, if the two positions are a move or a step apart.
 * @param {TablePosition} before
 * @param {TablePosition} after
 */
function slid(before, after) {
  const isOn = after.begun || after.ply === before.ply + 1;
  const move = isOn
    ? (after.begun ?? after.plies[after.ply - 1])
    : after.ply === before.ply - 1 && before.plies[after.ply];
  const marks = move
    ? move.marks.slice(isOn ? (before.begun?.marks.length ?? 0) : 0).filter((mark) => mark.length === 2)
    : [];
  if (marks.length === 0) return undefined;
  const ends = [marks[0][0], marks[marks.length - 1][1]];
  return isOn ? ends : ends.reverse();
}
