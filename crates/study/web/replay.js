// Steps through the sample games.

import { Board, pieceLegend, playerName } from "../../report/web/board.js";
import { html, svg } from "../../report/web/dom.js";
import { CELL, isEdge } from "../../report/web/geometry.js";

const AUTOPLAY_MS = 450;
/** @type {Record<string, string>} */
const GAMES = { random: "random play", weak: "casual play", strong: "good play", best: "the best players", shortest: "the shortest game" };

/**
 * @param {Sample} sample
 * @param {Study} study
 */
function resultOf({ result, ending }, { players, setup }) {
  if (ending === "unfinished") return "left";
  if (players === 1) return result === "first" ? "solved" : "not solved";
  return result === "draw" ? "no winner" : `${playerName(setup, result)} wins`;
}

export class Replay {
  ply = 0;
  timer = 0;

  /** @param {Study} study */
  constructor(study) {
    this.study = study;
    this.sample = study.samples[0];
    this.board = new Board(study.setup, "The position in the sample game");
    this.status = html("p", { class: "status", "aria-live": "polite" });
    this.list = html("div", { class: "moves" });
    this.slider = html("input", { type: "range", min: 0, "aria-label": "Ply" });
    this.slider.addEventListener("input", () => this.seek(Number(this.slider.value)));
    this.autoplay = button("Play", "Play or pause", () => (this.timer ? this.seek(this.ply) : this.play()));
    const controls = html(
      "div",
      { class: "controls" },
      button("«", "Start", () => this.seek(0)),
      button("‹", "Back", () => this.seek(this.ply - 1)),
      this.autoplay,
      button("›", "Forward", () => this.seek(this.ply + 1)),
      button("»", "End", () => this.seek(Infinity)),
    );
    const panel = html("div", { class: "panel" }, this.#chooser(), controls, this.slider, this.status, this.list);
    const picture = html("div", {}, this.board.element, pieceLegend(study));
    this.element = html("div", { class: "replay", tabindex: 0 }, picture, panel);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Element} place */
  mount(place) {
    place.append(this.element);
    this.open(this.sample);
  }

  /**
   * Shows a game at its end, which says more of it than the start does.
   * @param {Sample} sample
   */
  open(sample) {
    this.sample = sample;
    this.slider.max = String(sample.moves.length);
    const buttons = sample.moves.map(({ move, player }, index) => {
      const entry = button(move, `Ply ${index + 1}: ${move}`, () => this.seek(index + 1));
      entry.className = player;
      entry.tabIndex = -1;
      return entry;
    });
    this.list.replaceChildren(...buttons);
    this.seek(Infinity);
  }

  /** @param {number} ply */
  seek(ply) {
    clearInterval(this.timer);
    this.timer = 0;
    this.autoplay.textContent = "Play";
    this.#show(ply);
  }

  play() {
    const last = this.sample.moves.length;
    this.#show(this.ply === last ? 0 : this.ply + 1);
    this.autoplay.textContent = "Pause";
    this.timer = window.setInterval(() => (this.ply < last ? this.#show(this.ply + 1) : this.seek(last)), AUTOPLAY_MS);
  }

  /** @param {number} ply */
  #show(ply) {
    this.ply = Math.max(0, Math.min(ply, this.sample.moves.length));
    const played = this.sample.moves.slice(0, this.ply);
    this.board.show(Object.assign({}, this.study.setup.contents, ...played.map(({ changes }) => changes)));
    this.board.above.replaceChildren(...(played.at(-1)?.marks ?? []).flatMap((mark) => this.#highlight(mark)));
    this.slider.value = String(this.ply);
    this.status.textContent = this.#describe(played.at(-1));
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.list.children[this.ply - 1];
    if (current instanceof HTMLElement) {
      current.setAttribute("aria-current", "step");
      this.list.scrollTop = current.offsetTop - this.list.clientHeight / 2;
    }
  }

  /** @param {Mark} mark */
  #highlight(mark) {
    const { geometry } = this.board;
    if (mark.length === 2) return [this.board.arrow(geometry.centre(mark[0]), geometry.centre(mark[1]), CELL * 0.3)];
    return mark.map((place) => {
      const { x, y } = geometry.centre(place);
      return isEdge(place)
        ? svg("line", { class: "latest", ...geometry.segment(place) })
        : svg("circle", { class: "latest", cx: x, cy: y, r: CELL * 0.44 });
    });
  }

  /** @param {Ply | undefined} last */
  #describe(last) {
    if (!last) return "The starting position.";
    const { plies, ending, moves } = this.sample;
    const name = (/** @type {Seat} */ seat) => playerName(this.study.setup, seat);
    const parts = [`Ply ${this.ply} of ${plies}: ${name(last.player)} plays ${last.move}.`];
    if (last.margin !== null) parts.push(`Points, ${name("first")} less ${name("second")}: ${last.margin}.`);
    const held = Object.entries(last.in_hand).map(([name, count]) => `${name} ×${count}`);
    if (held.length > 0) parts.push(`In hand: ${held.join(", ")}.`);
    if (this.ply === plies) parts.push(`The end: ${resultOf(this.sample, this.study)} (${ending}).`);
    else if (this.ply === moves.length) parts.push("The rest of the game was not kept.");
    return parts.join(" ");
  }

  #chooser() {
    const { samples } = this.study;
    const options = samples.map((sample) =>
      html("option", {}, `${GAMES[sample.level] ?? sample.level}: ${resultOf(sample, this.study)}, ${sample.plies} plies`),
    );
    const chooser = html("select", { "aria-label": "Sample game" }, ...options);
    chooser.addEventListener("change", () => this.open(samples[chooser.selectedIndex]));
    return chooser;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = { ArrowLeft: this.ply - 1, ArrowRight: this.ply + 1, Home: 0, End: Infinity }[event.key];
    if (target === undefined || event.altKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    this.seek(target);
  }
}

/**
 * @param {string} text
 * @param {string} label
 * @param {() => void} action
 */
function button(text, label, action) {
  const element = html("button", { type: "button", "aria-label": label, title: label }, text);
  element.addEventListener("click", action);
  return element;
}
