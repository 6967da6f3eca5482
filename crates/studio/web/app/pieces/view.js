// Pieces: a family of figures evolving, and then bred from favourites.

import * as address from "../address.js";
import { Latest, call, pause, resultUrl } from "../api.js";
import { icon } from "../icons.js";
import { html } from "../shared.js";
import { drawnBoard, token } from "../../../../report/web/table/drawing.js";
import { card, command, download, progressBar, toast } from "../ui.js";
import { percent, titled } from "../words.js";
import { Families, dressed } from "./families.js";

/** A generation stays at least this long, so that it can be seen. */
const GENERATION_MS = 70;

/** @type {Map<string, number>} By game, the seed of the family that was open last. It outlives the view. */
const lastSeeds = new Map();
/** @type {Promise<unknown>} The last request about a family. The next waits for it, even in a later view. */
let queue = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} request
 */
function inTurn(request) {
  const answer = queue.then(request);
  queue = answer.catch(() => {});
  return answer;
}

export class PiecesView {
  /** @type {Family | null} */
  family = null;
  /** Counts picks, so that a family which was asked for before one does not undo it. */
  #picks = 0;
  /** @type {Rules | null} */
  #rules = null;
  #shownSeed = NaN;
  #board = html("div", { class: "showcase" });
  #litters = html("div", { class: "litters" });
  #generation = html("span", { class: "note", role: "status" });
  #bar = progressBar("Evolution", 0);
  #breed = command("Breed from favourites", () => this.#breedAgain(), { kind: "primary", icon: "heart" });
  #use = command("Play with these", () => this.#choose(), { icon: "check" });
  #download = command("Download", () => this.#save(), { icon: "download" });

  /** @param {import("../main.js").Context} context */
  constructor({ session, lifetime }) {
    this.session = session;
    this.lifetime = lifetime;
    this.evolving = new Latest(lifetime);
    this.families = new Families(session);
    const begin = () => address.go(address.link({ seed: this.families.unusedSeed(this.#seed) }));
    const another = command("New family", begin, { icon: "dice" });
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
      html("div", { class: "row centred" }, this.#use, this.#download),
      this.families.look,
    );
    const right = html("div", { class: "stack" }, nursery, this.families.element);
    this.element = html("div", { class: "pieces-view" }, left, right);
  }

  /** Not a number if the address names no family. */
  get #seed() {
    return Math.min(Math.abs(parseInt(address.field("seed") ?? "", 10)), Number.MAX_SAFE_INTEGER - 1);
  }

  /** The family as this tab shows it. */
  get #fields() {
    const { generation, favourites } = this.family ?? {};
    return { ...this.session.game?.fields, seed: this.#seed, generation, favourites: structuredClone(favourites) };
  }

  /**
   * The rules are checked again when the tab gets the focus, and another tab may have bred the family meanwhile.
   * @param {import("../session.js").Game} game
   */
  update({ fields, rules }) {
    if (rules !== this.#rules) this.evolving.cancel();
    const seed = this.#seed;
    this.#rules = rules;
    if (seed !== this.#shownSeed) {
      // What is shown is another family's, until this one comes.
      [this.family, this.#shownSeed, this.#litters.inert] = [null, seed, true];
      this.#breed.disabled = this.#use.disabled = this.#download.disabled = true;
    }
    this.evolving.run(seed, async (signal) => {
      await inTurn(() => this.families.load(signal));
      if (Number.isNaN(seed)) {
        const last = lastSeeds.get(fields.game) ?? this.families.listing.families[0]?.seed ?? 1;
        return address.view() === "pieces" && address.go(address.link({ seed: last }), { replace: true });
      }
      lastSeeds.set(fields.game, seed);
      this.families.show(rules, seed);
      for (let asked = 1; ; asked++) {
        const picks = this.#picks;
        const family = await inTurn(() => call("pieces/evolve", { ...fields, seed }, signal));
        if (picks === this.#picks) this.#take(family);
        if (family.generation >= family.generations) return asked > 1 && this.#listFamilies();
        await pause(GENERATION_MS, signal);
      }
    });
  }

  async #listFamilies() {
    await this.families.load(this.lifetime);
    if (this.#rules) this.families.show(this.#rules, this.#seed);
  }

  /** @param {Family} family */
  #take(family) {
    this.#litters.inert = false;
    if (JSON.stringify(family) === JSON.stringify(this.family)) return;
    this.family = family;
    this.#generation.textContent = `Generation ${family.generation}`;
    this.#bar.value = family.generation / family.generations;
    this.#use.disabled = this.#download.disabled = family.generation < family.generations;
    this.#litters.replaceChildren(...family.pieces.map((litter, piece) => this.#litter(litter, piece)));
    this.#showSet();
  }

  /** For each piece, the places of its favourites, the latest first. */
  get favourites() {
    return this.family?.favourites ?? [];
  }

  /** @param {Record<string, Figure>} figures */
  #look(figures) {
    return dressed(/** @type {Rules} */ (this.#rules), figures);
  }

  /**
   * Asks something of the family as it is shown. If that is refused, it is shown as the folder has it.
   * @template {"pieces/pick" | "pieces/breed" | "pieces/choose" | "pieces/save"} Route
   * @param {Route} route
   * @param {object} [more]
   */
  async #ask(route, more) {
    const fields = { ...this.#fields, ...more };
    this.#picks += 1;
    try {
      return await inTurn(() => call(route, fields));
    } catch (error) {
      this.evolving.cancel();
      if (this.session.game) this.update(this.session.game);
      throw error;
    }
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
  #litter({ name, letter, moves_like, figures }, piece) {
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
        this.#ask("pieces/pick").then(() => this.#listFamilies());
      });
      // Until the search ends, the next generation would replace a favourite.
      choice.disabled = this.#bar.value < 1;
      return choice;
    });
    const kin = moves_like.slice(0, 2).map(([relative, weight]) => `${percent(weight)} ${relative}`);
    const label = html(
      "div",
      {},
      html("h3", {}, titled(name)),
      html("small", { title: "The chess pieces that it moves most like" }, kin.join(", ") || "It never moves"),
    );
    return html("div", { class: "litter" }, label, html("div", {}, ...choices));
  }

  async #breedAgain() {
    const seed = this.#seed;
    // A pick would be of the litters that are about to go.
    this.#litters.inert = true;
    const family = await this.#ask("pieces/breed");
    if (seed === this.#seed) this.#take(family);
  }

  async #choose() {
    await this.#ask("pieces/choose", { look: "family" });
    if (!this.lifetime.aborted) address.go(address.link({}, "play"));
    this.session.recheck();
  }

  async #save() {
    const { folder, file } = await this.#ask("pieces/save");
    download(resultUrl(file));
    toast(`The SVGs, a contact sheet and a PDF to print are also in \`${folder}\`.`);
  }
}
