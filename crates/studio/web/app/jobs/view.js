// Jobs: starting long work, and watching it.

import { html } from "../shared.js";
import { button, card, command, labelled, reveal, select } from "../ui.js";
import { JobCard } from "./card.js";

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

export class JobsView {
  /** @type {Map<number, JobCard>} */
  #cards = new Map();
  #list = html("div", { class: "stack" });
  #none = html("p", { class: "empty note" }, "Jobs run beside everything else, and stay in the folder.");
  /** @type {number | null} The last job of this tab's that has been brought into sight. */
  #revealed;

  /** @param {import("../main.js").Context} context */
  constructor({ session, jobs, lifetime }) {
    this.jobs = jobs;
    this.#revealed = jobs.own;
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
          command(verb, start, { kind: "primary" }),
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
          ["minutes", "Or think for", choice([[null, "As it needs"], ...[2, 10, 60].map((all) => [all, `${all} min`])])],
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
    this.element = html("div", { class: "jobs-view" }, switcher(starters), starters, this.#list, this.#none);
    jobs.addEventListener("change", () => this.update(), { signal: lifetime });
    jobs.refresh();
  }

  update() {
    const { all, own } = this.jobs;
    this.#none.hidden = all.length > 0;
    for (const [id, { element }] of this.#cards) {
      if (all.some((job) => job.id === id)) continue;
      element.remove();
      this.#cards.delete(id);
    }
    all.forEach((job, place) => {
      const jobCard = this.#cards.get(job.id) ?? new JobCard(job, this.jobs);
      const there = this.#list.children[place] ?? null;
      if (there !== jobCard.element) this.#list.insertBefore(jobCard.element, there);
      this.#cards.set(job.id, jobCard);
      jobCard.show(job);
      if (job.id !== own || own === this.#revealed) return;
      this.#revealed = own;
      reveal(jobCard.element);
    });
  }
}

/**
 * On a narrow screen only one of the forms shows, so that the jobs are in sight below it.
 * @param {HTMLElement} starters
 */
function switcher(starters) {
  const forms = [...starters.children];
  const choose = (/** @type {number} */ chosen) =>
    forms.forEach((form, index) => (buttons[index].ariaPressed = String(form.classList.toggle("chosen", index === chosen))));
  const buttons = forms.map((form, index) => button(form.ariaLabel ?? "", () => choose(index)));
  choose(0);
  return html("div", { class: "switcher", role: "group", "aria-label": "Kind of job" }, ...buttons);
}
