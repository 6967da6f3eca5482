// Opens real studies from disk in Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { boardwright, launchChromium } from "../../../report/web/tests/browser.js";

const NAME = "</script><b>Salt & pepper</b>";
const RULES = `
game "${NAME}"
option size = 3
board size x size with edges
piece king
marker wall on edges, 3 in all
start first king on a1, second king on b2
move step: king goes (orthogonal not across wall) [not mine]
move build: drop wall on free edge
lose taken when no mine
draw walls-used-up when no wall left
`;

const folder = mkdtempSync(join(tmpdir(), "boardwright-"));
const browser = await launchChromium();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} games */
function study(...games) {
  const output = mkdtempSync(join(folder, "study-"));
  /** @type {{ studies: Study[] }} */
  const { studies } = boardwright("study", ...games, "--effort", "quick", "-o", output);
  return { url: pathToFileURL(join(output, "index.html")).href, studies };
}

/**
 * Fails if the page raises an error or asks for any other file.
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function open(url, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  await page.goto(url);
  assert.deepEqual(problems, []);
  return page;
}

writeFileSync(join(folder, "walls.bw"), RULES);
const walls = study(join(folder, "walls.bw"));
const hexes = study("hex", "--vary", "size=2,3");

test("a game's name stays text", async () => {
  const page = await open(walls.url);
  assert.equal(await page.textContent("h1"), NAME);
});

test("a sample game steps from its start to its end", async () => {
  const page = await open(walls.url);
  const { setup, samples } = walls.studies[0];
  const sample = samples[samples.length - 1];
  await page.getByLabel("Sample game", { exact: true }).selectOption({ index: samples.length - 1 });
  await page.getByLabel("Start", { exact: true }).click();
  const contents = { ...setup.contents };
  for (const { move, changes } of sample.moves) {
    await page.keyboard.press("ArrowRight");
    const drawn = Object.values(Object.assign(contents, changes)).filter(Boolean);
    assert.equal(await page.locator(".replay .piece, .replay .wall").count(), drawn.length);
    assert.equal(await page.textContent(".moves [aria-current]"), move);
  }
  assert.ok((await page.textContent(".status"))?.includes(sample.ending));
});

test("a moving piece is drawn as its evolved figure", async () => {
  const page = await open(walls.url);
  const outline = page.locator("[data-view=start] .piece.second .outline").first();
  assert.equal(await outline.getAttribute("d"), walls.studies[0].setup.kinds[0].figure?.outline);
});

test("every first move is on the board, whether it is a step, an edge or a hexagon", async () => {
  for (const { url, studies } of [walls, hexes]) {
    const page = await open(url);
    const titles = await page.locator("[data-view=openings] .heat title").allTextContents();
    const moves = studies.flatMap(({ openings }) => openings?.moves.map(({ move }) => move) ?? []);
    assert.deepEqual(titles.map((title) => title.split(":")[0]).sort(), moves.sort());
  }
});

test("nothing spills off a phone's screen, and dark mode is dark", async () => {
  for (const { url } of [walls, hexes]) {
    const page = await open(url, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(background.match(/\d+/g)?.every((channel) => Number(channel) < 60));
  }
});

test("the verdict and the charts need no script", async () => {
  const page = await open(hexes.url, { javaScriptEnabled: false });
  assert.ok(await page.getByText("forced win").first().isVisible());
  assert.ok(await page.locator(".plot").first().isVisible());
});
