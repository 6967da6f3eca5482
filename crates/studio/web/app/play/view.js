// Play: a game between any two players, with its moves and their analysis.

import * as address from "../address.js";
import { Latest, Refusal, call, pause } from "../api.js";
import { isUnderWay } from "../jobs/list.js";
import { html } from "../shared.js";
import { drawOutcome } from "../../../../report/web/table/dice.js";
import { paint } from "../../../../report/web/table/drawing.js";
import { Table } from "../../../../report/web/table/table.js";
import { acceptDrops, button, card, coded, command, iconButton, labelled, reveal } from "../ui.js";
import { nameOf, titled } from "../words.js";
import { Analysis } from "./analysis.js";
import { History } from "./history.js";
import { RecordCard, loadedRecord } from "./loaded.js";
import { loadFile, openLoader, saveGame } from "./records.js";
import { PERSON, Seats, playerIn } from "./seats.js";

/** A move that came at once would be missed. */
const LEAST_THINKING_MS = 350;

/** @typedef {import("../session.js").Game} Game */

export class PlayView {
  /** @type {Table | null} */
  table = null;
  /** @type {HTMLElement | null} */
  pgn = null;
  isTurned = false;
  isPaused = false;
  /** Another for each game, so that the same moves do not always meet the same answers. */
  seed = Date.now();
  /** @type {{ moves: string, text: string } | null} The rule by which a player made the last of these moves. */
  #reason = null;
  /** @type {string | null} The player that gave no move, and the position. */
  #failure = null;
  #trouble = html("div", { class: "banner", role: "alert" });
  #record = new RecordCard();
  #stage = html("div", { class: "arena" });
  #about = html("p", { class: "note" });
  #told = html("p", { class: "note told" });
  #text = html("input", { readonly: "", class: "mono" });
  #entry = html("input", {
    placeholder: "Type a move",
    "aria-label": "Type a move",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  #pause = button("Pause", () => this.#setPaused(!this.isPaused));
  #undo = button("Undo", () => this.#takeBack(), { icon: "undo" });
  #hint = button("Hint", () => this.session.game && this.analysis.hint(), { icon: "hint" });

  /** @param {import("../main.js").Context} context */
  constructor(context) {
    const { session, jobs, lifetime } = context;
    this.jobs = jobs;
    jobs.addEventListener("change", () => this.#listPlayers(), { signal: lifetime });
    this.session = session;
    this.lifetime = lifetime;
    this.thinking = new Latest(lifetime);
    this.listing = new Latest(lifetime);
    // An answer to the old position must not be written into a new address.
    session.addEventListener("navigate", () => this.thinking.cancel(), { signal: lifetime });
    this.seats = new Seats(session);
    this.history = new History(session, lifetime);
    this.analysis = new Analysis(
      context,
      (arrows) => this.table?.surface.point(arrows),
      () => this.#refresh(),
    );
    this.history.buttons.append(iconButton("turn", "Turn the board", () => this.#turn()));

    const typing = html("form", {}, this.#entry);
    typing.addEventListener("submit", async (event) => {
      event.preventDefault();
      await session.playTyped(this.#entry.value.trim());
      this.#entry.value = "";
    });
    const actions = html("div", { class: "actions" }, this.#undo, this.#hint, this.#pause, typing);
    const { elements, buttons } = this.history;
    const moves = html(
      "section",
      { class: "card log", "aria-label": "Game" },
      this.analysis.element,
      ...elements,
      this.#told,
      this.#trouble,
      buttons,
      actions,
    );
    const right = html("div", { class: "commentary" }, moves, this.analysis.why);
    this.element = html("div", { class: "play-view" }, this.#stage, right, this.#setUp());
    acceptDrops(this.element, (file) => loadFile(session, file));
  }

  #setUp() {
    const { session } = this;
    const save = (/** @type {"pgn" | "jsonl"} */ format) =>
      saveGame(session, format, Object.values(this.#names(loadedRecord() !== null)));
    const again = button("New game", () => this.#begin(), { kind: "primary", icon: "restart" });
    this.#text.addEventListener("focus", () => this.#text.select());
    const files = html(
      "div",
      { class: "row files" },
      button("Load", () => openLoader(session), { icon: "upload", kind: "small" }),
      (this.pgn = command("PGN", () => save("pgn"), { icon: "download", kind: "small" })),
      command("Record", () => save("jsonl"), { icon: "download", kind: "small" }),
    );
    const players = card("Players", [], html("div", { class: "stack" }, this.#about, this.seats.element, again));
    const toPlayers = () => {
      reveal(players);
      again.focus({ preventScroll: true });
    };
    this.history.standing.append(button("New game…", toPlayers, { kind: "small narrow-only" }));
    return html(
      "div",
      { class: "set-up" },
      this.#record.element,
      players,
      card("Load and save", [], html("div", { class: "stack" }, files, labelled("Position", this.#text))),
    );
  }

  /** @param {Game} game */
  update(game) {
    const { rules, position } = game;
    const [player, isPerson] = [
      playerIn(position.turn),
      (/** @type {Seat} */ seat) => playerIn(seat) === PERSON,
    ];
    const isAtEnd = position.ply === position.plies.length;
    const key = JSON.stringify([this.session.line, player]);
    if (this.#failure !== key) this.#failure = null;
    const isWaiting = player !== PERSON && isAtEnd && !position.result && !this.isPaused && !this.#failure;
    const turned = this.isTurned !== (rules.players === 2 && !isPerson("first") && isPerson("second"));
    if (!this.table) {
      this.table = new Table(rules, position, this.session, this.lifetime);
      this.table.margin.append(this.analysis.gauge);
      this.#stage.append(this.table.element);
    }
    this.table.show(rules, position, { isActive: !isWaiting, turned, names: this.#names() });
    this.table.element.classList.toggle("thinking", isWaiting);
    this.analysis.gauge.className = `gauge ${turned ? "turned" : ""} ${paint(rules)}`;
    this.history.update(game);
    this.analysis.update(game, isWaiting);
    this.seats.update(rules);
    this.#record.update(rules);
    this.#trouble.hidden = !this.#failure;
    if (this.pgn) this.pgn.hidden = rules.beyond_pieces === "dice";
    this.#about.textContent = rules.about;
    this.#text.value = position.position;
    this.#told.textContent = this.#reason?.moves === this.session.line.moves.join() ? this.#reason.text : "";
    this.#undo.disabled = position.ply === 0 && !position.begun;
    this.#hint.disabled = isWaiting || position.result !== null || position.begun !== null || position.roll !== null;
    this.#entry.readOnly = isWaiting || position.result !== null;
    this.#pause.hidden = !this.isPaused && (isPerson("first") || (rules.players === 2 && isPerson("second")));
    this.#hint.hidden = !this.#pause.hidden;
    this.#pause.textContent = this.isPaused ? "Go on" : "Pause";
    this.thinking.run(isWaiting && key, (signal) => isWaiting && this.#think(rules, player, key, signal));
    this.#listPlayers();
  }

  /** A training or a study that ends adds one. */
  #listPlayers() {
    if (!this.session.game) return;
    const { rules, fields } = this.session.game;
    const own = this.jobs.all.filter(({ subject }) => subject?.fingerprint === rules.fingerprint);
    const isLearning = own.some(({ kind, state }) => kind === "training" && state === "running");
    this.analysis.learn.disabled = this.analysis.learn.classList.toggle("busy", isLearning);
    this.listing.run([rules.fingerprint, own.filter((job) => !isUnderWay(job)).length], async (signal) => {
      const players = await call("players", fields, signal);
      if (JSON.stringify(players) === JSON.stringify(this.seats.players)) return;
      this.analysis.offer((this.seats.players = players));
      this.#refresh();
    });
  }

  #refresh() {
    if (this.session.game) this.update(this.session.game);
  }

  /**
   * A loaded game's players keep their names.
   * @param {boolean} mayBeEmpty if its record gives none
   */
  #names(mayBeEmpty = false) {
    const [rules, record] = [this.session.game?.rules, loadedRecord()];
    const name = (/** @type {Seat} */ seat) => {
      if (playerIn(seat) !== PERSON) return this.seats.label(playerIn(seat));
      return record?.[seat] || (rules && !mayBeEmpty ? nameOf(rules, seat) : "");
    };
    return { first: name("first"), second: name("second") };
  }

  /**
   * @param {Rules} rules
   * @param {string} player
   * @param {string} key of the player and the position
   * @param {AbortSignal} signal
   */
  async #think(rules, player, key, signal) {
    const [{ line }, roll] = [this.session, this.session.game?.position.roll];
    try {
      if (roll) return await pause(LEAST_THINKING_MS, signal).then(() => this.session.play(drawOutcome(roll), { replace: true }));
      const [decision] = await Promise.all([
        call("best", { ...line, player, seed: this.seed }, signal),
        pause(LEAST_THINKING_MS, signal),
      ]);
      const [{ move, label }] = decision.line;
      this.#reason = decision.rule
        ? { moves: [...line.moves, move].join(), text: `Why ${label}? ${titled(decision.rule)}.` }
        : null;
      this.analysis.show(rules, decision);
      // Back then goes to before the person's move, where nobody is about to answer.
      this.session.play(move, { replace: true });
    } catch (error) {
      if (signal.aborted || !(error instanceof Refusal)) throw error;
      this.#fail(player, key, error.message);
    }
  }

  /**
   * The person can then try again, choose another player, or move in its place.
   * @param {string} player
   * @param {string} key
   * @param {string} message
   */
  #fail(player, key, message) {
    const retry = () => {
      this.#failure = null;
      this.#refresh();
    };
    const text = coded(`${this.seats.label(player)} gave no move: ${message}. You can move for it.`);
    this.#trouble.replaceChildren(html("span", {}, ...text), button("Try again", retry, { kind: "small" }));
    this.#failure = key;
    this.#refresh();
  }

  /** @param {boolean} isPaused */
  #setPaused(isPaused) {
    this.isPaused = isPaused;
    if (isPaused) this.#refresh();
    else this.session.seek(Infinity);
  }

  #turn() {
    this.isTurned = !this.isTurned;
    this.#refresh();
  }

  #begin() {
    [this.seed, this.isPaused, this.#failure] = [Date.now(), false, null];
    address.go(address.link(address.BEGINNING));
    reveal(this.#stage);
  }

  /** Goes back to a person's last move, or by one if none is playing. */
  #takeBack() {
    if (!this.session.game) return;
    const { position } = this.session.game;
    if (position.begun) return this.session.cancelMove();
    const own = position.plies.slice(0, position.ply).findLastIndex(({ player, chance }) => !chance && playerIn(player) === PERSON);
    this.isPaused = own < 0;
    this.session.cut(own < 0 ? position.ply - 1 : own);
  }
}
