// Train: a review of someone's games, and drills from it.

import * as address from "../address.js";
import { Latest, call, resultUrl } from "../api.js";
import { html } from "../shared.js";
import { acceptDrops, button, card, outLink } from "../ui.js";
import { counted } from "../words.js";
import { DrillBoard } from "./drill.js";
import { Intake } from "./intake.js";
import { nextDrill, tacticRows } from "./progress.js";

export class TrainView {
  /** @type {Routes["training"]} */
  training = { review: null, attempts: [] };
  #tactics = html("div", { class: "tactics" });
  #summary = html("div", { class: "stack advice" });

  /** @param {import("../main.js").Context} context */
  constructor(context) {
    this.session = context.session;
    this.lifetime = context.lifetime;
    this.loading = new Latest(context.lifetime);
    this.drill = new DrillBoard(context, this);
    this.intake = new Intake(context, () => this.#load(true));
    const more = button("New games", () => (this.intake.element.hidden = !this.intake.element.hidden), {
      icon: "upload",
      kind: "small",
    });
    const right = html("div", { class: "stack" }, this.drill.words, card("Your tactics", [], this.#tactics));
    this.room = html("div", { class: "drill-room" }, this.drill.stage, right, card("Review", [more], this.#summary));
    this.element = html("div", { class: "train-view" }, this.intake.element, this.room);
    this.room.hidden = this.intake.element.hidden = true;
    acceptDrops(this.element, (file) => this.intake.read(file));
  }

  /** @param {import("../session.js").Game} game */
  update({ rules }) {
    this.loading.run(rules.fingerprint, () => this.#load(false));
    const { review, attempts } = this.training;
    if (!review) return;
    const tactic = address.field("tactic");
    this.#tactics.replaceChildren(...tacticRows(review, attempts, tactic, (chosen) => this.next(chosen)));
    this.drill.stage.hidden = review.drills.length === 0;
    const index = parseInt(address.field("drill") ?? "", 10);
    if (review.drills.length === 0)
      this.drill.words.replaceChildren(
        html("h2", {}, "Nothing to drill"),
        html("p", {}, "The review found no tactical mistake in these games."),
      );
    else if (review.drills[index]) this.drill.open(rules, review, index);
    else this.next(tactic, { replace: true });
  }

  /** @param {boolean} isNew */
  async #load(isNew) {
    await this.attempted();
    const { review } = this.training;
    this.room.hidden = !review;
    this.intake.element.hidden = Boolean(review) && !this.intake.isBusy;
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
    this.#summary.replaceChildren(
      html("p", { class: "note" }, facts),
      ...points,
      outLink("The whole review", resultUrl(`${review.folder}/index.html`)),
    );
    if (isNew) address.go(address.link({ drill: null, tactic: null }), { replace: true });
  }

  async attempted() {
    this.training = await call("training", { ...this.session.game?.fields }, this.lifetime);
    if (this.session.game) this.update(this.session.game);
  }

  next(tactic = address.field("tactic"), how = {}) {
    const { review, attempts } = this.training;
    const current = review?.drills[Number(address.field("drill") ?? -1)] ? Number(address.field("drill")) : -1;
    this.drill.latest.cancel();
    address.go(address.link({ tactic, drill: nextDrill(review?.drills ?? [], attempts, tactic, current) }), how);
  }
}
