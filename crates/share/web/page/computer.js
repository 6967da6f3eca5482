// Asks the worker for the computer's moves.

/** A quicker answer is held back, so that a person sees their own move first. */
const LEAST_MS = 350;

/** @type {Record<Level, string>} */
export const LEVEL_NAMES = { beginner: "Beginner", keen: "Keen", strongest: "Strongest" };

export class Computer {
  /** @type {Worker | null} */
  #worker = null;
  #source = URL.createObjectURL(new Blob([document.getElementById("worker")?.textContent ?? ""], { type: "text/javascript" }));
  /** @type {symbol | null} The question that is being answered. */
  #asked = null;

  /** @param {Bundle} bundle */
  constructor(bundle) {
    this.bundle = bundle;
  }

  /** Starts the worker, so that it is ready when it is asked. */
  wake() {
    if (this.#worker) return this.#worker;
    this.#worker = new Worker(this.#source);
    this.#worker.postMessage(this.bundle);
    return this.#worker;
  }

  /** Gives up the question that is being answered, if there is one. */
  cancel() {
    if (!this.#asked) return;
    this.#worker?.terminate();
    this.#worker = this.#asked = null;
  }

  /**
   * @param {Question} question
   * @returns {Promise<number[] | null>} the steps of a move, unless the question was given up
   */
  async move(question) {
    this.cancel();
    const [worker, asked] = [this.wake(), Symbol()];
    this.#asked = asked;
    /** @type {Promise<{ steps?: number[], error?: string }>} */
    const answer = new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve({ error: message ?? "its worker did not start" });
    });
    worker.postMessage(question);
    const [{ steps, error }] = await Promise.all([answer, new Promise((resolve) => setTimeout(resolve, LEAST_MS))]);
    if (this.#asked !== asked) return null;
    if (!steps) this.cancel();
    this.#asked = null;
    if (!steps) throw new Error(error);
    return steps;
  }
}
