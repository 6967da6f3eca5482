// The studio as its users meet it. One server and one browser serve every test, to keep them quick.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PEOPLE, PHONE, assertAccessible, click, edit, middleOf, paste, press } from "./studio.js";
import { review, shows, standsOn, startStudio, until } from "./studio.js";

const { folder, visit, stop, ask } = await startStudio();
after(stop);

const MARKUP = "<img src=x onerror=alert(1)>";
const DARK = /** @type {const} */ ({ colorScheme: "dark" });

test("a broken rule shows its error, and the mended game is played", () =>
  visit("", async (page) => {
    await shows(page, ".estimate.now .score", "%");
    await edit(page, "forward [empty]", "forwrad [empty]");
    await shows(page, ".faults", /Line 11.*did you mean forward/);
    assert.equal(await page.locator(".under-error").textContent(), "forwrad");
    await assertAccessible(page);

    await edit(page, "forwrad", "forward forward");
    await shows(page, ".health", "No errors");
    await click(page, "e2", "e4");
    await standsOn(page, "e4");
    await shows(page, ".prose", /2|two/);
    await shows(page, ".estimate.before .score", "%");
    await page.reload();
    await standsOn(page, "e4");
    await page.goBack();
    await standsOn(page, "e2");
    await press(page, "Revert");
    await until(async () => (await ask("games")).drafts.length === 0);
  }));

test("a file follows another editor, and a conflict loses neither version", () =>
  visit("#rules?game=tic-tac-toe", async (page) => {
    const read = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");
    await press(page, "Save as…");
    await page.getByLabel("File name").fill("noughts");
    await page.keyboard.press("Enter");
    await shows(page, ".source header", /noughts.bw\s*saved/);
    writeFileSync(join(folder, "noughts.bw"), 'game "Outside"\nextends tic-tac-toe\n');
    await shows(page, ".game-name", "Outside");

    await edit(page, "Outside", "Mine");
    writeFileSync(join(folder, "noughts.bw"), 'game "Theirs"\nextends tic-tac-toe\n');
    await press(page, "Keep mine");
    await shows(page, ".toast", "noughts.conflict-1.bw");
    assert.match(read("noughts.bw"), /Mine/);
    assert.match(read("noughts.conflict-1.bw"), /Theirs/);
  }));

test("a game of Kage is won by placing walls", () =>
  visit(
    `#play?game=kage&${PEOPLE}`,
    async (page) => {
      for (const edge of ["e4n", "a1n", "e4e", "b1n", "e3n", "c1n", "d4e"]) {
        await click(page, edge);
        await standsOn(page, edge);
      }
      await shows(page, ".outcome", "White wins");
      await assertAccessible(page);
    },
    DARK,
  ));

test("the players have the names and the colours that their rules give", async () => {
  for (const [game, name, fill] of [
    ["draughts", "Black", "rgb(38, 35, 31)"],
    ["xiangqi", "Red", "rgb(198, 45, 36)"],
  ]) {
    await visit(`#play?game=${game}&${PEOPLE}`, async (page) => {
      await standsOn(page, "a1", `${name}'s`);
      await shows(page, ".to-move .name", name);
      const piece = page.locator(".frame .piece.first").first();
      assert.equal(await piece.evaluate((element) => getComputedStyle(element).fill), fill);
    });
  }
});

test("a pawn is dragged and promoted, answered, and saved as PGN", () =>
  visit(`#play?game=chess&second=random&start=${encodeURIComponent("8/P6k/7p/8/8/8/8/K7 w - - 0 1")}`, async (page) => {
    await page.mouse.move(...(await middleOf(page, "a7")));
    await page.mouse.down();
    await page.mouse.move(...(await middleOf(page, "a8")), { steps: 3 });
    await page.mouse.up();
    await press(page, "Knight");
    await standsOn(page, "a8", "White's knight");
    await page.locator(".history .second").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "PGN")]);
    assert.match(readFileSync(await download.path(), "utf8"), /1\. a8=N \S+ \*/);
    await press(page, "Undo");
    await standsOn(page, "a7", "White's pawn");
  }));

test("a loaded game has its moves, a hint and reasons", () =>
  visit("#play?game=chess", async (page) => {
    await paste(page, `[White "${MARKUP}"] [Black "b"] 1. e4 e5 2. Nf3 Qg5 3. a3 *`);
    await shows(page, ".bar .name", MARKUP);
    await page.keyboard.press("ArrowLeft");
    await page.locator(".reason", { hasText: "Hanging piece" }).getByRole("button", { name: "Nxg5" }).hover();
    await page.locator(".pointer.move").waitFor();
    await shows(page, ".value", "+");
    await press(page, "Hint");
    await shows(page, ".expected", "Try Nxg5");
    await assertAccessible(page);
  }));

test("a record brings the options that it was played with", () =>
  visit("#play?game=hex", async (page) => {
    await paste(page, "(;GM[11]SZ[5]PB[Ann]PW[Bo];B[c3];W[b4])");
    await page.waitForURL(/set=size%3D5/);
    await shows(page, ".history", /c3.*b4/);
  }));

test("moves of several steps, passes and hexagons work by touch and by keys", () =>
  visit(
    `#play?game=amazons&${PEOPLE}`,
    async (page) => {
      const tap = async (/** @type {string} */ place) => page.touchscreen.tap(...(await middleOf(page, place)));
      for (const place of ["d1", "d7"]) await tap(place);
      await shows(page, ".outcome", "goes on");
      await tap("g7");
      await shows(page, ".history", "d1d7g7");
      await assertAccessible(page);

      await page.goto(page.url().replace(/#.*/, `#play?game=hex&set=size=5;swap=on&${PEOPLE}`));
      await shows(page, ".game-name", "Hex");
      await page.getByRole("application").focus();
      for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
      await standsOn(page, "c4");
      await press(page, "Swap");
      await shows(page, ".history", "swap");
    },
    PHONE,
  ));

test("two players are watched to the end", () =>
  visit("#play?game=tic-tac-toe&moves=a1+b1+a2+b2&first=expert&second=random", async (page) => {
    await shows(page, ".outcome", "Black wins");
    await shows(page, ".told", "Win now");
  }));

test("the fractal is zoomed five levels deep, and played from", () =>
  visit("#explore?game=tic-tac-toe", async (page) => {
    await shows(page, ".legend", "exact");
    await assertAccessible(page);
    const box = await page.locator("canvas").boundingBox();
    assert.ok(box);
    // In thirds, this point is at a3, then c1, b2, c3 and a1.
    const [x, y] = ["0212011", "0210211"].map((digits) => parseInt(digits, 3) / 3 ** 7 + 0.5 / 3 ** 7);
    const point = () => page.mouse.move(box.x + x * box.width, box.y + y * box.height);
    await point();
    await shows(page, ".caption", "a3 c1 b2");
    for (const move of ["a3", "c1", "b2", "c3"]) {
      await page.locator(".next-moves button", { hasText: move }).click();
      await page.locator(".trail-moves > :last-child", { hasText: move }).waitFor();
    }
    await page.mouse.move(box.x + box.width / 8, box.y + (box.height * 7) / 8);
    for (let turns = 0; turns < 2; turns++) await page.mouse.wheel(0, -300);
    await shows(page, ".depth", "5 plies deep");
    await page.waitForURL(/at=a3\+c1\+b2\+c3\+a1/);
    await page.reload();
    await shows(page, ".depth", "5 plies deep");
    await page.locator("canvas").click();
    await shows(page, ".history", /a3.*c1.*b2.*c3.*a1/);
  }));

test("a PGN is reviewed, and a drill from it is solved and remembered", () =>
  visit(
    "#train?game=kono",
    async (page) => {
      await review(page, MARKUP, ["1. e4 e5 2. Nf3 Qg5 3. a3", "1. e4 e5 2. Nf3 Qh4 3. Nxh4"]);
      await shows(page, ".task", "You played a3");
      await shows(page, ".advice", MARKUP);
      await click(page, "f3", "g5");
      await shows(page, ".task", "Nxg5 is right");
      await assertAccessible(page);
      await page.reload();
      await shows(page, ".tactic", /Hanging piece.*1 of 1 solved/);
    },
    DARK,
  ));

test("pieces evolve, are bred from a favourite and are downloaded", () =>
  visit("#pieces?game=breakthrough", async (page) => {
    const outline = (/** @type {number} */ shape) =>
      page.getByLabel(`pawn, shape ${shape}`).locator(".outline").getAttribute("d");
    await press(page, "pawn, shape 3");
    const favourite = await outline(3);
    await press(page, "Breed from favourites");
    await shows(page, ".card header", "Generation 41");
    assert.equal(await outline(1), favourite);
    await assertAccessible(page);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
    const archive = readFileSync(await download.path(), "latin1");
    assert.ok(archive.startsWith("PK") && archive.includes("wP.svg") && archive.includes("print-and-play.pdf"));
  }));

test("a study is cancelled, and what it had is opened", () =>
  visit(
    "#jobs?game=connect-four",
    async (page) => {
      await page.getByLabel("Effort").selectOption({ label: "Normal: about a minute" });
      await press(page, "Start a study");
      await page.locator(".job .curve").first().waitFor();
      await press(page, "Cancel");
      await shows(page, ".job .state", "cancelled");
      await assertAccessible(page);
      const [study] = await Promise.all([
        page.waitForEvent("popup"),
        page.getByRole("link", { name: "Open the partial study" }).click(),
      ]);
      await shows(study, "h1", "Connect Four");
      const written = readdirSync(join(folder, "studio/connect-four-study-1")).filter((name) => !/^\.|\.model$/.test(name));
      assert.deepEqual(written.sort(), ["index.html", "job.json", "rules.bw", "study.json"]);
    },
    PHONE,
  ));

test("markup in the name of a game, a file, an ending or a piece stays text", async () => {
  const name = `${MARKUP}.bw`;
  writeFileSync(
    join(folder, name),
    `game "${MARKUP}"\nabout "${MARKUP}"\nextends tic-tac-toe\ndraw "${MARKUP}" when after 1 plies\n`,
  );
  await visit(`#rules?game=${encodeURIComponent(name)}`, async (page) => {
    for (const selector of [".game-name", ".file-name", ".copy", ".prose"]) await shows(page, selector, MARKUP);
    await click(page, "b2");
    await shows(page, ".standing", MARKUP);
    await edit(page, "extends", `piece ${MARKUP}\nextends`);
    await shows(page, ".faults", "expected the piece's name");
    await page.locator(".game-name").click();
    await shows(page, "dialog .chip", name);
    await assertAccessible(page);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });
});
