// From a dropped file to a finished review.

import * as address from "../address.js";
import { Refusal, call } from "../api.js";
import { readGames } from "../play/records.js";
import { html } from "../shared.js";
import { button, dropZone, labelled, progressBar, select } from "../ui.js";
import { counted } from "../words.js";

const AMOUNTS = [50, 200, 1000, 5000];

export class Intake {
  #body = html("div", { class: "stack" });
  #bar = progressBar("Reviewing", 0);
  /** @type {number | undefined} The review that is being watched. */
  #job;

  /**
   * @param {import("../main.js").Context} context
   * @param {() => void} onReviewed
   */
  constructor({ session, jobs, lifetime }, onReviewed) {
    this.session = session;
    this.jobs = jobs;
    this.onReviewed = onReviewed;
    const pitch =
      "The review finds the tactics that you missed or allowed, and turns each into a position to play again.";
    const heading = [html("h2", {}, "Learn from your own games"), html("p", { class: "note" }, pitch)];
    this.element = html("section", { class: "card intake", "aria-label": "Review your games" }, ...heading, this.#body);
    this.#invite();
    this.#watch();
    jobs.addEventListener("change", () => this.#watch(), { signal: lifetime });
  }

  #invite() {
    const words = [
      html("b", {}, "Drop a PGN export here, or choose a file"),
      html("small", {}, "From Lichess, Chess.com or any program. It stays on this machine."),
    ];
    this.#body.replaceChildren(dropZone(words, (file) => this.read(file)));
  }

  /** @param {File} file */
  async read(file) {
    const { session } = this;
    this.element.hidden = false;
    this.#body.replaceChildren(html("p", { class: "busy" }, `Reading ${file.name}`));
    const { count, skipped, players, sent, game } = await readGames(session, file).finally(() => this.#invite());
    if (players.length === 0) throw new Refusal(`No game in ${file.name} names its players.`);
    const fields = game ? { game } : { ...session.game?.fields };
    const engines = (await call("players", fields)).filter(({ kind }) => kind === "engine");
    const player = select(players.map(([name, games]) => [name, `${name} (${counted(games, "game")})`]));
    const engine = select([...engines.map((own) => [own.player, own.label]), ["alphabeta", "Alpha-beta"]]);
    const amounts = AMOUNTS.filter((_, index) => (AMOUNTS[index - 1] ?? 0) < players[0][1]);
    const amount = select(amounts.map((most) => [String(most), most < players[0][1] ? `The latest ${most}` : "All"]));
    amount.selectedIndex = Math.min(1, amounts.length - 1);
    const start = async () => {
      const request = { ...fields, ...sent, player: player.value, engine: engine.value, games: Number(amount.value) };
      await this.jobs.start("jobs/review", request);
      if (game) address.go(address.gameLink(game));
    };
    this.#body.replaceChildren(
      html(
        "p",
        {},
        html("b", {}, file.name),
        ` has ${counted(count, "game")}${skipped > 0 ? `, and ${skipped} that cannot be read` : ""}.`,
      ),
      html(
        "div",
        { class: "fields" },
        labelled("Whose games", player),
        labelled("How many", amount),
        engines.length > 0 ? labelled("Checked by", engine) : "",
      ),
      html(
        "div",
        { class: "row" },
        button("Review", start, { kind: "primary" }),
        button("Another file", () => this.#invite()),
      ),
    );
  }

  #watch() {
    const isWatched = (/** @type {Job} */ { id, kind, state }) =>
      id === this.#job || (!this.#job && kind === "review" && state === "running");
    const job = this.jobs.all.find(isWatched);
    if (!job) return;
    this.#bar.value = job.progress;
    if (job.state !== "running") {
      this.#job = undefined;
      this.#invite();
      if (job.state === "failed") this.#body.prepend(html("p", { class: "bad" }, job.sentences[0]));
      else this.onReviewed();
    } else if (!this.#job) {
      this.#job = job.id;
      const stop = button("Stop, and keep what is found", () => this.jobs.cancel(job.id));
      this.#body.replaceChildren(
        html("p", { class: "busy" }, `Reviewing ${job.title}`),
        this.#bar,
        html("div", {}, stop),
      );
    }
  }

  get isBusy() {
    return this.#job !== undefined;
  }
}
