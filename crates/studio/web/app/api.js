// Calls to the server, and ways to keep their answers in order.

/** Something for the user to read, and no fault of the page's. */
export class Refusal extends Error {}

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
  const response = await fetch(`/api/${route}`, { ...post, signal }).catch((error) => {
    throw signal?.aborted ? error : new Refusal("The studio does not answer. Is `boardwright serve` still running?");
  });
  const answer = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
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
   * Aborts the work before, unless that was for the same things.
   * @param {unknown} things
   * @param {(signal: AbortSignal) => unknown} work
   */
  run(things, work) {
    const key = JSON.stringify(things);
    if (key === this.#key || this.lifetime.aborted) return;
    this.cancel();
    this.#key = key;
    work(this.#controller.signal);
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
