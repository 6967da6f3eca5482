// One whole playtest in each browser. Puppeteer drives them, since Playwright needs a Firefox of its own making.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { CHROMIUM, FIREFOX, boardwright } from "../../../report/web/tests/browser.js";

const TEXT = `</script><img src=x onerror=alert(1)> & "so" on`;
const folder = mkdtempSync(join(tmpdir(), "boardwright-"));
const rules = join(folder, "noughts.bw");
writeFileSync(rules, 'extends tic-tac-toe\ngame "</script><b>Noughts"\nabout "<b>Bold</b> claims."\n');
const url = pathToFileURL(boardwright("share", rules, "--minutes", "0.005", "-o", join(folder, "game.html")).path).href;

after(() => rmSync(folder, { recursive: true }));

/** @type {Record<string, (downloads: string) => import("puppeteer-core").LaunchOptions>} */
const BROWSERS = {
  Chromium: (downloadPath) => ({
    executablePath: CHROMIUM,
    args: ["--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    downloadBehavior: { policy: "allow", downloadPath },
  }),
  Firefox: (downloads) => ({
    browser: "firefox",
    executablePath: FIREFOX,
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
  }),
};

/** @param {import("puppeteer-core").Page} page */
async function playToTheEnd(page) {
  await page.waitForSelector(".frame");
  await page.select("select", "strongest");
  while (!(await page.$(".status.over"))) {
    const [square, x, y] = await page.$$eval("[data-square]", (cells) => {
      const nameOf = (/** @type {Element} */ cell) => cell.getAttribute("data-square");
      const free = cells.filter((cell) => !document.querySelector(`[data-place=${nameOf(cell)}]`))[0];
      const { x, y, width, height } = free.getBoundingClientRect();
      return [nameOf(free), x + width / 2, y + height / 2];
    });
    await page.mouse.click(Number(x), Number(y));
    await page.waitForSelector(`.table:not(.thinking) [data-place=${square}]`);
  }
}

for (const [name, options] of Object.entries(BROWSERS)) {
  test(`in ${name} a game is played to its end from disk, and its record reads back`, { timeout: 180_000 }, async (t) => {
    const downloads = mkdtempSync(join(folder, name));
    const browser = await launch({ ...options(downloads), defaultViewport: { width: 1280, height: 1000 } });
    t.after(() => browser.close());
    const [page, faults] = [await browser.newPage(), /** @type {unknown[]} */ ([])];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(url);
    await playToTheEnd(page);
    await page.type("textarea", TEXT);
    await page.type("[autocomplete=name]", "Ann");
    await page.reload();
    await page.waitForSelector(".status.over");
    assert.equal(await page.$("img, .masthead b"), null);
    assert.match(await page.title(), /^<\/script><b>Noughts/);
    await page.click(".side > :last-child button");

    const file = join(downloads, "script-b-noughts-playtest.jsonl");
    while (!t.signal.aborted && !(existsSync(file) && readdirSync(downloads).length === 1 && readFileSync(file).length)) await sleep(50);
    assert.equal(boardwright("records", rules, file).games, 1);
    const { first, second, result, tags } = JSON.parse(readFileSync(file, "utf8").split("\n")[1]);
    assert.deepEqual([first, second, result, tags.Comment], ["Ann", "Computer (Strongest)", "second", TEXT]);
    assert.deepEqual(faults, []);
  });
}
