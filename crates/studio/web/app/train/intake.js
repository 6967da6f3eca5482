// From a dropped file to a finished review.

import * as address from "../address.js";
import { Refusal, call } from "../api.js";
import { resumeButton } from "../jobs/card.js";
import { isUnderWay } from "../jobs/list.js";
import { readGames } from "../play/records.js";
import { html } from "../shared.js";
import { button, coded, command, dropZone, labelled, progressBar, reveal, select } from "../ui.js";
import { counted } from "../words.js";

const AMOUNTS = [50, 200, 1000, 5000];

export class Intake {
  #body = html("div", { class: "stack" });
  #bar = progressBar("Reviewing", 0);
  /** @type {number | undefined} The review that is being watched. */
  #job;
  /** @type {number | null} The last one whose end has been dealt with. */
  #ended;
  #wasOpened = false;

  /**
   * @param {import("../main.js").Context} context
   * @param {(job: Job) => void} onReviewed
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
    this.#ended = jobs.all.some((job) => job.id === jobs.own && !isUnderWay(job)) ? jobs.own : null;
    jobs.addEventListener("change", () => this.watch(), { signal: lifetime });
  }

  open() {
    this.#wasOpened = true;
    this.element.hidden = false;
    reveal(this.element);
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
    this.open();
    this.#body.replaceChildren(html("p", { class: "busy" }, `Reading ${file.name}`));
    const { count, skipped, players, sent, fields } = await readGames(session, file).finally(() => this.#invite());
    if (players.length === 0) throw new Refusal(`No game in ${file.name} names its players.`);
    const engines = (await call("players", fields)).filter(({ kind }) => kind === "engine");
    const player = select(players.map(([name, games]) => [name, `${name} (${counted(games, "game")})`]));
    const engine = select([...engines.map((own) => [own.player, own.label]), ["", "Boardwright"]]);
    const amounts = AMOUNTS.filter((_, index) => (AMOUNTS[index - 1] ?? 0) < players[0][1]);
    const amount = select(amounts.map((most) => [String(most), most < players[0][1] ? `The latest ${most}` : "All"]));
    amount.selectedIndex = Math.min(1, amounts.length - 1);
    const start = async () => {
      const request = { ...fields, ...sent, player: player.value, engine: engine.value || null, games: Number(amount.value) };
      await this.jobs.start("jobs/review", request);
      const set = address.optionsField(fields.set ?? {});
      if (fields.game !== session.game?.fields.game || set !== address.optionsField(address.options()))
        address.go(address.gameLink(fields.game ?? "", "train", { set }));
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
        command("Review", start, { kind: "primary" }),
        button("Another file", () => this.#invite()),
      ),
    );
    reveal(this.element);
  }

  /** Follows a review of these rules. One that this tab started may have ended before it was ever seen running. */
  watch() {
    const { all, own } = this.jobs;
    const fingerprint = this.session.game?.rules.fingerprint;
    const reviews = all.filter(({ kind, subject }) => kind === "review" && subject?.fingerprint === fingerprint);
    const job =
      reviews.find(({ id }) => id === own && id !== this.#ended) ??
      reviews.find(({ id }) => id === this.#job) ??
      reviews.find(isUnderWay);
    if (!job) return;
    this.#bar.value = job.progress;
    if (!isUnderWay(job)) {
      [this.#job, this.#ended] = [undefined, job.id === own ? own : this.#ended];
      this.#invite();
      if (job.drills) this.onReviewed(job);
      if (!["failed", "interrupted"].includes(job.state)) return;
      const why = job.state === "failed" ? job.sentences[0] : `The review of ${job.title} was interrupted.`;
      this.#body.prepend(html("div", { class: "banner" }, html("span", {}, ...coded(why)), resumeButton(job, this.jobs)));
      this.element.hidden = false;
    } else if (job.id !== this.#job) {
      this.#job = job.id;
      const stop = command("Stop, and keep what is found", () => this.jobs.cancel(job.id));
      this.#body.replaceChildren(
        html("p", { class: "busy" }, `Reviewing ${job.title}`),
        this.#bar,
        html("div", {}, stop),
      );
    }
  }

  get isInUse() {
    return this.#wasOpened || this.#job !== undefined;
  }
}
