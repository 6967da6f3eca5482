// Train: the reviews of someone's games, and drills from one of them.

import * as address from "../address.js";
import { Latest, call, resultUrl } from "../api.js";
import { isUnderWay } from "../jobs/list.js";
import { html } from "../shared.js";
import { acceptDrops, button, card, coded, labelled, outLink, select } from "../ui.js";
import { counted, moment } from "../words.js";
import { DrillBoard } from "./drill.js";
import { Intake } from "./intake.js";
import { nextDrill, tacticRows } from "./progress.js";

/** @param {Routes["training"]["reviews"][0]} review */
function reviewLabel({ player, games, complete, started }) {
  return [player, `${counted(games, "game")}${complete ? "" : ", stopped"}`, started && moment(started)]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string | null} review */
const openReview = (review) => address.go(address.link({ review, drill: null, tactic: null }));

export class TrainView {
  /** @type {Routes["training"]} */
  training = { review: null, attempts: [], reviews: [], problem: null };
  /** @type {string | undefined} The fingerprint of the rules that it is for. */
  #loadedRules;
  #attempts = 0;
  #summarised = "";
  #tactics = html("div", { class: "tactics" });
  #summary = html("div", { class: "stack advice" });

  /** @param {import("../main.js").Context} context */
  constructor(context) {
    const { session, jobs, lifetime } = context;
    this.session = session;
    this.jobs = jobs;
    this.loading = new Latest(lifetime);
    this.drill = new DrillBoard(context, this);
    this.intake = new Intake(context, (job) => this.#reviewed(job));
    const toggle = () => (this.intake.element.hidden ? this.intake.open() : (this.intake.element.hidden = true));
    const more = button("New games", toggle, { icon: "upload", kind: "small" });
    const right = html("div", { class: "stack" }, this.drill.words, card("Your tactics", [], this.#tactics));
    this.room = html("div", { class: "drill-room" }, this.drill.stage, right, card("Review", [more], this.#summary));
    this.element = html("div", { class: "train-view" }, this.intake.element, this.room);
    this.room.hidden = this.intake.element.hidden = true;
    acceptDrops(this.element, (file) => this.intake.read(file));
    jobs.addEventListener("change", () => this.#load(), { signal: lifetime });
  }

  update() {
    this.intake.watch();
    this.#load();
    this.#show();
  }

  /**
   * Another tab's review only joins the list, since someone may be in the middle of a drill here.
   * @param {Job} job
   */
  #reviewed({ id, state, folder }) {
    if (id !== this.jobs.own && this.training.review) return;
    this.intake.element.hidden = true;
    // The server prefers a finished review to one that was cut short.
    openReview(state === "done" ? folder : null);
  }

  #load() {
    const [{ game }, review] = [this.session, address.field("review")];
    if (!game || address.view() !== "train") return;
    const ended = this.jobs.all.filter((job) => job.drills && !isUnderWay(job)).map(({ id, seconds }) => [id, seconds]);
    this.loading.run([game.rules.fingerprint, review, ended, this.#attempts], async (signal) => {
      const training = await call("training", { ...game.fields, review }, signal);
      if (address.view() !== "train" || review !== address.field("review")) return;
      const isFirst = this.#loadedRules !== game.rules.fingerprint;
      [this.training, this.#loadedRules] = [training, game.rules.fingerprint];
      if (isFirst || training.reviews.length === 0)
        this.intake.element.hidden = training.reviews.length > 0 && !this.intake.isInUse;
      // From now on the address names it, so that no later review takes its place.
      if (training.review && !review) address.go(address.link({ review: training.review.folder }), { replace: true });
      else if (!training.review && review && training.reviews.length === 0) openReview(null);
      else this.#show();
    });
  }

  #show() {
    const { review, reviews, attempts, problem } = this.training;
    const rules = this.session.game?.rules;
    if (!rules || rules.fingerprint !== this.#loadedRules) return;
    if (review && review.folder !== address.field("review")) return;
    this.room.hidden = reviews.length === 0;
    this.#summarise();
    const tactic = address.field("tactic");
    this.#tactics.replaceChildren(...(review ? tacticRows(review, attempts, tactic, (one) => this.next(one)) : []));
    this.drill.stage.hidden = !review?.drills.length;
    const index = parseInt(address.field("drill") ?? "", 10);
    if (!review?.drills.length) {
      const why = review ? "The review found no tactical mistake in these games." : `${problem}.`;
      this.drill.close();
      this.drill.words.replaceChildren(html("h2", {}, "Nothing to drill"), html("p", {}, ...coded(why)));
    } else if (review.drills[index]) this.drill.open(rules, review, index);
    else this.next(tactic, { replace: true });
  }

  #summarise() {
    const { review, reviews } = this.training;
    const key = JSON.stringify([review?.folder, reviews]);
    if (key === this.#summarised) return;
    this.#summarised = key;
    const choices = reviews.map((own) => [own.folder, reviewLabel(own)]);
    const chooser = select(choices, openReview);
    chooser.value = review?.folder ?? "";
    this.#summary.replaceChildren(reviews.length > 1 || !review ? labelled("Which review", chooser) : "");
    if (!review) return;
    const { games, engine, complete, advice } = review.summary;
    const facts = `${complete ? "" : "Stopped after "}${counted(games, "game")} of ${review.player}, checked by ${engine}.`;
    const points = advice.map(({ headline, habit, evidence, is_praise }) =>
      html(
        "div",
        { class: is_praise ? "praise" : "" },
        html("h3", {}, headline),
        html("p", {}, habit),
        html("p", { class: "note" }, evidence),
      ),
    );
    this.#summary.append(
      html("p", { class: "note" }, facts),
      ...points,
      outLink("The whole review", resultUrl(`${review.folder}/${review.page}`)),
    );
  }

  attempted() {
    this.#attempts += 1;
    this.#load();
  }

  next(tactic = address.field("tactic"), how = {}) {
    const { review, attempts } = this.training;
    const current = review?.drills[Number(address.field("drill") ?? -1)] ? Number(address.field("drill")) : -1;
    this.drill.close();
    address.go(address.link({ tactic, drill: nextDrill(review?.drills ?? [], attempts, tactic, current) }), how);
  }
}
