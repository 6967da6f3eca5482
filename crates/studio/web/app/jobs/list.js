// The folder's jobs, which another tab or another server may also start and end.

import { call, coalesced, connection, pause } from "../api.js";

const [RUNNING_POLL_MS, IDLE_POLL_MS] = [400, 2000];

export class JobList extends EventTarget {
  /** @type {Job[]} The newest first. */
  all = [];
  /** @type {number | null} The job that this tab started or resumed last. */
  own = null;
  /** Counts those, so that a list from before one is not shown after it. */
  #starts = 0;
  #text = "";

  refresh = coalesced(async () => {
    const starts = this.#starts;
    // A list that is refused is asked for again soon enough.
    const all = await call("jobs").catch(() => this.all);
    const text = JSON.stringify(all);
    if (text === this.#text || starts !== this.#starts) return;
    [this.all, this.#text] = [all, text];
    this.dispatchEvent(new Event("change"));
  });

  async watch() {
    connection.addEventListener("change", async () => {
      // Until the server has said what became of them, none is known to be running.
      const unknown = (/** @type {Job} */ job) =>
        job.state === "running" ? { ...job, state: /** @type {const} */ ("unknown") } : job;
      if (connection.isLost) [this.all, this.#text] = [this.all.map(unknown), ""];
      this.dispatchEvent(new Event("change"));
      this.refresh();
    });
    this.refresh();
    for (let waited = 0; ; waited += RUNNING_POLL_MS) {
      await pause(RUNNING_POLL_MS);
      const isDue = waited % IDLE_POLL_MS === 0 || this.all.some(isUnderWay);
      if (isDue && !document.hidden) this.refresh();
    }
  }

  /**
   * @param {"jobs/study" | "jobs/train" | "jobs/invent" | "jobs/review" | "jobs/share" | "jobs/resume"} route
   * @param {object} fields
   */
  async start(route, fields) {
    try {
      this.own = (await call(route, fields)).id;
      // A job that is resumed would show as it had ended.
      this.all = this.all.map((job) => (job.id === this.own ? { ...job, state: "running" } : job));
    } finally {
      [this.#starts, this.#text] = [this.#starts + 1, ""];
      this.refresh();
    }
  }

  /** @param {number} id */
  cancel(id) {
    return call("jobs/cancel", { id });
  }
}

/** @param {Job} job */
export const isUnderWay = ({ state }) => state === "running" || state === "unknown";
