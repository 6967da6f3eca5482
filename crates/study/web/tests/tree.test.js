// Points at the tiles of a study's game tree in Chromium. BOARDWRIGHT and CHROMIUM name the programs to use.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

test("pointing at a tile names its moves and value, and a click goes into it", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "boardwright-"));
  context.after(() => rmSync(folder, { recursive: true }));
  execFileSync(process.env.BOARDWRIGHT ?? "target/release/boardwright", ["study", "tic-tac-toe", "-o", folder]);
  const onPath = (process.env.PATH ?? "").split(delimiter).map((place) => join(place, "chromium"));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
  context.after(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
  const picture = page.locator(".tree > svg");
  await picture.hover();
  assert.equal(await page.textContent(".reading"), "50.0% b2");
  await picture.click();
  assert.equal(await page.locator(".choices li").count(), 8);
  await page.getByText("Zoom out").click();
  assert.equal(await page.locator(".choices li").count(), 9);
});
