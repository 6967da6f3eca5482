// A board with a position on it, and the marks that show what can be played.

import { piece } from "../board.js";
import { svg } from "../dom.js";
import { CELL, isEdge } from "../geometry.js";
import { drawnBoard, pointer, tint } from "./drawing.js";

const SLIDE = { duration: 160, easing: "ease-out" };

/** @typedef {{ x: number, y: number }} Point */

/** @param {Point} point */
const shift = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Surface {
  /** @type {Map<string, SVGElement>} */
  pieces = new Map();
  /** @type {Contents} */
  contents = {};
  #last = svg("g");
  #check = svg("g", { class: "check" });
  #selection = svg("g");
  #targets = svg("g", { class: "targets" });
  #preview = svg("g", { class: "preview" });
  #arrows = svg("g");
  #cursor = svg("g");
  #lifted = svg("g", { class: "lifted" });

  /**
   * @param {Look} look
   * @param {boolean} turned
   */
  constructor(look, turned) {
    this.board = drawnBoard({ ...look, setup: { ...look.setup, contents: {} } }, "", turned);
    this.element = /** @type {SVGSVGElement} */ (this.board.element);
    this.element.ariaHidden = "true";
    this.board.below.append(this.#last, this.#check, this.#selection);
    this.board.above.append(this.#targets, this.#preview, this.#arrows, this.#cursor, this.#lifted);
  }

  /**
   * @param {TablePosition} position
   * @param {Mark | undefined} slid the piece that has come from one square to another
   */
  show({ contents, plies, ply, begun, check }, slid) {
    const { board } = this;
    for (const [place, element] of this.pieces) {
      if (contents[place] === this.contents[place]) continue;
      element.remove();
      this.pieces.delete(place);
    }
    for (const [place, letter] of Object.entries(contents).filter(([place]) => !this.pieces.has(place))) {
      const element = board.thing(place, letter);
      element.setAttribute("data-place", place);
      board.layerOf(place).append(element);
      this.pieces.set(place, element);
    }
    this.contents = contents;
    const places = new Set((begun ?? plies[ply - 1])?.marks.flat());
    this.#last.replaceChildren(...[...places].map((place) => tint(board, place, "last")));
    const glows = check.map((square) => board.geometry.centre(square));
    this.#check.replaceChildren(...glows.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.45 * CELL })));
    if (slid && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.pieces
        .get(slid[1])
        ?.animate({ transform: slid.map((square) => shift(board.geometry.centre(square))) }, SLIDE);
    }
  }

  /** @param {import("./choices.js").Choices} choices */
  offer({ selected, offered }) {
    const { geometry } = this.board;
    const target = (/** @type {string} */ place) => {
      if (isEdge(place)) return svg("line", { "data-edge": place, ...geometry.segment(place, 0.3) });
      const { x, y } = geometry.centre(place);
      const isPit = this.board.setup.numbers?.[0]?.drawn_as === "seeds";
      const [kind, radius] = this.contents[place] || isPit ? ["taken", 0.44] : selected ? ["dot", 0.15] : ["speck", 0.075];
      return svg("circle", { class: kind, cx: x, cy: y, r: radius * CELL });
    };
    this.#targets.replaceChildren(...[...new Set(offered.map(({ mark }) => mark[mark.length - 1]))].map(target));
    this.#selection.replaceChildren(
      selected && !selected.startsWith("@") ? tint(this.board, selected, "selected") : "",
    );
    this.preview([]);
  }

  /** @param {Step[]} steps those that a click here would choose among */
  preview([step, other]) {
    const { board } = this;
    const place = step?.mark.at(-1);
    if (!place) this.#preview.replaceChildren();
    else if (isEdge(place))
      this.#preview.replaceChildren(...(step.walls ?? [place]).map((edge) => tint(board, edge, "wall")));
    else if (step.mark.length === 2 || other || !step.piece)
      this.#preview.replaceChildren(tint(board, place, "selected"));
    else this.#preview.replaceChildren(piece(board.setup, step.piece, board.geometry.centre(place)));
  }

  /** @param {Arrow[]} arrows */
  point(arrows) {
    this.#arrows.replaceChildren(...arrows.map((arrow) => pointer(this.board, arrow)));
  }

  /** @param {string} square */
  cursor(square) {
    this.#cursor.replaceChildren(tint(this.board, square, "cursor"));
  }

  /**
   * Shows the piece from a square or from the hand under the pointer.
   * @param {string} origin
   * @param {Point} point
   */
  lift(origin, point) {
    this.pieces.get(origin)?.classList.add("left");
    this.#lifted.replaceChildren(piece(this.board.setup, this.contents[origin] ?? origin.slice(1), point));
  }

  lower() {
    this.element.querySelector(".left")?.classList.remove("left");
    this.#lifted.replaceChildren();
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }
}
