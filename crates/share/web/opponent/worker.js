// The opponent thinks in a worker, so that the page never waits for it. The first message is the bundle.

import { chooseMove, startNetwork } from "./opponent.js";

/** @type {ReturnType<typeof startNetwork> | undefined} */
let network;

addEventListener("message", async ({ data }) => {
  try {
    if (network) postMessage({ steps: chooseMove(await network, data) });
    else network = startNetwork(data);
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
