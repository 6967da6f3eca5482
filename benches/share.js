// A shared page's size, its time to a playable board, its longest pause while the computer thinks, and its top level's
// score against `mcts:sims=1000`.
//
//     node benches/share.js [GAMES_IN_A_MATCH] [GAME…]

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { boardwright, launchChromium } from "../crates/report/web/tests/browser.js";
import { startEngine } from "../crates/share/web/engine/engine.js";
import { Line } from "../crates/share/web/engine/line.js";
import { SEATS } from "../crates/share/web/engine/planes.js";
import { chooseMove, startNetwork } from "../crates/share/web/opponent/opponent.js";

/** The match is played as on a device this many times slower. */
const SLOWDOWN = 10;
const [count = "20", ...named] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "boardwright-"));

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} path
 */
async function timed(browser, path) {
  const page = await browser.newPage();
  await page.addInitScript(() =>
    new MutationObserver(() => document.querySelector(".frame .targets") && performance.mark("playable")).observe(document, {
      childList: true,
      subtree: true,
    }),
  );
  await page.goto(pathToFileURL(path).href);
  await page.getByLabel("Opponent").selectOption("strongest");
  const playable = await page.evaluate(() => performance.getEntriesByName("playable")[0].startTime);
  await page.getByLabel("You play").selectOption("second");
  const pause = await page.evaluate(async () => {
    let longest = 0;
    while (document.querySelector(".thinking")) {
      const before = performance.now();
      await new Promise((resolve) => setTimeout(resolve));
      longest = Math.max(longest, performance.now() - before);
    }
    return longest;
  });
  await page.close();
  return { "playable, ms": Math.round(playable), "longest pause, ms": Math.round(pause) };
}

/**
 * @param {string} game
 * @param {string} path
 */
async function match(game, path) {
  /** @type {{ bundle: Bundle }} */
  const { bundle } = JSON.parse(readFileSync(path, "utf8").split('id="report">')[1].split("</script>")[0]);
  const [network, engine, now] = [await startNetwork(bundle), await startEngine(bundle), performance.now];
  const results = { wins: 0, draws: 0, losses: 0 };
  performance.now = () => SLOWDOWN * now.call(performance);
  for (let number = 0; number < Number(count); number++) {
    const [line, seat] = [new Line(engine, bundle, bundle.start), number % 2];
    while (Array.isArray(engine.next())) {
      const theirs = ["best", game, "mcts:sims=1000", "--after", line.moves.join(" "), "--seed", String(number + 1)];
      if (engine.turn !== seat) line.playNamed(boardwright(...theirs).move);
      else for (const step of chooseMove(network, { start: line.start, steps: line.steps, level: "strongest" })) line.play(step);
    }
    const { result } = line.position();
    results[result === "draw" ? "draws" : result === SEATS[seat] ? "wins" : "losses"] += 1;
  }
  performance.now = now;
  return results;
}

const browser = await launchChromium();
for (const game of named.length > 0 ? named : ["breakthrough", "connect-four"]) {
  const { path, bytes } = boardwright("share", game, "-o", join(folder, "game.html"));
  console.log(game, { bytes, ...(await timed(browser, path)), ...(await match(game, path)) });
}
await browser.close();
rmSync(folder, { recursive: true });
