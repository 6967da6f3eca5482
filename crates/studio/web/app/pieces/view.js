// Pieces: a family of figures evolving, and then bred from favourites.

import * as address from "../address.js";
import { Latest, call, pause, resultUrl } from "../api.js";
import { icon } from "../icons.js";
import { html } from "../shared.js";
import { drawnBoard, token } from "../table/drawing.js";
import { button, card, download, progressBar, toast } from "../ui.js";
import { percent, titled } from "../words.js";

/** A generation stays at least this long, so that it can be seen. */
const GENERATION_MS = 70;

export class PiecesView {
  /** @type {Family | null} */
  family = null;
  /** @type {number[][]} For each piece, the places of its favourites, the latest first. */
  favourites = [];
  #board = html("div", { class: "showcase" });
  #litters = html("div", { class: "litters" });
  #generation = html("span", { class: "note", role: "status" });
  #bar = progressBar("Evolution", 0);
  #breed = button("Breed from favourites", () => this.#breedAgain(), { kind: "primary", icon: "heart" });
  #download = button("Download", () => this.#save(), { icon: "download" });

  /** @param {import("../main.js").Context} context */
  constructor({ session, lifetime }) {
    this.session = session;
    this.lifetime = lifetime;
    this.evolving = new Latest(lifetime);
    const another = button("New family", () => address.go(address.link({ seed: this.#fields.seed + 1 })), {
      icon: "dice",
    });
    const use = button("Play with these", () => this.#use(), { icon: "check" });
    const advice = html(
      "p",
      { class: "note" },
      "Each shape evolves to look like what its piece does. Pick the ones you like, and breed them.",
    );
    const nursery = card(
      "Family",
      [this.#generation],
      this.#bar,
      this.#litters,
      html("footer", { class: "row" }, advice, another, this.#breed),
    );
    const left = html(
      "div",
      { class: "stack" },
      this.#board,
      html("div", { class: "row centred" }, use, this.#download),
    );
    this.element = html("div", { class: "pieces-view" }, left, nursery);
  }

  get #fields() {
    return { ...this.session.game?.fields, seed: Math.abs(parseInt(address.field("seed") ?? "", 10)) || 1 };
  }

  /** @param {import("../session.js").Game} game */
  update({ rules }) {
    this.evolving.run([rules.fingerprint, this.#fields.seed], async (signal) => {
      for (;;) {
        const family = await call("pieces/evolve", this.#fields, signal);
        this.#take(family, []);
        if (family.generation >= family.generations) return;
        await pause(GENERATION_MS, signal);
      }
    });
  }

  /**
   * @param {Family} family
   * @param {number[][]} favourites
   */
  #take(family, favourites) {
    this.family = family;
    this.favourites = family.pieces.map((_, piece) => favourites[piece] ?? []);
    this.#generation.textContent = `Generation ${family.generation}`;
    this.#bar.value = family.generation / family.generations;
    this.#litters.replaceChildren(...family.pieces.map((litter, piece) => this.#litter(litter, piece)));
    this.#showSet();
  }

  /**
   * @param {Record<string, Figure>} figures
   * @returns {Look}
   */
  #look(figures) {
    const { rules } = /** @type {import("../session.js").Game} */ (this.session.game);
    return {
      ...rules,
      setup: { ...rules.setup, kinds: rules.setup.kinds.map((kind) => ({ ...kind, figure: figures[kind.letter] })) },
    };
  }

  get #chosen() {
    return Object.fromEntries(
      (this.family?.pieces ?? []).map(({ letter, figures }, piece) => [
        letter,
        figures[this.favourites[piece][0] ?? 0],
      ]),
    );
  }

  #showSet() {
    const look = this.#look(this.#chosen);
    const letters = Object.keys(this.#chosen);
    const isEmpty = Object.keys(look.setup.contents).length === 0;
    const line = html(
      "div",
      { class: "line-up" },
      ...letters.flatMap((letter) => [letter, letter.toLowerCase()]).map((letter) => token(look, letter)),
    );
    this.#board.replaceChildren(isEmpty ? line : drawnBoard(look, "The set on the board").element);
    this.#breed.disabled = this.favourites.flat().length === 0;
  }

  /**
   * @param {Family["pieces"][0]} litter
   * @param {number} piece
   */
  #litter({ name, letter, relatives, figures }, piece) {
    const choices = figures.map((figure, place) => {
      const attributes = {
        type: "button",
        "aria-label": `${name}, shape ${place + 1}`,
        "aria-pressed": String(this.favourites[piece].includes(place)),
      };
      const choice = html(
        "button",
        attributes,
        token({ ...this.#look({ [letter]: figure }), stones: false }, letter),
        icon("heart"),
      );
      choice.addEventListener("click", () => {
        const others = this.favourites[piece].filter((own) => own !== place);
        this.favourites[piece] = choice.ariaPressed === "true" ? others : [place, ...others];
        choice.ariaPressed = String(this.favourites[piece].includes(place));
        this.#showSet();
      });
      // Until the search ends, the next generation would replace a favourite.
      choice.disabled = this.#bar.value < 1;
      return choice;
    });
    const kin = relatives.slice(0, 2).map(([relative, weight]) => `${percent(weight)} ${relative}`);
    const label = html(
      "div",
      {},
      html("h3", {}, titled(name)),
      html("small", { title: "The chess pieces that it moves most like" }, kin.join(", ")),
    );
    return html("div", { class: "litter" }, label, html("div", {}, ...choices));
  }

  async #breedAgain() {
    const family = await call("pieces/breed", { ...this.#fields, favourites: this.favourites }, this.lifetime);
    this.#take(
      family,
      this.favourites.map((places) => places.map((_, place) => place)),
    );
  }

  #use() {
    this.session.useFigures(this.#chosen);
    address.go(address.link({}, "play"));
  }

  async #save() {
    this.#download.disabled = true;
    const saving = call("pieces/save", { ...this.#fields, favourites: this.favourites });
    const { folder, file } = await saving.finally(() => (this.#download.disabled = false));
    download(resultUrl(file));
    toast(`The SVGs, a contact sheet and a PDF to print are also in \`${folder}\`.`);
  }
}
