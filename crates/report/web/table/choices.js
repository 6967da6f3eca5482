// Which of a position's steps a selection offers, and which place a point on the board means. It draws nothing.

import { CELL, isEdge } from "../geometry.js";

/** How near to an edge, in cells, a point must be to mean it: where its square has a use, and where it has none. */
const EDGE_REACH = { contested: 0.14, free: 0.36 };

/** @param {string} letter */
export const handOf = (letter) => `@${letter}`;

export class Choices {
  /** @type {string | null} A square, or a piece in hand. */
  selected = null;

  /**
   * @param {TablePosition} position
   * @param {boolean} isActive
   * @param {import("../geometry.js").Geometry} geometry
   */
  constructor(position, isActive, geometry) {
    this.position = position;
    this.geometry = geometry;
    this.steps = isActive ? position.steps : [];
    const inHand = new Set(position.counters.map((counter) => counter.piece));
    const goes = this.steps.filter(({ mark }) => mark.length === 2);
    /** Where pieces also move, one in hand must be picked up first. @param {Step} step */
    this.isHeldBack = (step) => goes.length > 0 && step.piece !== null && inHand.has(step.piece);
    this.origins = new Set(this.steps.flatMap((step) => originOf(step) ?? []));
    /** In the middle of a move, one piece may be the only one that can go on. */
    this.isBound = position.begun !== null && goes.every(({ mark }) => mark[0] === goes[0].mark[0]);
    if (this.isBound) this.selected = goes[0]?.mark[0] ?? null;
  }

  /** The steps that a click on their last place would take. */
  get offered() {
    const { selected, position } = this;
    const isFree = (/** @type {Step} */ step) =>
      step.mark.length === 1 && (position.begun || !(selected || this.isHeldBack(step)));
    return this.steps.filter((step) => (selected !== null && originOf(step) === selected) || isFree(step));
  }

  /** @param {string | null} place */
  endingAt(place) {
    const { offered } = this;
    const direct = offered.filter(({ mark }) => mark.at(-1) === place);
    return direct.length > 0 || place === null ? direct : offered.filter(({ partner }) => partner === place);
  }

  /** @param {string | null} origin */
  select(origin) {
    if (!this.isBound) this.selected = origin !== null && this.origins.has(origin) ? origin : null;
  }

  /**
   * @param {{ x: number, y: number }} point
   * @returns {string | null}
   */
  placeAt(point) {
    const { geometry } = this;
    const from = (/** @type {{ x: number, y: number }} */ { x, y }) => Math.hypot(x - point.x, y - point.y) / CELL;
    const nearest = least(geometry.cells, ({ name }) => from(geometry.centre(name)));
    const square = nearest && from(geometry.centre(nearest.name)) < 0.72 ? nearest.name : null;
    const targets = this.offered.map(({ mark }) => mark[mark.length - 1]);
    const fromEdge = (/** @type {string} */ edge) => {
      const { x1, y1, x2, y2 } = geometry.segment(edge, 0.6);
      const between = (/** @type {number[]} */ ...ends) => ends.sort((a, b) => a - b)[1];
      return from({ x: between(x1, point.x, x2), y: between(y1, point.y, y2) });
    };
    const edge = least(targets.filter(isEdge), fromEdge);
    const isUseful = square !== null && (targets.includes(square) || this.origins.has(square));
    if (edge && fromEdge(edge) < (isUseful ? EDGE_REACH.contested : EDGE_REACH.free)) return edge;
    return square && !isUseful ? this.#landing(square, targets) : square;
  }

  /**
   * Where the only moves are drops on the lowest empty square of each file, any empty square means its file's.
   * @param {string} square
   * @param {string[]} targets
   */
  #landing(square, targets) {
    const empty = this.geometry.cells.map(({ name }) => name).filter((name) => !this.position.contents[name]);
    const lowest = empty.filter((name) => empty.find((other) => other[0] === name[0]) === name);
    const isFalling = lowest.length === this.steps.length && lowest.every((name) => targets.includes(name));
    return (isFalling && empty.includes(square) && lowest.find((name) => name[0] === square[0])) || square;
  }
}

/** @param {Step} step */
function originOf({ mark, piece }) {
  if (mark.length === 2) return mark[0];
  return piece === null || mark.length === 0 ? null : handOf(piece);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 * @returns {T | undefined}
 */
function least(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}
