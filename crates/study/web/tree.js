// The game tree as a fractal, whose tiles can be pointed at and entered.

import { html, svg } from "../../report/web/dom.js";

const TREE_HEIGHT = 1000;
/** Smaller tiles have no outline, which would hide their colour. */
const SMALLEST_OUTLINED = 9;
const LARGEST_NAME = 28;
const RAMP_STOPS = 20;

/** @param {number} share */
const inPercent = (share) => `${(100 * share).toFixed(1)}%`;

export class TreeView {
  /** @param {GameTree} tree */
  constructor(tree) {
    this.tree = tree;
    /** @type {number[][]} */
    this.children = tree.parent.map(() => []);
    tree.parent.forEach((parent, tile) => tile > 0 && this.children[parent].push(tile));
    this.focus = 0;
    this.width = TREE_HEIGHT * tree.aspect;
    const viewBox = `0 0 ${this.width} ${TREE_HEIGHT}`;
    this.picture = svg("svg", { viewBox, role: "img", "aria-label": tree.description });
    this.outline = svg("rect", { class: "pointed" });
    this.reading = html("p", { class: "reading", "aria-live": "polite" });
    this.choices = html("ul", { class: "choices" });
    this.back = html("button", { type: "button" }, "Zoom out");
  }

  /** @param {Element} place */
  mount(place) {
    const { ends, parent, value } = this.tree;
    /** @param {Event} event */
    const tileOf = ({ target }) => Number((target instanceof Element && target.getAttribute("data-tile")) || this.focus);
    for (const kind of ["pointermove", "pointerdown"]) {
      this.picture.addEventListener(kind, (event) => this.point(tileOf(event)));
    }
    this.picture.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.point(this.focus));
    this.picture.addEventListener("click", (event) => this.enter(tileOf(event)));
    this.back.addEventListener("click", () => this.show(parent[this.focus]));
    const sorted = [...value].sort((a, b) => a - b);
    const [low, high] = [0.02, 0.98].map((share) => sorted[Math.floor(share * sorted.length)]);
    const stops = Array.from({ length: RAMP_STOPS + 1 }, (_, at) => this.shade(low + ((high - low) * at) / RAMP_STOPS));
    const bar = html("span", { style: `background:linear-gradient(90deg,${stops})` });
    const ramp = html("div", { class: "ramp" }, inPercent(low), bar, inPercent(high));
    const meaning = html("p", { class: "caption" }, `0% is “${ends[0]}”, and 100% is “${ends[1]}”.`);
    const side = html("div", {}, ramp, meaning, this.reading, this.back, this.choices);
    place.append(html("div", { class: "tree" }, this.picture, side));
    this.show(0);
  }

  /**
   * Goes one level towards a tile, unless that level is the last.
   * @param {number} tile
   */
  enter(tile) {
    while (tile !== this.focus && this.tree.parent[tile] !== this.focus) tile = this.tree.parent[tile];
    if (this.children[tile].length > 0) this.show(tile);
  }

  /** @param {number} focus */
  show(focus) {
    this.focus = focus;
    this.back.disabled = focus === 0;
    this.picture.replaceChildren();
    this.draw(focus, [0, 0, this.width, TREE_HEIGHT]);
    this.picture.append(...(this.tree.packed ? this.children[focus].flatMap((tile) => this.label(tile)) : []), this.outline);
    const { value } = this.tree;
    const ranked = [...this.children[focus]].sort((a, b) => value[b] - value[a]);
    this.choices.replaceChildren(...ranked.map((tile) => html("li", {}, this.choice(tile))));
    this.point(focus);
  }

  /**
   * A packed tile's place does not say which move it is.
   * @param {number} tile
   */
  label(tile) {
    const [left, top, across] = this.tree.places[this.tree.place[tile]];
    const [name, width] = [this.name(tile), across * this.width];
    const size = Math.min(LARGEST_NAME, (1.4 * width) / name.length);
    const place = { x: left * this.width + size / 3, y: top * TREE_HEIGHT + size * 1.1, "font-size": size };
    return size < LARGEST_NAME / 2 ? [] : [svg("text", place, name)];
  }

  /** @param {number} tile */
  name(tile) {
    return this.tree.moves[tile].split(" ").pop() ?? "";
  }

  /** @param {number} tile */
  choice(tile) {
    const swatch = html("span", { class: "swatch", style: `background:${this.colour(tile)}` });
    const button = html("button", { type: "button" }, swatch, this.name(tile), html("small", {}, this.share(tile)));
    for (const kind of ["pointerenter", "focus"]) button.addEventListener(kind, () => this.point(tile));
    button.addEventListener("click", () => this.enter(tile));
    return button;
  }

  /**
   * @param {number} tile
   * @param {number[]} box
   */
  draw(tile, [x, y, width, height]) {
    const outline = { "stroke-width": width < SMALLEST_OUTLINED ? 0 : Math.min(3, width / 40) };
    this.picture.append(svg("rect", { x, y, width, height, fill: this.colour(tile), "data-tile": tile, ...outline }));
    for (const child of this.children[tile]) {
      const [left, top, across, down] = this.tree.places[this.tree.place[child]];
      this.draw(child, [x + left * width, y + top * height, across * width, down * height]);
    }
  }

  /** @param {number} tile */
  point(tile) {
    const shape = this.picture.querySelector(`[data-tile="${tile}"]`);
    for (const name of ["x", "y", "width", "height"]) {
      this.outline.setAttribute(name, (tile !== this.focus && shape?.getAttribute(name)) || "0");
    }
    this.reading.replaceChildren(html("b", {}, this.share(tile)), " ", this.tree.moves[tile] || "the start");
  }

  /** @param {number} tile */
  colour(tile) {
    return this.shade(this.tree.value[tile]);
  }

  /** @param {number} value */
  shade(value) {
    return this.tree.colours[Math.round((this.tree.colours.length - 1) * value)];
  }

  /** @param {number} tile */
  share(tile) {
    return inPercent(this.tree.value[tile]);
  }
}
