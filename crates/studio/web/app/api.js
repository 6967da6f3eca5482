// Calls to the server, and ways to keep their answers in order.

/** Sent again, these would do their work twice, or write what is out of date. Any other is sent until it is answered. */
const UNREPEATABLE = /^(\w+\/save|pieces\/breed|jobs\/(study|train|invent|review|share|resume))$/;
const RETRY_MS = [100, 300, 600, 1000];
const UNAVAILABLE = 503;

/** Something for the user to read, and no fault of the page's. */
export class Refusal extends Error {
  /** Whether showing the view again tries the work again. */
  isRetriable = false;
}

/** No answer came to a request that cannot simply be sent again. */
export class Silence extends Refusal {}

/**
 * Throws an error of work that a view does whenever it is shown.
 * @param {unknown} error
 * @returns {never}
 */
export function throwRetriable(error) {
  if (error instanceof Refusal) error.isRetriable = true;
  throw error;
}

/** Tells of a "change" when the server stops answering, and when it answers again. */
export const connection = Object.assign(new EventTarget(), { isLost: false });

/** @param {boolean} isLost */
function setLost(isLost) {
  if (connection.isLost === isLost) return;
  connection.isLost = isLost;
  connection.dispatchEvent(new Event("change"));
}

/**
 * A request with no fields is a GET.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} [fields]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Routes[Route]>}
 */
export async function call(route, fields, signal) {
  const post = fields && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(fields),
  };
  for (let failures = 0; ; failures++) {
    const response = await fetch(`/api/${route}`, { ...post, signal }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    signal?.throwIfAborted();
    // One request that goes astray is not worth telling of.
    if (answer || failures > 0) setLost(!answer);
    if (answer && response?.ok) return answer;
    if (answer && response?.status !== UNAVAILABLE) throw new Refusal(answer.error);
    if (!answer && UNREPEATABLE.test(route))
      throw new Silence("The studio did not answer, so this may not have been done. Try again.");
    await pause(RETRY_MS[Math.min(failures, RETRY_MS.length - 1)], signal);
  }
}

/** @param {string} name one of the studio's results */
export const resultUrl = (name) => `/files/${name.split("/").map(encodeURIComponent).join("/")}`;

/**
 * The fields that carry a file.
 * @param {File} file
 * @returns {Promise<{ name: string, base64: string }>}
 */
export function upload(file) {
  if (file.size > 23 * 2 ** 20) throw new Refusal(`${file.name} is over 23 MB. Compress it, or take a part of it.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/**
 * Never runs `work` twice at once. Calls that come while it runs make it run once more.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let [isRunning, isWanted] = [false, false];
  const run = async () => {
    isWanted = true;
    if (isRunning) return;
    [isRunning, isWanted] = [true, false];
    try {
      await work();
    } finally {
      isRunning = false;
      if (isWanted) run();
    }
  };
  return run;
}

/** Work of which only the latest matters. The server drops a request that is aborted. */
export class Latest {
  #controller = new AbortController();
  /** @type {string | undefined} */
  #key;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.lifetime = lifetime;
    lifetime.addEventListener("abort", () => this.#controller.abort());
  }

  /**
   * Aborts the work before, unless that was for the same things and has not failed.
   * @param {unknown} things
   * @param {(signal: AbortSignal) => unknown} work
   */
  run(things, work) {
    const key = JSON.stringify(things);
    if (key === this.#key || this.lifetime.aborted) return;
    this.cancel();
    this.#key = key;
    const { signal } = this.#controller;
    Promise.resolve(work(signal)).catch((error) => {
      if (!signal.aborted) this.#key = undefined;
      throwRetriable(error);
    });
  }

  cancel() {
    this.#controller.abort();
    [this.#controller, this.#key] = [new AbortController(), undefined];
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
