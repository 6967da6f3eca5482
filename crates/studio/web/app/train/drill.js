// One position to play again, and the verdict on the move that was tried.

import * as address from "../address.js";
import { Latest, call } from "../api.js";
import { icon } from "../icons.js";
import { PERSON } from "../play/seats.js";
import { html } from "../shared.js";
import { arrowsOf } from "../../../../report/web/table/drawing.js";
import { Table } from "../../../../report/web/table/table.js";
import { command, outLink } from "../ui.js";
import { nameOf, titled } from "../words.js";

export class DrillBoard {
  /** @type {Table | null} */
  table = null;
  /** @type {{ review: Review, index: number, rules: Rules, before: Position, played: Move } | null} */
  #task = null;
  /** @type {string[]} */
  #steps = [];
  /** Names this showing of the drill. Only its first answer counts, so the server can be told of one twice. */
  #sitting = "";
  #isJudging = false;
  stage = html("div", { class: "arena" });
  words = html("section", { class: "card task", "aria-label": "Drill", "aria-live": "polite" });

  /**
   * @param {import("../main.js").Context} context
   * @param {{ attempted(): void, next(): void }} listener
   */
  constructor({ session, lifetime }, listener) {
    this.session = session;
    this.lifetime = lifetime;
    this.listener = listener;
    this.latest = new Latest(lifetime);
  }

  /** @param {object} fields */
  #position(fields) {
    return call(
      "position",
      { ...this.session.game?.fields, start: this.#task?.before.start, ...fields },
      this.lifetime,
    );
  }

  /**
   * @param {Rules} rules
   * @param {Review} review
   * @param {number} index
   */
  open(rules, review, index) {
    const drill = review.drills[index];
    this.latest.run([review.folder, index, drill.position, rules.setup.kinds], async (signal) => {
      const line = { ...this.session.game?.fields, start: drill.position };
      const [before, after] = await Promise.all([
        call("position", line, signal),
        call("position", { ...line, moves: [drill.played] }, signal),
      ]);
      this.table ??= new Table(rules, before, this, this.lifetime);
      this.stage.replaceChildren(this.table.element);
      if (this.#task?.before.start !== before.start || this.#task.review.folder !== review.folder)
        this.#sitting = crypto.randomUUID();
      this.#task = { review, index, rules, before, played: after.plies[0] };
      this.#ask();
    });
  }

  /** The next drill to be opened is a new showing, even if it is this one. */
  close() {
    this.latest.cancel();
    this.#task = null;
  }

  #ask() {
    if (!this.#task) return;
    const { review, index, rules, before, played } = this.#task;
    const { is_missed, is_unpunished } = review.drills[index];
    const task = is_missed
      ? `You played ${played.label}. Find the move that you missed.`
      : `You played ${played.label}, and ${is_unpunished ? "got away with it" : "it was punished"}. Find a safe move.`;
    this.cancelMove();
    this.#say("", `${nameOf(rules, before.turn)} to move`, [html("p", {}, task)], this.#waysOut());
  }

  #waysOut() {
    return [command("Show the answer", () => this.#answer(null)), command("Skip", () => this.listener.next())];
  }

  /** @param {string} [kind] */
  #again(kind) {
    return command("Try again", () => this.#ask(), { kind });
  }

  /**
   * @param {Position} position
   * @param {boolean} isActive
   * @param {Arrow[]} arrows
   */
  #show(position, isActive, arrows = []) {
    if (!this.#task) return;
    const { review, index, rules, before } = this.#task;
    const opponent = review.drills[index].opponent || "Opponent";
    const names = { first: opponent, second: opponent, [before.turn]: review.player };
    this.table?.show(rules, position, { isActive, turned: before.turn === "second", names });
    this.table?.surface.point(arrows);
  }

  cancelMove() {
    this.#steps = [];
    if (this.#task) this.#show(this.#task.before, true);
  }

  /** @param {string} name */
  step(name) {
    return this.#answer([...this.#steps, name]);
  }

  /** @param {string[] | null} steps none gives up */
  async #answer(steps) {
    const task = this.#task;
    if (!task || this.#isJudging) return;
    this.#isJudging = true;
    try {
      const position = steps && (await this.#position({ steps }));
      if (task !== this.#task) return;
      this.#steps = steps ?? [];
      this.#show(position ?? task.before, Boolean(position?.begun));
      if (!position?.begun) await this.#judge(position?.plies[0] ?? null);
    } catch (error) {
      if (task === this.#task) this.#ask();
      throw error;
    } finally {
      this.#isJudging = false;
    }
  }

  /** @param {Move | null} answer */
  async #judge(answer) {
    const task = this.#task;
    if (!task) return;
    const { review, index, before, played } = task;
    const drill = review.drills[index];
    const attempt = { review: review.folder, drill: index, position: drill.position, sitting: this.#sitting };
    const [{ solved, counted }, { plies }] = await Promise.all([
      call("training/attempt", { ...this.session.game?.fields, ...attempt, move: answer?.move }),
      this.#position({ moves: [drill.solution] }),
    ]);
    const [solution] = plies;
    this.listener.attempted();
    if (task !== this.#task) return;
    if (answer && !solved) {
      const again = this.#again("primary");
      const text = answer.move === played.move ? "That is what you played in the game." : "There is a better move.";
      this.table?.surface.point(arrowsOf(answer, "mistake"));
      this.#say("failed", `Not ${answer.label}`, [html("p", {}, text)], [again, ...this.#waysOut()]);
      return again.focus({ preventScroll: true });
    }
    /** @type {Arrow[]} */
    const tactic = drill.arrows.flatMap(([role, mark]) =>
      role === "move" && drill.is_missed ? [] : [[role === "move" ? "attack" : role, mark]],
    );
    this.#show(before, false, [
      ...arrowsOf(played, "mistake"),
      ...tactic,
      ...arrowsOf(answer ?? solution),
    ]);
    const verdict = !solved
      ? `${solution.label} was the move`
      : answer?.move === solution.move
        ? `${solution.label} is right`
        : `${answer?.label} is good too`;
    const theme = html("b", {}, `${titled(drill.tactic)}${drill.is_missed ? "" : `, after ${played.label}`}. `);
    const sentence = drill.lesson || review.summary.patterns.find(({ name }) => name === drill.tactic)?.sentence || "";
    const next = command("Next", () => this.listener.next(), { kind: "primary" });
    const line = { ...address.BEGINNING, start: drill.position, first: PERSON, second: PERSON };
    const analyse = html("a", { class: "button", href: address.link(line, "play") }, "Analyse");
    const source = drill.link && /^https?:\/\//.test(drill.link) ? outLink("Game", drill.link) : "";
    const proviso = solved && !counted ? [html("p", { class: "note" }, "Only your first try counts.")] : [];
    const buttons = [next, solved ? "" : this.#again(), analyse, source];
    this.#say(solved ? "solved" : "failed", verdict, [html("p", {}, theme, sentence), ...proviso], buttons);
    next.focus({ preventScroll: true });
  }

  /**
   * @param {"" | "solved" | "failed"} state
   * @param {string} title
   * @param {HTMLElement[]} text
   * @param {(HTMLElement | string)[]} buttons
   */
  #say(state, title, text, buttons) {
    const { opponent, date } = this.#task?.review.drills[this.#task.index] ?? {};
    const source = html("p", { class: "note" }, [opponent && `Against ${opponent}`, date].filter(Boolean).join(", "));
    const heading = html("h2", { class: state }, state ? icon(state === "solved" ? "check" : "close") : "", title);
    this.words.replaceChildren(heading, ...text, source, html("div", { class: "row" }, ...buttons));
  }
}
