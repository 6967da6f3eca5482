// Jobs: starting long work, and watching it.

import * as address from "../address.js";
import { resultUrl } from "../api.js";
import { PERSON } from "../play/seats.js";
import { html } from "../shared.js";
import { button, card, coded, labelled, outLink, progressBar, select } from "../ui.js";
import { clock, percent, titled } from "../words.js";
import { curve } from "./curve.js";

const EFFORTS = [
  ["quick", "Quick: seconds"],
  ["normal", "Normal: about a minute"],
  ["deep", "Deep: several minutes"],
];
const METHODS = [
  ["strong", "The strong player"],
  ["logic", "Logic features"],
  ["glem", "Pattern tables"],
  ["dqn", "Q-learning network"],
  ["genetic", "Evolved network"],
];

/** @param {(string | number | boolean | null)[][]} choices each a field's value and its label */
const choice = (choices) => select(choices.map(([value, label]) => [JSON.stringify(value), String(label)]));

/** @param {number[]} amounts */
const minutes = (amounts) =>
  choice(amounts.map((amount) => [amount, amount < 1 ? `${60 * amount} seconds` : `${amount} min`]));

/** @param {Job["results"][0]} result */
function resultLink({ label, file, game, player }) {
  if (file) return outLink(label, resultUrl(file));
  const seats = { ...address.BEGINNING, first: PERSON, second: player ?? null };
  const href = player
    ? address.link({ ...seats, ...(game && { game }) }, "play")
    : address.gameLink(game ?? "", "rules");
  return html("a", { class: "button primary", href }, label);
}

/** One job's card, which is changed in place so that its button keeps the focus. */
class JobCard {
  #state = html("span");
  #activity = html("p", { class: "note" });
  #bar = progressBar("Progress", 0);
  #picture = html("div");
  #ending = html("div", { class: "stack" });

  /**
   * @param {Job} job
   * @param {() => void} cancel
   */
  constructor({ kind, title }, cancel) {
    this.cancel = button("Cancel", () => cancel(), { kind: "small" });
    this.cancel.addEventListener("click", () =>
      Object.assign(this.cancel, { disabled: true, textContent: "Stopping…" }),
    );
    const words = html("div", { class: "stack" }, this.#bar, this.#activity, this.#ending);
    const heading = html("header", {}, html("h2", {}, `${titled(kind)}: ${title}`), this.#state, this.cancel);
    this.element = html(
      "article",
      { class: "card job" },
      heading,
      html("div", { class: "job-body" }, words, this.#picture),
    );
  }

  /** @param {Job} job */
  show(job) {
    const { state, activity, progress, seconds, folder, sentences, results } = job;
    if (this.#state.textContent === state && state !== "running") return;
    Object.assign(this.#state, { className: `state ${state}`, textContent: state });
    this.cancel.hidden = this.#bar.hidden = state !== "running";
    this.#bar.value = progress;
    const facts =
      state === "running"
        ? [percent(progress), activity, clock(seconds)]
        : [clock(seconds), results.length > 0 && `\`${folder}\``];
    this.#activity.replaceChildren(...coded(facts.filter(Boolean).join(" · ")));
    this.#picture.replaceChildren(curve(job));
    const told = sentences.length > 0 ? html("ul", {}, ...sentences.map((sentence) => html("li", {}, sentence))) : "";
    this.#ending.replaceChildren(
      told,
      results.length > 0 ? html("div", { class: "row" }, ...results.map(resultLink)) : "",
    );
  }
}

export class JobsView {
  /** @type {Map<number, JobCard>} */
  #cards = new Map();
  #list = html("div", { class: "stack" });
  #none = html("p", { class: "empty note" }, "Jobs run beside everything else, and leave their results in the folder.");

  /** @param {import("../main.js").Context} context */
  constructor({ session, jobs, lifetime }) {
    this.jobs = jobs;
    /**
     * @param {string[]} words its title, what it is for, and its button
     * @param {Parameters<typeof jobs.start>[0]} route
     * @param {[string, string, HTMLSelectElement][]} controls each a field's name, its label and its control
     */
    const starter = ([title, purpose, verb], route, controls) => {
      const start = () =>
        jobs.start(route, {
          ...session.game?.fields,
          ...Object.fromEntries(controls.map(([name, , { value }]) => [name, JSON.parse(value)])),
        });
      const fields = html(
        "div",
        { class: "fields" },
        ...controls.map(([, label, control]) => labelled(label, control)),
      );
      return card(
        title,
        [],
        html(
          "div",
          { class: "stack" },
          html("p", { class: "note" }, purpose),
          fields,
          button(verb, start, { kind: "primary" }),
        ),
      );
    };
    const starters = html(
      "div",
      { class: "starters" },
      starter(
        [
          "Study",
          "Is this game fair, deep and decisive? It is played thousands of times, and you get a report.",
          "Start a study",
        ],
        "jobs/study",
        [
          ["effort", "Effort", choice(EFFORTS)],
          ["minutes", "Or think for", choice([[null, "As it needs"], ...[2, 10, 60].map((amount) => [amount, `${amount} min`])])],
        ],
      ),
      starter(
        ["Training", "Teach a player this game by self-play, and then meet it at the board.", "Start training"],
        "jobs/train",
        [
          ["method", "Method", choice(METHODS)],
          ["minutes", "Time", minutes([0.5, 2, 10, 60])],
        ],
      ),
      starter(
        [
          "Invention",
          "Evolve new chess-like games, each with its rules in words, its pieces and a study.",
          "Start inventing",
        ],
        "jobs/invent",
        [
          [
            "variants",
            "Start from",
            choice([
              [false, "Nothing"],
              [true, "This game"],
            ]),
          ],
          ["minutes", "Time", minutes([2, 10, 30, 120])],
        ],
      ),
    );
    this.element = html("div", { class: "jobs-view" }, starters, this.#list, this.#none);
    jobs.addEventListener("change", () => this.update(), { signal: lifetime });
    jobs.refresh();
  }

  update() {
    this.#none.hidden = this.jobs.all.length > 0;
    for (const job of this.jobs.all.toReversed()) {
      const known = this.#cards.get(job.id);
      const jobCard = known ?? new JobCard(job, () => this.jobs.cancel(job.id));
      if (!known) this.#list.prepend(jobCard.element);
      this.#cards.set(job.id, jobCard);
      jobCard.show(job);
    }
  }
}
