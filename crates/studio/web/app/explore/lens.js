// A canvas that glides over the pictures received so far. Regions are in the tile of the position that `moves` reach.

import { html } from "../shared.js";
import { highlight, outline, veil } from "./marks.js";
import { WHOLE, between, clipped, confined, misfit, part, within } from "./regions.js";

/** The time in which a glide covers two thirds of what is left, and in which a new picture fades in. */
const GLIDE_MS = 90;
const FADE_MS = 220;
const MAX_LAYERS = 10;
/** The server draws nothing smaller or larger. Only a zoom along the very rim between two tiles gets there. */
const SIDES = [1e-10, 1e10];
/** How fast a zoom squares up tiles that their boards have stretched. */
const SQUARING = 0.2;

/** @typedef {{ image: HTMLImageElement, region: Region, since: number }} Layer */

export class Lens {
  /** @type {string[]} */
  moves = [];
  /** Where it is, and where it is going. */
  view = WHOLE;
  target = WHOLE;
  /** @type {Region | null} */
  pointed = null;
  /** @type {Tile["outlines"]} */
  #outlines = [];
  /** @type {Layer[]} */
  #layers = [];
  #frame = 0;
  #painted = 0;
  canvas = html("canvas", { tabindex: 0, role: "application" });

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /**
   * @param {string[]} moves
   * @param {Region} region
   */
  jump(moves, region) {
    [this.moves, this.#layers, this.#outlines, this.pointed] = [moves, [], [], null];
    this.view = this.target = region;
    this.onMove();
  }

  /** @param {Region} region */
  glide(region, { atOnce = false } = {}) {
    if (region.slice(2).some((side) => side < SIDES[0] || side > SIDES[1])) return;
    this.target = this.moves.length === 0 ? confined(region) : region;
    if (atOnce || matchMedia("(prefers-reduced-motion: reduce)").matches) this.view = this.target;
    this.pointed = null;
    this.redraw();
    this.onMove();
  }

  /**
   * @param {number} factor
   * @param {number[]} at the point that stays, in shares of the canvas's sides
   */
  zoom(factor, [x, y] = [0.5, 0.5], how = {}) {
    const stretch = (this.target[3] / this.target[2]) ** Math.min(0.5, SQUARING * Math.abs(Math.log(factor)));
    const [width, height] = [stretch / factor, 1 / stretch / factor];
    this.glide(part(this.target, [x * (1 - width), y * (1 - height), width, height]), how);
  }

  /**
   * Takes a picture, and with it the position that the server has measured from.
   * @param {Tile} tile
   * @param {HTMLImageElement} image
   */
  add({ moves, frame, region, outlines }, image) {
    this.#outlines = outlines;
    const moved = (/** @type {Region} */ old) => part(frame, old);
    [this.moves, this.view, this.target] = [moves, moved(this.view), moved(this.target)];
    if (moves.length === 0) this.target = confined(this.target);
    this.pointed &&= moved(this.pointed);
    const layers = this.#layers.map((layer) => ({ ...layer, region: moved(layer.region) }));
    const isNeeded = (/** @type {Layer} */ layer, /** @type {number} */ index) =>
      index === layers.length - 1 || misfit(region, layer.region) > 1e-3;
    this.#layers = [...layers.filter(isNeeded), { image, region, since: performance.now() }].slice(-MAX_LAYERS);
    this.redraw();
  }

  redraw() {
    if (this.#frame) return;
    this.#painted = performance.now();
    this.#frame = requestAnimationFrame(() => this.#step());
  }

  #step() {
    const now = performance.now();
    const isGliding = misfit(this.view, this.target) > 1e-3;
    this.view = isGliding
      ? between(this.view, this.target, 1 - Math.exp((this.#painted - now) / GLIDE_MS))
      : this.target;
    this.#frame = 0;
    this.#paint(now);
    if (isGliding || this.#layers.some(({ since }) => now - since < FADE_MS)) this.redraw();
    this.#painted = now;
  }

  /** @param {number} now */
  #paint(now) {
    const { canvas } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    if (!context) return;
    const pixels = (/** @type {Region} */ region) =>
      /** @type {[number, number, number, number]} */ (part([0, 0, width, height], region));
    context.imageSmoothingEnabled = false;
    for (const { image, region, since } of this.#layers) {
      // Only the part in view is drawn, since a canvas cannot scale a picture by millions.
      const placed = within(this.view, region);
      const seen = clipped(placed);
      if (seen[2] <= 0 || seen[3] <= 0) continue;
      const [x, y, across, down] = part([0, 0, image.width, image.height], within(placed, seen));
      context.globalAlpha = Math.min(1, (now - since) / FADE_MS);
      context.drawImage(image, x, y, across, down, ...pixels(seen));
    }
    context.globalAlpha = 1;
    const inView = (/** @type {Region} */ region) => clipped(within(this.view, region));
    const moves = this.#outlines.filter(({ name }) => name).map(({ region }) => inView(region));
    const seen = moves.filter(([, , across, down]) => across > 0 && down > 0);
    if (moves.length > 0)
      veil(context, pixels(inView(WHOLE)), seen.map(pixels), getComputedStyle(canvas).backgroundColor);
    for (const { name, region } of this.#outlines) outline(context, pixels(within(this.view, region)), name);
    if (this.pointed) highlight(context, pixels(inView(this.pointed)));
  }
}
