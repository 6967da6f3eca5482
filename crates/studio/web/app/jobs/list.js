// The server's jobs, kept fresh while any is running.

import { call, coalesced, pause } from "../api.js";

const POLL_MS = 400;

export class JobList extends EventTarget {
  /** @type {Job[]} The newest first. */
  all = [];

  async #fetch() {
    this.all = await call("jobs");
    this.dispatchEvent(new Event("change"));
  }

  refresh = coalesced(async () => {
    await this.#fetch();
    while (this.all.some(({ state }) => state === "running")) await pause(POLL_MS).then(() => this.#fetch());
  });

  /**
   * @param {"jobs/study" | "jobs/train" | "jobs/invent" | "jobs/review"} route
   * @param {object} fields
   */
  async start(route, fields) {
    const { id } = await call(route, fields);
    this.refresh();
    return id;
  }

  /** @param {number} id */
  cancel(id) {
    return call("jobs/cancel", { id });
  }
}
