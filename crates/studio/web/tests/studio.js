// A real server on a folder of its own, and pages of it in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BOARDWRIGHT, launchChromium } from "../../../report/web/tests/browser.js";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

export const PEOPLE = "first=human&second=human";

/**
 * @param {string} folder
 * @param {string} port
 */
async function serve(folder, port) {
  const server = spawn(BOARDWRIGHT, ["serve", "--folder", folder, "--port", port, "--json"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(server, "exit");
  const [line] = await Promise.race([once(server.stdout, "data"), exit]);
  /** @type {{ url: string }} */
  const { url } = JSON.parse(String(line));
  /** @param {NodeJS.Signals} signal */
  const end = (signal) => (server.kill(signal), exit);
  return { url, pid: server.pid, end };
}

/** @param {{ mayFail?: boolean }} [how] with `mayFail`, a request that fails is no error */
export async function startStudio({ mayFail = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "boardwright-"));
  let server = await serve(folder, "0");
  const { url, pid } = server;
  const browser = await launchChromium();

  /**
   * Uses a page at an address, in a browser that has never been there, and fails if anything is logged as an error
   * meanwhile. `tab` opens another page in that browser.
   * @param {string} hash
   * @param {(page: Page, tab: (hash: string) => Promise<Page>) => Promise<unknown>} use
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  async function visit(hash, use, options) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    /** @type {string[]} */
    const errors = [];
    context.on("console", (message) => {
      const isExpected = mayFail && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isExpected) errors.push(message.text());
    });
    context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
    context.setDefaultTimeout(60_000);
    const tab = async (/** @type {string} */ hash) => {
      const page = await context.newPage();
      await page.goto(server.url + hash);
      return page;
    };
    try {
      await use(await tab(hash), tab);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  }

  /**
   * Ends the server, and starts another on the same folder and port.
   * @param {{ signal?: NodeJS.Signals, meanwhile?: () => Promise<unknown>, otherPort?: boolean }} [how]
   */
  async function restart({ signal = "SIGKILL", meanwhile, otherPort = false } = {}) {
    await server.end(signal);
    try {
      await meanwhile?.();
    } finally {
      server = await serve(folder, otherPort ? "0" : new URL(server.url).port);
    }
  }

  async function stop() {
    await browser.close();
    await server.end("SIGINT");
    rmSync(folder, { recursive: true });
  }

  /**
   * @param {string} route
   * @param {object} [fields]
   * @returns {Promise<any>}
   */
  async function ask(route, fields) {
    const post = fields && { method: "POST", body: JSON.stringify(fields) };
    const response = await fetch(`${server.url}api/${route}`, { ...post, headers: { connection: "close" } });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  }

  return { folder, url, pid, visit, restart, stop, ask };
}

/**
 * @param {Page | import("playwright-core").Locator} page
 * @param {string} name
 */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * @param {Page | import("playwright-core").Locator} page
 * @param {string} name
 */
export const press = (page, name) => button(page, name).click();

/**
 * @param {Page} page
 * @param {string} name
 */
export const openView = (page, name) => page.locator("nav a", { hasText: name }).click();

/**
 * @param {Page} page
 * @param {string} text
 * @param {string} replacement
 */
export async function edit(page, text, replacement) {
  const editor = page.getByRole("textbox", { name: "Rules" });
  await shows(page, ".copy", text);
  await editor.evaluate((/** @type {HTMLTextAreaElement} */ input, text) => {
    input.focus();
    input.setSelectionRange(input.value.indexOf(text), input.value.indexOf(text) + text.length);
  }, text);
  await page.keyboard.insertText(replacement);
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await press(page, "Load");
  await page.getByLabel("Or paste").fill(text);
  await press(page.getByRole("dialog"), "Load");
}

/**
 * Starts a review of the first player in some games of chess.
 * @param {Page} page
 * @param {string} player
 * @param {string[]} games their moves
 */
export async function review(page, player, games) {
  const text = games.map((moves, round) => `[White "${player}"] [Black "${round}x"] ${moves} *\n`).join("\n");
  const file = { name: "mine.pgn", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByLabel("Whose games").selectOption(player);
  await button(page, "Review").dblclick();
}

/**
 * Waits for something outside the page.
 * @param {() => unknown} holds
 */
export async function until(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 2400, `it never came to hold: ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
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
  // Text that is fading in has too little contrast.
  await page.waitForFunction(() =>
    document.getAnimations().every((own) => own.playState !== "running" || own.effect?.getTiming().iterations !== 1),
  );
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
