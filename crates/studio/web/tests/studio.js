// A real server on a folder of its own, and pages of it in Chromium. BOARDWRIGHT and CHROMIUM name the programs to use.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export async function startStudio() {
  const folder = mkdtempSync(join(tmpdir(), "boardwright-"));
  const command = process.env.BOARDWRIGHT ?? "target/release/boardwright";
  const server = spawn(command, ["serve", "--folder", folder, "--port", "0", "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  /** @type {{ url: string }} */
  const { url } = JSON.parse(String((await once(server.stdout, "data"))[0]));
  const onPath = (process.env.PATH ?? "").split(delimiter).map((place) => join(place, "chromium"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });

  /**
   * Uses a page at an address, and fails if anything is logged as an error meanwhile.
   * @param {string} hash
   * @param {(page: Page) => Promise<unknown>} use
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  async function visit(hash, use, options) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    const page = await context.newPage();
    /** @type {string[]} */
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.setDefaultTimeout(60_000);
    try {
      await page.goto(url + hash);
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  }

  async function stop() {
    await browser.close();
    server.kill("SIGINT");
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }

  return { folder, url, pid: server.pid, visit, stop };
}

/**
 * The middle of a square, or of an edge that can be built on.
 * @param {Page} page
 * @param {string} place
 * @returns {Promise<[number, number]>}
 */
export function middleOf(page, place) {
  return page.locator(`.frame :is([data-square=${place}], [data-edge=${place}])`).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
}

/**
 * @param {Page} page
 * @param {string[]} places
 */
export async function click(page, ...places) {
  for (const place of places) await page.mouse.click(...(await middleOf(page, place)));
}

/**
 * Waits for a piece or a wall to stand somewhere.
 * @param {Page} page
 * @param {string} place
 */
export const standsOn = (page, place, what = "") =>
  page.locator(`.frame [data-place=${place}]`, { hasText: what }).waitFor({ state: "attached" });

/**
 * Fails on any serious finding of axe, and if the page is wider than its window.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  /** @type {{ violations: { id: string, impact: string, nodes: { html: string }[] }[] }} */
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= (page.viewportSize()?.width ?? 0));
}
