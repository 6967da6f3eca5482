// Plays the games of `in_node.rs` on the page's engine, and prints the endings that came up.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { startEngine } from "../web/engine/engine.js";
import { Line } from "../web/engine/line.js";
import { NOWHERE } from "../web/engine/planes.js";
import { startNetwork } from "../web/opponent/opponent.js";

const endings = new Set();

function factsOf(line) {
  const { turn, contents, check, counters, margin, result, ending, steps, roll } = line.position();
  const offers = steps.map(({ name, title, mark, piece, walls, partner }) => ({ name, title, mark, piece, walls, partner }));
  return tidied({ turn, contents, check, counts: counters.map(({ count }) => count), margin, result, ending, roll, steps: offers });
}

function tidied(facts) {
  for (const list of [facts.check, ...facts.steps.map(({ walls }) => walls)]) list?.sort();
  return { ...facts, margin: facts.margin === 0 ? 0 : facts.margin, steps: facts.steps.map((step) => JSON.stringify(step, Object.keys(step).sort())).sort() };
}

function compare(bundle, engine, network, game) {
  const line = new Line(engine, bundle, bundle.start);
  for (const { played, network: expected, ...facts } of game) {
    assert.deepEqual(factsOf(line), tidied(facts));
    if (expected) {
      const steps = engine.next().sort((a, b) => a - b);
      const found = [network.value(line.steps.at(-1) ?? NOWHERE), ...network.policy(steps)];
      found.forEach((number, at) => assert.ok(Math.abs(number - expected[at]) < 1e-3, `${number} for ${expected[at]} at ${at}`));
    }
    endings.add(facts.ending);
    if (played !== null) line.play(played);
  }
  const { moves } = line;
  while (line.steps.length > 0) line.undo();
  for (const move of moves) assert.ok(line.playNamed(move), move);
  if (game.at(-1).played === null) assert.equal(line.position().ending, game.at(-1).ending);
}

for await (const text of createInterface({ input: process.stdin })) {
  const { name, bundle, games } = JSON.parse(text);
  try {
    const network = bundle.model && (await startNetwork(bundle));
    const engine = network?.engine ?? (await startEngine(bundle));
    for (const game of games) compare(bundle, engine, network, game);
  } catch (error) {
    throw new Error(`in ${name}`, { cause: error });
  }
}
console.log([...endings].join(" "));
