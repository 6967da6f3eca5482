// Plays shared pages from disk and from a static host.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { boardwright, launchChromium } from "../../../report/web/tests/browser.js";
import { PHONE, assertAccessible, click, middleOf, standsOn } from "../../../studio/web/tests/studio.js";

/** @typedef {import("playwright-core").Page} Page */

const TEXT = `</script><img src=x onerror="document.title='ran'"> & ü`;
const folder = mkdtempSync(join(tmpdir(), "boardwright-"));
const chromium = await launchChromium();

after(async () => {
  await chromium.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
function share(...words) {
  const output = join(mkdtempSync(join(folder, "page-")), "game.html");
  const { path, bytes } = boardwright("share", ...words, "--minutes", "0.005", "-o", output);
  assert.ok(bytes === readFileSync(path).length && bytes <= 2e6);
  return pathToFileURL(path).href;
}

/**
 * Uses a page, and fails if it logs an error or asks the network for anything.
 * @param {string} url
 * @param {(page: Page) => Promise<unknown>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function visit(url, use, options) {
  const context = await chromium.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  const [page, faults] = [await context.newPage(), /** @type {string[]} */ ([])];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("request", (request) => /^http/.test(request.url()) && !request.isNavigationRequest() && faults.push(request.url()));
  page.setDefaultTimeout(60_000);
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/**
 * @param {Page} page
 * @param {string | RegExp} text
 */
const says = (page, text) => page.locator(".status", { hasText: text }).waitFor();

/**
 * @param {Page} page
 * @param {string} name
 */
const press = (page, name) => page.getByRole("button", { name }).click();

/** @param {Page} page */
const twoPlayers = (page) => page.getByLabel("Opponent").selectOption({ label: "Another person" });

const noughts = share("tic-tac-toe");

test("a study shows the playtests, and plays its game and its puzzles", async () => {
  const [output, file] = [join(folder, "study"), join(folder, "four.jsonl")];
  const game = ["connect-four", "--set", "columns=5", "--set", "rows=4"];
  await visit(share(...game), async (page) => {
    await twoPlayers(page);
    await click(page, "a4", "b4", "a4", "b4", "a4", "b4", "a4");
    await page.getByLabel("Your comment").fill(TEXT);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save game")]);
    await download.saveAs(file);
  });
  const [study] = boardwright("study", ...game, "--effort", "quick", "--playtests", file, file, "-o", output).studies;
  assert.deepEqual([study.playtests.games, study.playtests.groups[0].first.wins], [1, 1]);
  await visit(pathToFileURL(join(output, "index.html")).href, async (page) => {
    assert.equal(await page.locator("#game-1-playtests td.prose").textContent(), TEXT);
    await page.locator("#game-1-play").scrollIntoViewIfNeeded();
    const board = page.frameLocator("[name=play]");
    await board.locator("[data-square=c1]").click({ force: true });
    await board.locator(".moves li").nth(1).waitFor();

    await page.getByRole("button", { name: "Try it on the board" }).first().click();
    const [puzzle, { solution, position }] = [page.frameLocator("[name=challenge-0]"), study.puzzles[0]];
    const wrong = boardwright("moves", ...game, "--position", position).moves.find((/** @type {string} */ move) => move !== solution);
    await puzzle.locator(`[data-square=${wrong}]`).click({ force: true });
    await puzzle.getByText("Try again.").waitFor();
    await puzzle.locator(`[data-square=${solution}]`).click({ force: true });
    await puzzle.getByText("is right").waitFor();
  });
});

test("a link carries a game to a friend and back, and a bad one says why", async () => {
  const server = createServer((_, response) => response.end(readFileSync(new URL(noughts)))).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const linkOf = async (/** @type {Page} */ page) => {
    await press(page, "Copy link");
    return page.getByLabel("The link").inputValue();
  };
  await visit(`http://127.0.0.1:${port}/`, async (mine) => {
    await twoPlayers(mine);
    await click(mine, "b2");
    const sent = await linkOf(mine);
    await visit(sent, async (theirs) => {
      await standsOn(theirs, "b2");
      await click(theirs, "a1");
      await mine.goto(await linkOf(theirs));
    });
    await standsOn(mine, "a1");
    await mine.getByRole("button", { name: "Save game", exact: true }).waitFor();
    await mine.goto(sent.replace("moves=b2", "moves=b2.b2"));
    await says(mine, "move 2, “b2”, is not legal");
    await mine.goto(sent.replace("rules=", "rules=0"));
    await says(mine, "another version");
    await standsOn(mine, "a1");
  }).finally(() => server.close());
});

test("on a phone, chess marks a check, castles by king then rook, and takes moves back", async () => {
  const url = share("chess", "--after", "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
  const tap = async (/** @type {Page} */ page, /** @type {string[]} */ ...squares) => {
    for (const square of squares) await page.touchscreen.tap(...(await middleOf(page, square)));
  };
  const play = async (/** @type {Page} */ page) => {
    await tap(page, "e1", "h1");
    await standsOn(page, "g1", "king");
    await page.locator(".moves li").nth(1).waitFor();
    await press(page, "Take back");
    await page.locator("h1").scrollIntoViewIfNeeded();
    await tap(page, "c4", "f7");
    await page.locator(".check circle").waitFor({ state: "attached" });
    await press(page, "Resign");
    await says(page, /Black wins\s*resignation/);
    await assertAccessible(page);
  };
  await visit(url, play, PHONE);
});

test("a computer that fails says so, and moves when it is asked again", () =>
  visit(noughts, async (page) => {
    await page.locator(".frame").waitFor();
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = postMessage;
        postMessage.call(this, { start: null });
      };
    });
    await click(page, "a1");
    await press(page, "Try again");
    await page.locator(".moves li").nth(1).waitFor();
  }));

test("a game of dice is played to its end against the computer", () =>
  visit(share("pig", "--set", "goal=8"), async (page) => {
    const over = page.locator(".status.over");
    while (!(await over.isVisible())) {
      const button = page.locator(".bar button").last();
      await button.or(over).first().waitFor();
      const roll = page.getByRole("button", { name: "Roll" });
      await ((await roll.isVisible()) ? roll : button).click({ timeout: 500 }).catch(() => null);
    }
    await says(page, "wins");
    assert.ok((await page.locator(".die").count()) > 0);
  }));
