// What outlasts the server, the tab and the browser.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { boardwright } from "../../../report/web/tests/browser.js";
import { assertAccessible, button, click, edit, openView, press, review, shows, standsOn } from "./studio.js";
import { PEOPLE, startStudio, until } from "./studio.js";

const { folder, visit, restart, stop, ask } = await startStudio({ mayFail: true });
after(stop);

const read = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8");
const has = (/** @type {string} */ name) => existsSync(join(folder, name));
const named = (/** @type {string} */ title) => `game "${title}"\nextends tic-tac-toe\n`;

/**
 * @param {string} game
 * @param {string} text
 */
const isDrafted = (game, text) => until(async () => (await ask("source", { game })).draft?.text?.includes(text));

/**
 * Makes the page's next job too slow to end on any machine, by a setting. Gives a way to put the usual one in its record.
 * @param {import("./studio.js").Page} page
 * @param {string} route
 * @param {string} field
 * @param {string} slow
 * @param {string} usual
 */
async function slowed(page, route, field, slow, usual) {
  await page.route(`**/api/${route}`, (sent) =>
    sent.continue({ postData: { ...sent.request().postDataJSON(), [field]: slow } }),
  );
  return async () => {
    const name = `${(await ask("jobs"))[0].folder}/job.json`;
    writeFileSync(join(folder, name), read(name).replace(JSON.stringify(slow), JSON.stringify(usual)));
  };
}

test("a draft outlasts a restart, and what is typed meanwhile is checked afterwards", async () => {
  await visit("#rules?game=kono", async (page) => {
    await edit(page, "Four-field", "Five-field");
    await shows(page, ".game-name", "Five-field");
    await restart({
      async meanwhile() {
        await edit(page, "board 4", "baord 4");
        await shows(page, ".silence", "does not answer");
        await shows(page, ".health", "Not checked");
        await assertAccessible(page);
      },
    });
    await shows(page, ".health", /\d error/);
    await page.locator(".silence .banner").waitFor({ state: "detached" });
    await isDrafted("kono", "baord");
  });
  await restart({ otherPort: true });
  await visit("#rules?game=kono", async (page) => {
    await shows(page, ".copy", /Five-field.*baord/);
    await page.locator(".game-name").click();
    await shows(page, ".game-card", /Kono.*edited/);
  });
  assert.ok(!has("kono.conflict-1.bw"));
});

test("a draft that only the browser has goes to the folder", () =>
  visit("#rules?game=hex", async (page) => {
    const { folder: served } = await ask("studio");
    const left = { text: named("Left behind"), saved: await ask("source", { game: "kage" }) };
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [`draft:${served}:kage`, JSON.stringify(left)]);
    await page.goto(page.url().replace("hex", "kage"));
    await shows(page, ".game-name", "Left behind");
    await isDrafted("kage", "Left behind");
  }));

test("two tabs share a draft, and edits that cross are both kept", async () => {
  writeFileSync(join(folder, "two.bw"), named("Zero"));
  await visit("#rules?game=two.bw", async (first, tab) => {
    await edit(first, "Zero", "One");
    const second = await tab("#rules?game=two.bw");
    await edit(second, "One", "Two");
    await shows(first, ".copy", "Two");

    await restart({ meanwhile: () => Promise.all([edit(first, "Two", "Left"), edit(second, "Two", "Right")]) });
    await until(() => has("two.conflict-1.bw"));
    const kept = read("two.conflict-1.bw").includes("Left") ? "Right" : "Left";
    for (const page of [first, second]) await shows(page, ".copy", kept);
    await press(second, "Save");
    await shows(first, ".source header", /two.bw\s*saved/);
    assert.deepEqual([read("two.bw"), has("two.conflict-2.bw")], [named(kept), false]);
  });
});

test("a file that is changed or deleted shows the right text, as does a new one of its name", async () => {
  const path = join(folder, "gone.bw");
  writeFileSync(path, named("Café"), "latin1");
  await visit("#rules?game=gone.bw", async (page) => {
    await edit(page, "Café", "Café crème");
    await press(page, "Save");
    await shows(page, ".source header", /gone.bw\s*saved/);
    assert.equal(read("gone.bw"), named("Café crème"));

    await edit(page, "crème", "noir");
    writeFileSync(path, named("Theirs"));
    await button(page, "Keep mine").waitFor();
    await press(page, "Revert");
    await shows(page, ".source header", /gone.bw\s*saved/);
    await shows(page, ".copy", "Theirs");

    rmSync(path);
    await shows(page, ".source header", /gone.bw\s*deleted/);
    await isDrafted("gone.bw", "Theirs");
    await page.reload();
    await press(page, "Save it again");
    await shows(page, ".source header", /gone.bw\s*saved/);
    rmSync(path);
    await shows(page, ".source header", /gone.bw\s*deleted/);
    await isDrafted("gone.bw", "Theirs");

    await page.goto(page.url().replace("gone.bw", "gomoku"));
    await press(page, "Save as…");
    await page.getByLabel("File name").fill("gone");
    await button(page, "Save").dblclick();
    await shows(page, ".source header", /gone.bw\s*saved/);
    await shows(page, ".copy", "Gomoku");
    assert.equal(read("gone.conflict-1.bw"), named("Theirs"));
  });
});

test("a study of a draft is killed, run again, and played against under the rules that it had", () =>
  visit("#rules?game=connect-four&set=rows=5", async (page) => {
    await edit(page, "Connect Four", "Squares");
    await edit(page, "columns = 7", "columns = 8");
    await shows(page, ".game-name", "Squares");
    await isDrafted("connect-four", "columns = 8");
    await openView(page, "Jobs");
    const hasten = await slowed(page, "jobs/study", "effort", "deep", "quick");
    await button(page, "Start a study").dblclick();
    await shows(page, ".job", /Study: Squares.*running.*unsaved draft.*connect-four · rows = 5/);
    await restart({ meanwhile: () => shows(page, ".job .state", "unknown") });
    await shows(page, ".job .state", "interrupted");
    await assertAccessible(page);
    assert.equal((await ask("jobs")).length, 1);

    await openView(page, "Rules");
    await press(page, "Revert");
    await until(async () => !(await ask("games")).drafts.includes("connect-four"));
    await page.goto(page.url().replace(/#.*/, "#jobs?game=hex"));
    await hasten();
    await press(page, "Run again");
    await page.locator(".job .state", { hasText: "done" }).waitFor({ timeout: 300_000 });
    assert.match(read("studio/connect-four-draft-study-1/index.html"), /A study of an unsaved draft of connect-four/);
    await press(page, "Play against it");
    await shows(page, ".game-name", "Squares");
    await click(page, "h1");
    await page.locator(".history .second").waitFor();
  }));

test("a training and an invention go on from their checkpoints, each under its own title", () =>
  visit("#jobs?game=breakthrough&set=size=5", async (page, tab) => {
    const other = await tab("#jobs?game=hex");
    await page.getByLabel("Start from").selectOption({ label: "This game" });
    for (const [kind, verb, checkpoint, signal] of /** @type {const} */ ([
      ["Training", "Start training", "breakthrough-training-1/strong.model.checkpoint", "SIGINT"],
      ["Invention", "Start inventing", "breakthrough-invention-1/checkpoint.json", "SIGKILL"],
    ])) {
      const [own, others] = [page, other].map((one) => one.locator(".job", { hasText: `${kind}:` }));
      await page.getByRole("region", { name: kind }).getByLabel("Time").selectOption({ label: "2 min" });
      await press(page, verb);
      await until(() => has(`studio/${checkpoint}`));
      await restart({ signal });
      await press(others, "Resume");
      await own.locator(".state", { hasText: "running" }).waitFor();
      await press(own, "Cancel");
      await others.locator(".state", { hasText: "cancelled" }).waitFor();
      await button(own, "Resume").waitFor();
    }
  }));

test("a family and its favourites outlast a restart, an edit and the browser, and discs come back", async () => {
  /** @type {string | null} */
  let favourite = null;
  const onBoard = `.frame [data-place=a2] .outline`;
  await visit("#pieces?game=breakthrough&seed=3", async (page) => {
    await page.locator(".litter").waitFor();
    await restart();
    await press(page, "pawn, shape 3");
    await button(page, "Breed from favourites").dblclick();
    await shows(page, ".card header", "Generation 41");
    await press(page, "pawn, shape 5");
    favourite = await page.getByLabel("pawn, shape 5").locator(".outline").getAttribute("d");
    await openView(page, "Rules");
    await edit(page, "option size = 8", "option size = 7");
    await openView(page, "Pieces");
    await page.getByRole("button", { name: "pawn, shape 5", pressed: true }).waitFor();
    await Promise.all([page.waitForEvent("download"), button(page, "Download").dblclick()]);
    assert.equal(JSON.parse(read("studio/breakthrough-pieces-1/pieces.json")).pieces[0].outline, favourite);
    await press(page, "Play with these");
    await page.locator(`${onBoard}[d="${favourite}"]`).waitFor();
    await isDrafted("breakthrough", "size = 7");
    assert.ok(!has("studio/breakthrough-pieces-2"));
  });
  await restart({ otherPort: true });
  await visit(`#play?game=breakthrough&${PEOPLE}`, async (page) => {
    await page.locator(`${onBoard}[d="${favourite}"]`).waitFor();
    await openView(page, "Pieces");
    await shows(page, ".card header", "Generation 41");
    await shows(page, ".litter small", "% pawn");
    await shows(page, ".in-use", "family 3");
    await assertAccessible(page);
    await press(page, "Plain discs");
    await shows(page, ".in-use", "use plain discs");
    await openView(page, "Play");
    await standsOn(page, "a2");
    assert.equal(await page.locator(onBoard).count(), 0);
  });
});

test("every review is kept, and an old tab goes on with its own drill", () =>
  visit("#train?game=chess", async (old, tab) => {
    await review(old, "Ann", ["1. e4 e5 2. Nf3 Qg5 3. a3"]);
    await shows(old, ".task", "You played a3");
    const page = await tab("#train?game=chess");
    await press(page, "New games");
    await review(page, "Bo", ["1. d4 e6 2. a3 Qg5 3. h3"]);
    await shows(page, ".task", "You played h3");
    await shows(old, "select", /Bo.*Ann/);

    await click(old, "h2", "h3");
    await shows(old, ".task", "Not h3");
    await assertAccessible(old);
    await press(old, "Try again");
    await restart({ meanwhile: () => click(old, "f3", "g5") });
    await shows(old, ".task", /Nxg5 is right.*Only your first try counts/);
    await shows(old, ".tactic", "0 of 1 solved");

    await button(page, "Show the answer").dblclick();
    await shows(page, ".task", "Bxg5 was the move");
    await page.getByLabel("Which review").selectOption({ index: 1 });
    await shows(page, ".task", "You played a3");
    const { attempts } = JSON.parse(read(`studio/training-${(await ask("jobs"))[0].subject.fingerprint}.json`));
    assert.deepEqual(
      attempts.map((/** @type {any} */ { player, solved }) => `${player} ${solved}`),
      ["Ann false", "Bo false"],
    );
  }));

test("a review that is killed is run again without its file", () =>
  visit("#train?game=chess", async (page) => {
    const hasten = await slowed(page, "jobs/review", "engine", "alphabeta:depth=60", "alphabeta");
    await review(page, "Cy", ["1. e4 e5 2. Nf3 Qg5 3. a3"]);
    await shows(page, ".intake", "Reviewing Cy");
    await restart();
    await shows(page, ".intake", "was interrupted");
    await hasten();
    await press(page, "Run again");
    await shows(page, ".advice", "1 game of Cy");
  }));

test("Share makes a page with the chosen pieces and the folder's model, which plays from the studio too", async () => {
  await ask("pieces/choose", { game: "breakthrough", look: "discs" });
  boardwright("train", "breakthrough", "--rounds", "1", "-o", join(folder, "own.model"));
  await visit("#play?game=breakthrough", async (page) => {
    await press(page, "Share");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").first().click()]);
    assert.equal(download.suggestedFilename(), "breakthrough.html");
    assert.doesNotMatch(readFileSync(await download.path(), "utf8"), /"figure":/);
    const [shared] = await Promise.all([page.waitForEvent("popup"), page.getByText("Try it").first().click()]);
    await click(shared, "a2", "a3");
    await shared.locator(".moves li").nth(1).waitFor();
  });
});
