// One job: what it is of, how it is going, and what came of it.

import * as address from "../address.js";
import { call, resultUrl } from "../api.js";
import { PERSON } from "../play/seats.js";
import { html } from "../shared.js";
import { coded, command, outLink, progressBar } from "../ui.js";
import { clock, moment, percent, titled } from "../words.js";
import { curve } from "./curve.js";
import { isUnderWay } from "./list.js";

/**
 * Opens a view of the rules that a job had.
 * @param {Job} job
 * @param {string} view
 * @param {address.Changes} fields
 */
async function openGame({ id }, view, fields = {}) {
  const { game, set } = await call("jobs/game", { id });
  address.go(address.gameLink(game, view, { set: address.optionsField(set), ...fields }));
}

/**
 * @param {Job} job
 * @param {Job["results"][0]} result
 */
function resultButton(job, { label, file, download, game, player }) {
  if (download) return html("a", { class: "button primary", href: resultUrl(download), download: "" }, label);
  if (file) return outLink(label, resultUrl(file));
  if (game) return html("a", { class: "button primary", href: address.gameLink(game, "rules") }, label);
  return command(label, () => openGame(job, "play", { first: PERSON, second: player ?? null }), { kind: "primary" });
}

/**
 * The button for a job that did not finish.
 * @param {Job} job
 * @param {import("./list.js").JobList} jobs
 */
export const resumeButton = ({ id, checkpoint }, jobs) =>
  command(checkpoint ? "Resume" : "Run again", () => jobs.start("jobs/resume", { id }), { icon: "play" });

/** @param {Job} job */
function provenance({ id, kind, subject, seed }) {
  if (!kind) return "";
  const options = Object.entries(subject?.set ?? {}).map((option) => option.join(" = "));
  const facts = [subject?.game, ...options, `seed ${seed}`, moment(id)].filter(Boolean).join(" · ");
  const draft = subject?.draft ? html("span", { class: "state draft" }, "unsaved draft") : "";
  return html("p", { class: "note provenance" }, draft, facts);
}

/** It is changed in place, so that its button keeps the focus. */
export class JobCard {
  #state = html("span");
  #activity = html("p", { class: "note" });
  #bar = progressBar("Progress", 0);
  #picture = html("div");
  #ending = html("div", { class: "stack" });
  #shown = "";

  /**
   * @param {Job} job
   * @param {import("./list.js").JobList} jobs
   */
  constructor(job, jobs) {
    this.jobs = jobs;
    const cancel = async () => {
      await jobs.cancel(job.id);
      if (!this.cancel.hidden) Object.assign(this.cancel, { disabled: true, textContent: "Stopping…" });
    };
    this.cancel = command("Cancel", cancel, { kind: "small" });
    const words = html("div", { class: "stack" }, provenance(job), this.#bar, this.#activity, this.#ending);
    const title = html("h2", {}, job.kind ? `${titled(job.kind)}: ${job.title}` : job.title);
    this.element = html(
      "article",
      { class: "card job" },
      html("header", {}, title, this.#state, this.cancel),
      html("div", { class: "job-body" }, words, this.#picture),
    );
  }

  /** @param {Job} job */
  show(job) {
    if (JSON.stringify(job) === this.#shown) return;
    this.#shown = JSON.stringify(job);
    const { state, activity, progress, seconds, folder } = job;
    const isRunning = state === "running";
    Object.assign(this.#state, { className: `state ${state}`, textContent: state });
    this.cancel.hidden = this.#bar.hidden = !isRunning;
    if (!isRunning) Object.assign(this.cancel, { disabled: false, textContent: "Cancel" });
    this.#bar.value = progress;
    const facts = isRunning ? [percent(progress), activity, clock(seconds)] : [clock(seconds), `\`${folder}\``];
    this.#activity.replaceChildren(...coded(facts.filter(Boolean).join(" · ")));
    this.#activity.hidden = !job.kind;
    this.#picture.replaceChildren(curve(job));
    this.#ending.replaceChildren(...(isUnderWay(job) ? [] : this.#outcome(job)));
  }

  /** @param {Job} job */
  #outcome(job) {
    const { kind, state, sentences, results, subject, drills, folder } = job;
    const buttons = [
      ...(kind && state !== "done" ? [resumeButton(job, this.jobs)] : []),
      ...results.map((result) => resultButton(job, result)),
      ...(drills ? [command("Do its drills", () => openGame(job, "train", { review: folder }), { kind: "primary" })] : []),
      ...(subject ? [command("Its rules", () => openGame(job, "rules"))] : []),
    ];
    const told = sentences.map((sentence) => html("li", {}, ...coded(sentence)));
    return [
      told.length > 0 ? html("ul", {}, ...told) : "",
      buttons.length > 0 ? html("div", { class: "row" }, ...buttons) : "",
    ];
  }
}
