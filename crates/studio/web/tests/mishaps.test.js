// Requests that fail, slips of the hand, and what is easily lost on the way.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PEOPLE, PHONE, assertAccessible, button, click, openView, paste, press } from "./studio.js";
import { review, shows, standsOn, startStudio, until } from "./studio.js";

const { folder, visit, stop, ask } = await startStudio({ mayFail: true });
after(stop);

/** @typedef {import("./studio.js").Page} Page */

/**
 * Spoils the next request to a route: it never arrives, its answer is lost, or it is refused.
 * @param {Page} page
 * @param {string} name
 * @param {"request" | "answer" | "refusal"} how
 */
function spoil(page, name, how) {
  let count = 0;
  return page.route(`**/api/${name}`, async (route) => {
    if (count++ > 0) return route.fallback();
    if (how === "refusal") return route.fulfill({ status: 500, json: { error: "the studio failed" } });
    if (how === "answer") await route.fetch();
    return route.abort();
  });
}

/**
 * Fails unless something is within the window, and above a phone's bar of views.
 * @param {Page} page
 * @param {string} selector
 */
async function assertInSight(page, selector) {
  const [box, bar] = await Promise.all([selector, "nav"].map((own) => page.locator(own).first().boundingBox()));
  assert.ok(box && bar && box.y >= 0 && box.y + box.height <= bar.y + 1, `${selector} is at ${JSON.stringify(box)}`);
}

test("a game goes on after a dropped request, a refused one and a player that fails", () =>
  visit("#play?game=connect-four&second=random", async (page) => {
    const hasPlies = (/** @type {number} */ count) => page.locator(".history button").nth(count - 1).waitFor();
    await page.getByLabel("Analysis").uncheck();
    for (const route of ["position", "best"]) await spoil(page, route, "request");
    await click(page, "a1");
    await hasPlies(2);

    await page.getByRole("combobox").nth(1).selectOption("human");
    await press(page, "New game");
    await page.locator(".history button").first().waitFor({ state: "detached" });
    await spoil(page, "position", "refusal");
    await click(page, "b1");
    await shows(page, ".toast", "the studio failed");
    await click(page, "c1");
    await standsOn(page, "c1");

    await spoil(page, "best", "refusal");
    await press(page, "Hint");
    await shows(page, ".toast", "the studio failed");
    await press(page, "Hint");
    await shows(page, ".expected", "Try");

    await page.goto(page.url().replace("second=human", "second=strong:model=lost.model"));
    await shows(page, ".log .banner", /gave no move.*lost.model/);
    await assertAccessible(page);
    await spoil(page, "best", "refusal");
    await page.getByRole("combobox").nth(1).selectOption("random");
    await shows(page, ".log .banner", "Random gave no move");
    await press(page, "Try again");
    await hasPlies(2);
  }));

test("an answer that is lost leaves one draft, one job and one attempt", () =>
  visit("#rules?game=kono", async (page) => {
    await standsOn(page, "a1");
    await spoil(page, "draft/save", "answer");
    await spoil(page, "rules", "refusal");
    await page.getByRole("textbox", { name: "Rules" }).press("?");
    await shows(page, ".health", "Not checked");
    await press(page, "Try again");
    await shows(page, ".health", /\d error/);
    await page.getByRole("textbox", { name: "Rules" }).press("!");
    await until(async () => (await ask("source", { game: "kono" })).draft?.text.includes("!"));

    await page.goto(page.url().replace(/#.*/, "#train?game=chess"));
    await review(page, "Ann", ["1. e4 e5 2. Nf3 Qg5 3. a3"]);
    await shows(page, ".task", "You played a3");
    await spoil(page, "training/attempt", "refusal");
    await click(page, "f3", "g5");
    await shows(page, ".toast", "the studio failed");
    await spoil(page, "training/attempt", "answer");
    await click(page, "f3", "g5");
    await shows(page, ".task", "Nxg5 is right");
    await shows(page, ".tactic", "1 of 1 solved");
    assert.equal(await page.getByText("first try").count(), 0);

    await openView(page, "Jobs");
    await spoil(page, "jobs/invent", "answer");
    await press(page, "Start inventing");
    await shows(page, ".toast", "may not have been done");
    await press(page, "Cancel");
    await shows(page, ".job .state", "cancelled");
    assert.equal((await ask("jobs")).length, 2);
    assert.deepEqual(readdirSync(folder), ["studio"]);
  }));

test("a mistyped option leaves the game as it was", () =>
  visit(`#play?game=hex&moves=f6+e7&${PEOPLE}`, async (page) => {
    const size = page.getByLabel("size");
    await size.fill("1l");
    await size.press("Enter");
    await shows(page, ".set-up .bad", "size stays 11");
    await shows(page, ".history", /f6.*e7/);
    assert.equal(await size.inputValue(), "11");
    await size.fill("5");
    await size.press("Enter");
    await shows(page, ".options", "size = 5");
  }));

test("a loaded game keeps its result, names and tags, and a record of Hex opens Hex", () =>
  visit("#play?game=go", async (page) => {
    const saved = async () => {
      const [download] = await Promise.all([page.waitForEvent("download"), button(page, "PGN").dblclick()]);
      return readFileSync(await download.path(), "utf8");
    };
    await paste(page, "(;FF[4]EV[hex.ld.DEFAULT]PB[Ann]PW[Bo]SZ[9]RE[B];W[ab];B[swap];W[cd];B[resign])");
    await shows(page, ".game-name", "Hex");
    await shows(page, ".outcome", /Black wins.*Resignation/);

    await paste(page, '[Event "Club night"] [White "Ann"] [Black "Bo"] [WhiteElo "1500"] 1. e4 e5 2. Nf3 0-1');
    await shows(page, ".game-name", "Chess");
    await openView(page, "Jobs");
    await openView(page, "Play");
    await page.reload();
    await shows(page, ".outcome", "Black wins");
    await shows(page, ".tags", /Ann \(1500\).*Bo.*0–1.*Club night/);
    await assertAccessible(page);
    assert.match(await saved(), /Club night.*"Ann".*"Bo".*"1500".*Nf3 0-1/s);
    await click(page, "b8", "c6");
    await shows(page, ".outcome", "White to move");
    assert.match(await saved(), /Club night.*Nc6 \*/s);
    assert.equal(readdirSync(join(folder, "studio/games")).length, 2);
  }));

test("exploring plays from where it is, against the opponent that was chosen", () =>
  visit("#explore?game=tic-tac-toe&at=b2&second=expert", async (page) => {
    await shows(page, ".legend", "exact");
    await page.locator("canvas").hover({ position: { x: 40, y: 60 } });
    await shows(page, ".caption", "b2 a3");
    await button(page, "Play from here").hover();
    await shows(page, ".caption p", /^b2$/);
    await press(page, "Play from here");
    await page.waitForURL(/^(?=.*#play)(?=.*moves=b2(&|$))(?=.*first=expert)(?=.*second=human)/);
  }));

test("a move of several steps is reached from where none is drawn, and few random games give no figure", () =>
  visit("#explore?game=amazons&at=&region=0.992+0.859+0.0004+0.0004", async (page) => {
    const next = (/** @type {RegExp} */ hasText) => page.locator(".next-moves button", { hasText }).first();
    await next(/…/).click();
    await next(/^([a-j]\d+){3}/).waitFor();

    for (const route of ["tile", "spot"])
      await page.route(`**/api/${route}`, async (request) => {
        const answer = await (await request.fetch()).json();
        const few = { value: 1, exact: false, playouts: 10, interval: [0.72, 1] };
        const certain = answer.next?.map((/** @type {object} */ move) => ({ ...move, move: "sure", value: 1 }));
        await request.fulfill({ json: { ...answer, ...few, next: certain } });
      });
    await page.getByLabel("Colour by").selectOption("sample");
    await page.locator("canvas").hover();
    await shows(page, ".caption", "72–100%, from 10 random games");
    await press(page, "The whole game");
    await next(/^sure$/).waitFor();
    await page.unrouteAll({ behavior: "ignoreErrors" });
  }));

test("on a phone the result, the forms and the jobs are in sight, and a report has the studio's theme", () =>
  visit(
    `#play?game=tic-tac-toe&moves=a1+b1+a2+b2+a3&${PEOPLE}`,
    async (page) => {
      await shows(page, ".outcome", "wins");
      await assertInSight(page, ".outcome");
      await press(page, "New game…");
      await assertInSight(page, ".set-up .primary");
      await press(page, "New game");
      await assertInSight(page, ".frame");

      await page.goto(page.url().replace(/#.*/, "#train?game=chess"));
      await review(page, "Di", ["1. e4 e5 2. Nf3 Qg5 3. a3"]);
      await shows(page, ".advice", "of Di");
      await shows(page, ".task", "You played a3");
      await assertInSight(page, ".task");
      await press(page, "New games");
      await assertInSight(page, ".drop-zone");
      await openView(page, "Jobs");
      await assertInSight(page, ".job header");
      await assertAccessible(page);

      for (const colour of ["rgb(18, 21, 25)", "rgb(246, 245, 241)"]) {
        await press(page, "Light or dark");
        const link = page.getByRole("link", { name: "Open the review" }).first();
        const [report] = await Promise.all([page.waitForEvent("popup"), link.click()]);
        await report.locator("h1").waitFor();
        assert.equal(await report.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor), colour);
        await report.close();
      }
    },
    PHONE,
  ));
