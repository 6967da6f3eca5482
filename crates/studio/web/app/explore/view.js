// Explore: the fractal, with the position that is pointed at and the moves that go deeper.

import * as address from "../address.js";
import { call, coalesced, pause, throwRetriable } from "../api.js";
import { PERSON, playerIn } from "../play/seats.js";
import { html, namedEnds } from "../shared.js";
import { iconButton } from "../ui.js";
import { counted, rgb } from "../words.js";
import { listenToGestures } from "./gestures.js";
import { Guide } from "./guide.js";
import { Lens } from "./lens.js";
import { WHOLE, part } from "./regions.js";
import { Settings } from "./settings.js";

/** The work of each picture of one region, in milliseconds. */
const PASSES = [25, 150, 800, 4000];
/** The first picture keeps up with a gesture. The others wait this long for it to end. */
const REST_MS = 150;
const MAX_PIXELS = 1400;
/** No smaller tile can be pointed at. */
const SPOT_PIXELS = 7;
const KEYS = "Fractal. The arrow keys pan, plus and minus zoom, and Enter plays from the middle.";

export class ExploreView {
  #sharpening = new AbortController();
  #isMoved = false;
  /** The address that this view last wrote or followed. */
  #followed = "";
  /** @type {number[] | null} */
  #pointer = null;
  #depth = html("span", { class: "chip depth", role: "status" });
  #legend = html("div", { class: "legend" });

  /** @param {import("../main.js").Context} context */
  constructor(context) {
    const { session, lifetime } = context;
    this.session = session;
    this.lifetime = lifetime;
    this.guide = new Guide(context, this);
    this.settings = new Settings(session.game, () => this.#request());
    this.lens = new Lens(() => this.#request());
    const { lens } = this;
    lens.canvas.ariaLabel = KEYS;
    listenToGestures(lens, this);
    lifetime.addEventListener("abort", () => this.#sharpening.abort());
    addEventListener("resize", () => lens.glide(lens.target), { signal: lifetime });
    const zooms = html(
      "div",
      { class: "zooms" },
      iconButton("plus", "Zoom in", () => lens.zoom(2.5)),
      iconButton("minus", "Zoom out", () => lens.zoom(0.4)),
      iconButton("whole", "The whole game", () => this.goTo([])),
    );
    this.window = html("div", { class: "window" }, html("div", {}, lens.canvas, this.#depth, zooms), this.#legend);
    this.element = html("div", { class: "explore-view" }, this.window, this.guide.element, this.settings.element);
  }

  /** @param {import("../session.js").Game} game */
  update({ rules }) {
    if (this.#key(rules) === this.#followed) return;
    this.#followed = this.#key(rules);
    const region = address.list("region").map(Number);
    const isSound = region.length === 4 && region.every(Number.isFinite) && region[2] > 0 && region[3] > 0;
    this.lens.jump(
      address.field("at") === null ? this.session.line.moves : address.list("at"),
      isSound ? region : WHOLE,
    );
  }

  /** @param {Rules | undefined} rules */
  #key(rules) {
    return JSON.stringify([rules?.fingerprint, address.field("at"), address.field("region")]);
  }

  /** @param {string[]} moves */
  goTo(moves) {
    address.go(address.link({ at: moves.join(" "), region: null }));
  }

  #request() {
    this.#isMoved = true;
    this.#sharpening.abort();
    this.#sharpen();
  }

  #sharpen = coalesced(() =>
    this.#draw().catch((error) => {
      if (error.name === "AbortError") throw error;
      this.#followed = "";
      this.#depth.classList.remove("busy");
      throwRetriable(error);
    }),
  );

  async #draw() {
    [this.#sharpening, this.#isMoved] = [new AbortController(), false];
    const { lens, lifetime } = this;
    this.#depth.classList.add("busy");
    for (const ms of PASSES) {
      const [signal, moves] = [ms === PASSES[0] ? lifetime : this.#sharpening.signal, lens.moves];
      const size = Math.min(
        MAX_PIXELS,
        Math.ceil(
          Math.max(lens.canvas.clientWidth, lens.canvas.clientHeight, 64) * (ms === PASSES[0] ? 0.5 : devicePixelRatio),
        ),
      );
      const tile = await call(
        "tile",
        { ...this.session.line, moves, region: lens.target, size, ms, ...this.settings.fields },
        signal,
      );
      const image = html("img", { src: `data:image/png;base64,${tile.png}` });
      await image.decode();
      if (moves !== lens.moves || lifetime.aborted) return;
      lens.add(this.settings.fields.outlines ? tile : { ...tile, outlines: [] }, image);
      this.#describe(tile);
      if (ms === PASSES[0] && !this.#isMoved) await pause(REST_MS, lifetime);
      if (this.#isMoved) return;
      if (ms === PASSES[0]) this.#writeAddress();
      else if (tile.final) break;
    }
    this.#depth.classList.remove("busy");
  }

  #writeAddress() {
    const { moves, target } = this.lens;
    if (address.view() !== "explore") return;
    const region = target.every((number, index) => Math.abs(number - WHOLE[index]) < 1e-6) ? null : target.join(" ");
    history.replaceState(null, "", address.link({ at: moves.join(" "), region }));
    this.#followed = this.#key(this.session.game?.rules);
  }

  /** @param {Tile} tile */
  #describe(tile) {
    const { moves, aspect, description, legend } = tile;
    const ends = namedEnds(this.session.game?.rules.setup ?? {}, tile.ends);
    this.window.style.setProperty("--aspect", String(aspect));
    this.#depth.textContent = moves.length === 0 ? "The whole game" : `${counted(moves.length, "ply", "plies")} deep`;
    const ramp = html("i", { style: `background:linear-gradient(to right,${legend.map(rgb)})` });
    this.#legend.replaceChildren(html("div", {}, ends[0], ramp, ends[1]), html("p", {}, description));
    this.guide.showNext(tile, !this.#isMoved);
  }

  /**
   * @param {string[]} moves
   * @param {Region} region
   */
  dive(moves, region) {
    if (moves.join() !== this.lens.moves.join()) return;
    history.pushState(null, "", location.hash);
    this.lens.glide(region);
  }

  /** @param {number[]} at */
  #spotAt([x, y]) {
    const { canvas, view, moves } = this.lens;
    const [width, height] = [SPOT_PIXELS / canvas.clientWidth, SPOT_PIXELS / canvas.clientHeight];
    const region = part(view, [x - width / 2, y - height / 2, width, height]);
    const { value, packed } = this.settings.fields;
    return call("spot", { ...this.session.line, moves, region, value, packed }, this.lifetime);
  }

  /** @param {number[]} at */
  point(at) {
    this.#pointer = at;
    this.#follow();
  }

  /** On its way to a button the mouse crosses other tiles, so outside the picture it points at none. */
  leave() {
    this.#pointer = this.lens.pointed = null;
    this.lens.redraw();
    this.guide.showPosition(this.lens.moves, null);
  }

  #follow = coalesced(async () => {
    const [{ lens }, moves] = [this, this.lens.moves.join()];
    const spot = this.#pointer && (await this.#spotAt(this.#pointer));
    if (!spot || !this.#pointer || moves !== lens.moves.join()) return;
    lens.pointed = spot.moves.length > lens.moves.length ? spot.region : null;
    lens.redraw();
    this.guide.showPosition(spot.moves, spot);
  });

  /** @param {number[]} at */
  async choose(at) {
    await this.play((await this.#spotAt(at)).moves);
  }

  /**
   * The players stay as they were chosen, but a person who plays the computer takes the side that is to move.
   * @param {string[]} moves
   */
  async play(moves) {
    const { turn } = await call("position", { ...this.session.line, moves }, this.lifetime);
    const other = turn === "first" ? "second" : "first";
    const seats = playerIn(other) === PERSON ? { [turn]: PERSON, [other]: playerIn(turn) } : {};
    address.go(address.link({ moves: moves.join(" ") || null, ply: null, record: null, ...seats }, "play"));
  }
}
