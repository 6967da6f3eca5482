// Moves that are more than a piece going to a square, and moves that are refused.

import { after, test } from "node:test";
import { PEOPLE, assertAccessible, click, press, shows, standsOn, startStudio } from "./studio.js";

const { visit, stop } = await startStudio();
after(stop);

test("a mill takes a man, and a refused move says why", () =>
  visit(`#play?game=nine-mens-morris&${PEOPLE}`, async (page) => {
    for (const point of ["a1", "b2", "d1", "d2", "g1"]) {
      await click(page, point);
      await standsOn(page, point);
    }
    await click(page, "b2");
    await shows(page, ".history", "g1xb2");
    await click(page, "a1");
    await shows(page, ".refusal", /a1/);
    await assertAccessible(page);
  }));

test("a quadrant is pointed to, and its turn is picked by name", () =>
  visit(`#play?game=pentago&${PEOPLE}`, async (page) => {
    await click(page, "a1");
    await standsOn(page, "a1");
    await click(page, "b2");
    await press(page, "Clockwise");
    await standsOn(page, "a3");
  }));

test("a piece is handed over from a tray", () =>
  visit(`#play?game=quarto&${PEOPLE}`, async (page) => {
    await page.locator(".tray button").first().click();
    await page.locator(".history button").first().waitFor();
    await click(page, "b2");
    await standsOn(page, "b2");
    await page.locator(".tray button").nth(14).waitFor();
    await assertAccessible(page);
  }));

test("a pit is sown by a click, and a stack is carried with the load that is picked", async () => {
  await visit(`#play?game=kalah&${PEOPLE}`, async (page) => {
    await click(page, "d1");
    await shows(page, '[data-place="e1#0"]', "5");
    await assertAccessible(page);
  });
  await visit(`#play?game=tak&${PEOPLE}&moves=F@a1+F@b1+b1a1:1+F@e5`, async (page) => {
    await shows(page, '[data-place="a1="]', "2");
    await click(page, "a1");
    await click(page, "a2");
    await press(page, "Lift, 2");
    await page.locator('[data-place="a2="]').waitFor();
  });
});

test("the setup is drawn, a person rolls by the keyboard, and the computer rolls for itself", () =>
  visit("#play?game=einstein&second=random", async (page) => {
    await page.getByRole("button", { name: "Roll" }).waitFor();
    await page.locator(".frame").press("Enter");
    await page.locator(".dice").first().waitFor();
    await assertAccessible(page);
    await page.goto(page.url().replace(/#.*/, "#play?game=einstein&second=random&moves=123456+123456+5+b2c3"));
    await page.locator(".history button").nth(5).waitFor();
  }));
