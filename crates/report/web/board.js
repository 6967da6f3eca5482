// Draws a board from a description of it. It knows no rules.

import { cellEntry, isCellEntry, liesUnder } from "./cells.js";
import { html, svg } from "./dom.js";
import { CELL, Geometry, fileName, isEdge, isSpot, towards } from "./geometry.js";

/** A small board is not stretched beyond this many pixels a cell. */
const MAX_CELL_PIXELS = 72;
/** The side of the box that a figure's paths are in. */
const FIGURE_BOX = 45;

/**
 * What the rules call a player, or else which seat it is.
 * @param {Setup} setup
 * @param {Seat} seat
 */
export const playerName = (setup, seat) => setup.player_names?.[seat === "first" ? 0 : 1] ?? `${seat} player`;

/**
 * The ends of a game tree's scale, with "first wins" as "Black wins" where the players have names.
 * @param {Pick<Setup, "player_names">} setup
 * @param {[string, string]} ends
 * @returns {[string, string]}
 */
export const namedEnds = ({ player_names: names }, ends) =>
  names && ends[1] === "first wins" ? [`${names[1]} wins`, `${names[0]} wins`] : ends;

/**
 * The classes that give an element the players' colours.
 * @param {Pick<Setup, "colours">} setup
 */
export const colourClasses = ({ colours }) => (colours ? `coloured first-${colours[0]} second-${colours[1]}` : "");

export class Board {
  /**
   * @param {Setup} setup
   * @param {string} description for a screen reader
   * @param {{ turned?: boolean, isLarge?: boolean }} how the second player may be at the bottom, and a board that
   * will be shown large has smaller coordinates
   */
  constructor(setup, description, { turned = false, isLarge = false } = {}) {
    this.setup = setup;
    this.geometry = new Geometry(setup, turned);
    this.below = svg("g");
    this.ground = svg("g");
    this.pieces = svg("g");
    this.tops = svg("g");
    this.above = svg("g");
    const outlines = this.geometry.cells.map(({ name }) => this.geometry.outline(name));
    const isLined = setup.markings?.is_lined ?? false;
    const isChequered = !setup.hexagonal && (setup.markings?.is_chequered ?? !(isLined || this.#hasPits));
    // Lines run over the gaps between points too.
    const gaps = isLined && !setup.hexagonal ? setup.holes.map((hole) => this.geometry.outline(hole)) : [];
    const cells = this.geometry.cells.map(({ file, rank }, index) => {
      const shade = isChequered && (file + rank) % 2 === 0 ? "cell dark" : "cell";
      return svg("polygon", { class: shade, points: outlines[index] });
    });
    const cellsAcross = Math.max(setup.width, setup.height);
    const [gap, room] = isLarge ? [0.53 + cellsAcross / 42, 0.03 + cellsAcross / 60] : [0.8 + cellsAcross / 80, 0.3];
    const labels = this.#labels(gap);
    const centres = this.geometry.cells.map(({ name }) => this.geometry.centre(name));
    const [left, width] = span(
      labels.map(({ x }) => x),
      centres.map(({ x }) => x),
      room,
    );
    const [top, height] = span(
      labels.map(({ y }) => y),
      centres.map(({ y }) => y),
      room,
    );
    const size = isLarge ? Math.max(width, height) / 46 : Math.max(9, Math.max(width, height) / 32);
    const classes = `board ${isLined ? "lined" : ""} ${colourClasses(setup)}`;
    const attributes = { class: classes, role: "img", "aria-label": description };
    this.element = svg(
      "svg",
      {
        ...attributes,
        viewBox: `${left} ${top} ${width} ${height}`,
        style: `max-width:${(width / CELL) * MAX_CELL_PIXELS}px`,
      },
      svg("g", { class: "rim" }, ...[...outlines, ...gaps].map((points) => svg("polygon", { points }))),
      svg("g", {}, ...cells, ...gaps.map((points) => svg("polygon", { class: "slab", points }))),
      svg(
        "g",
        { class: "coordinates", "font-size": size },
        ...labels.map(({ x, y, text }) => svg("text", { x, y }, text)),
      ),
      svg("g", {}, ...this.#markings(gaps.length > 0)),
      this.below,
      this.ground,
      this.pieces,
      this.tops,
      this.above,
    );
    this.show(setup.contents);
  }

  /** @param {Contents} contents */
  show(contents) {
    const drawn = Object.entries(contents).filter(([, letter]) => letter);
    for (const layer of [this.ground, this.pieces, this.tops]) layer.replaceChildren();
    for (const [place, what] of drawn) this.layerOf(place).append(this.thing(place, what));
  }

  /** @param {string} place */
  layerOf(place) {
    return !isCellEntry(place) ? this.pieces : liesUnder(this.setup, place) ? this.ground : this.tops;
  }

  /**
   * One entry of a position's contents.
   * @param {string} place
   * @param {string} what
   */
  thing(place, what) {
    const { geometry } = this;
    if (isCellEntry(place)) return cellEntry(this.setup, place, what, geometry.centre(place));
    if (isEdge(place)) return svg("line", { class: "wall", ...geometry.segment(place) });
    if (!isSpot(place)) return piece(this.setup, what, geometry.centre(place));
    if (what === "neutral") return svg("polygon", { class: "spot neutral", points: geometry.outline(place) });
    const { x, y } = geometry.centre(place);
    return svg("rect", { class: `spot ${what}`, x: x - 5, y: y - 5, width: 10, height: 10, rx: 1.5 });
  }

  get #hasPits() {
    return this.setup.numbers?.[0]?.drawn_as === "seeds";
  }

  /** @param {boolean} showsPoints */
  #markings(showsPoints) {
    const { geometry } = this;
    const { strokes = [], labels = [] } = this.setup.markings ?? {};
    const line = (/** @type {Markings["strokes"][0]} */ { pen, ends }, role = String(pen)) => {
      const [from, to] = ends.map((end) => geometry.at(...end));
      return svg("line", { class: `marking ${role}`, x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    };
    const points = showsPoints ? geometry.cells.map(({ name }) => geometry.centre(name)) : [];
    const pits = this.#hasPits ? geometry.cells.map(({ name }) => geometry.centre(name)) : [];
    return [
      ...pits.map(({ x, y }) => svg("circle", { class: "pit", cx: x, cy: y, r: CELL * 0.44 })),
      // A white side would not show on a white page.
      ...strokes.filter(({ pen }) => pen === "first" || pen === "second").map((stroke) => line(stroke, "casing")),
      ...strokes.map((stroke) => line(stroke)),
      ...points.map(({ x, y }) => svg("circle", { class: "marking", cx: x, cy: y, r: 3 })),
      ...labels.map(([place, text]) => svg("text", { class: text.length <= 3 ? "inscription short" : "inscription", ...geometry.at(...place) }, text)),
    ];
  }

  /**
   * An arrow that stops `short` of the point `to`.
   * @param {import("./geometry.js").Point} from
   * @param {import("./geometry.js").Point} to
   * @param {number} short
   */
  arrow(from, to, short) {
    const [tail, tip, neck] = [towards(from, to, CELL * 0.1), towards(to, from, short), towards(to, from, short + 8)];
    const [dx, dy] = [(tip.y - neck.y) * 0.6, (neck.x - tip.x) * 0.6];
    const head = `${tip.x},${tip.y} ${neck.x + dx},${neck.y + dy} ${neck.x - dx},${neck.y - dy}`;
    const shaft = svg("line", { x1: tail.x, y1: tail.y, x2: neck.x, y2: neck.y });
    return svg("g", { class: "arrow" }, shaft, svg("polygon", { points: head }));
  }

  /**
   * Files are named below the board and ranks to its left.
   * @param {number} gap in cells, from the centres of the nearest
   */
  #labels(gap) {
    const { width, height } = this.setup;
    const below = this.setup.hexagonal ? -gap - 0.15 : -gap;
    const [left, bottom] = this.geometry.turned ? [width - 1 + gap, height - 1 - below] : [-gap, below];
    return [
      ...Array.from({ length: width }, (_, file) => ({ ...this.geometry.at(file, bottom), text: fileName(file) })),
      ...Array.from({ length: height }, (_, rank) => ({ ...this.geometry.at(left, rank), text: String(rank + 1) })),
    ];
  }
}

/**
 * The start and the length of a stretch that holds the labels and the cells.
 * @param {number[]} labels
 * @param {number[]} centres
 * @param {number} room on each side of a label, in cells
 */
function span(labels, centres, room) {
  const ends = [
    ...labels.flatMap((at) => [at - CELL * room, at + CELL * room]),
    ...centres.flatMap((at) => [at - CELL * 0.65, at + CELL * 0.65]),
  ];
  return [Math.min(...ends), Math.max(...ends) - Math.min(...ends)];
}

/**
 * Whether another kind has the same shape.
 * @param {Setup} setup
 * @param {Kind} kind
 */
const needsLetter = (setup, kind) =>
  !kind.figure && !kind.form && setup.kinds.some((other) => other !== kind && other.neutral === kind.neutral);

/**
 * An evolved figure, centred on the origin. The outline goes on last, over the ends of the engraved lines.
 * @param {NonNullable<Kind["figure"]>} figure
 * @param {number} size
 */
function carving({ outline, engraving }, size) {
  return svg(
    "g",
    { class: "carving", transform: `translate(${-size / 2} ${-size / 2}) scale(${size / FIGURE_BOX})` },
    svg("path", { d: outline }),
    svg("path", { class: "engraving", d: engraving }),
    svg("path", { class: "outline", d: outline }),
  );
}

/**
 * A piece with no figure: as its name describes it, or else a disc, or a tile if it is nobody's.
 * @param {Kind | undefined} kind
 */
function counter(kind) {
  const form = kind?.form;
  const radius = form?.is_small ? 9.5 : CELL * 0.38;
  const half = form ? 0.92 * radius : 12;
  const tile = svg("rect", { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: half / (form ? 6 : 3) });
  const body = (form?.is_square ?? kind?.neutral) ? tile : svg("circle", { r: radius });
  return form?.is_hollow ? [body, svg("circle", { class: "hollow", r: 0.42 * radius })] : [body];
}

/**
 * A figure or a disc for a player's piece, and a tile for a neutral one.
 * @param {Setup} setup
 * @param {string} letter
 * @param {import("./geometry.js").Point} centre
 */
export function piece(setup, letter, { x, y }) {
  const capital = letter.toUpperCase();
  const kind = setup.kinds.find((kind) => kind.letter === capital);
  const owner = kind?.neutral ? "neutral" : letter === capital ? "first" : "second";
  const shapes = kind?.figure ? [carving(kind.figure, CELL * (setup.hexagonal ? 0.82 : 1))] : counter(kind);
  const colour = kind?.form?.colour ? `coloured first-${kind.form.colour}` : "";
  const title = svg("title", {}, `${owner === "neutral" ? owner : `${playerName(setup, owner)}'s`} ${kind?.name}`);
  const attributes = { class: `piece ${owner} ${colour}`.trim(), transform: `translate(${x} ${y})` };
  return svg("g", attributes, title, ...shapes, kind && needsLetter(setup, kind) ? svg("text", {}, capital) : "");
}

/**
 * Says which colour is whose and which figure or letter is which piece.
 * @param {Study} study
 */
export function pieceLegend({ setup, players }) {
  const seats = /** @type {Seat[]} */ (["first", "second"]).slice(0, players === 1 ? 0 : 2);
  const swatches = seats.map((seat) =>
    html("li", {}, html("span", { class: `swatch round ${seat}` }), playerName(setup, seat)),
  );
  const kinds = setup.kinds.filter((kind) => (kind.neutral && !kind.form) || kind.figure || needsLetter(setup, kind));
  const sign = (/** @type {Kind} */ kind) => {
    if (kind.figure) {
      return svg("svg", { class: "specimen", viewBox: "-1 -1 2 2", "aria-hidden": "true" }, carving(kind.figure, 2));
    }
    return needsLetter(setup, kind) ? html("b", {}, kind.letter) : html("span", { class: "swatch neutral" });
  };
  const letters = kinds.map((kind) => html("li", {}, sign(kind), kind.name));
  return html("ul", { class: "legend centred" }, ...swatches, ...letters);
}
