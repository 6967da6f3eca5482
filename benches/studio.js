// Times the studio in Chromium, from an edit to a playable board and from a click to its move during a study, and
// watches the memory of the server and of the page through a thousand edits. It needs Linux and a release build.
//
// Usage: node benches/studio.js [EDITS]

import { readFileSync } from "node:fs";
import { click, middleOf, press, standsOn, startStudio, until } from "../crates/studio/web/tests/studio.js";

const EDITS = Number(process.argv[2] ?? 1000);
const { url, pid, visit, stop, ask } = await startStudio();

/**
 * @param {string} what
 * @param {number[]} times in milliseconds
 * @param {number} [work] the processor's milliseconds for all of them
 */
function report(what, times, work) {
  const sorted = times.toSorted((a, b) => a - b);
  const figures = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
  console.log(
    `| ${what} | ${times.length} | ${figures.join(" | ")} | ${work ? (work / times.length).toFixed(1) : ""} |`,
  );
}

/**
 * Gives a clock of the processor time of the page's main thread, in milliseconds. Other work on the machine does not
 * move it.
 * @param {import("playwright-core").CDPSession} devtools
 */
async function pageClock(devtools) {
  await devtools.send("Performance.enable");
  return async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
}

/** The same for the server. Linux counts its user and system time in hundredths of a second. */
function serverClock() {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

/**
 * Runs in the page. Gives breakthrough a new size and rules that were never compiled, and waits for the board.
 * @param {number} number of the edit
 * @returns {Promise<number>}
 */
function timeEdit(number) {
  const [editor, size] = [/** @type {HTMLTextAreaElement} */ (document.querySelector("textarea")), 7 + (number % 2)];
  const began = performance.now();
  editor.value = editor.value.replace(
    /option size = \d+(\nlimit .*)?/,
    `option size = ${size}\nlimit ${2000 + number} plies`,
  );
  editor.dispatchEvent(new Event("input"));
  return new Promise((resolve) => {
    const isShown = () => document.querySelectorAll(".frame [data-square]").length === size * size;
    const look = () => requestAnimationFrame(() => (isShown() ? resolve(performance.now() - began) : look()));
    look();
  });
}

/**
 * Runs in the page. The time from the next release of the pointer until the pieces have changed.
 * @returns {Promise<number>}
 */
function timeClick() {
  let began = 0;
  addEventListener("pointerup", ({ timeStamp }) => (began = timeStamp), { capture: true, once: true });
  const pieces = /** @type {Node} */ (document.querySelector(".frame [data-place]")?.parentNode);
  return new Promise((resolve) =>
    new MutationObserver(() => resolve(performance.now() - began)).observe(pieces, { childList: true }),
  );
}

/**
 * @param {string} route
 * @param {object} fields
 */
async function post(route, fields) {
  const response = await fetch(`${url}api/${route}`, { method: "POST", body: JSON.stringify(fields) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @type {string[]} */
const memory = [];
console.log("| | times | median, ms | 95th percentile | slowest | processor, mean |\n|---|--:|--:|--:|--:|--:|");
const { text } = await post("source", { game: "breakthrough" });
const [compiling, serverBefore] = [/** @type {number[]} */ ([]), serverClock()];
for (let number = 0; number < 100; number++) {
  const [fields, began] = [{ game: "breakthrough", text: `${text}limit ${1000 + number} plies` }, performance.now()];
  for (const route of ["rules", "position"]) await post(route, fields);
  compiling.push(performance.now() - began);
}
report("an edit's two requests", compiling, serverClock() - serverBefore);

await visit("#rules?game=breakthrough", async (page) => {
  const times = [];
  const devtools = await page.context().newCDPSession(page);
  await standsOn(page, "a1");
  const clock = await pageClock(devtools);
  let work = 0;
  for (let number = 0; number < EDITS; number++) {
    work -= await clock();
    times.push(await page.evaluate(timeEdit, number));
    work += await clock();
    // Now and then the balance and the words get their turn, and the next edit interrupts them.
    if (number % 25 === 0) await page.waitForTimeout(500);
    if ((number + 1) % Math.ceil(EDITS / 5) !== 0) continue;
    await devtools.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [
      await devtools.send("Runtime.getHeapUsage"),
      await devtools.send("Memory.getDOMCounters"),
    ];
    const resident = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    memory.push(`| ${number + 1} | ${(resident / 1024).toFixed(1)} | ${(usedSize / 2 ** 20).toFixed(1)} | ${nodes} |`);
  }
  report("from an edit to a playable board", times, work);
  // The draft is in the folder, where the next page would find it.
  await press(page, "Revert");
  await until(async () => (await ask("games")).drafts.length === 0);
});

await visit("#play?game=breakthrough&first=human&second=human", async (page) => {
  const clicks = [];
  const requests = [];
  const moves = [];
  await standsOn(page, "a1");
  const clock = await pageClock(await page.context().newCDPSession(page));
  let work = 0;
  const study = await post("jobs/study", { game: "breakthrough", effort: "deep" });
  const advance = (/** @type {string[]} */ ranks) =>
    [..."abcdefgh"].flatMap((file) => ranks.map(([from, to]) => [file + from, file + to]));
  for (const [from, to] of [...advance(["23", "76"]), ...advance(["12", "87"])]) {
    await click(page, from);
    const timed = await page.evaluateHandle(`({ time: (${timeClick})() })`);
    const middle = await middleOf(page, to);
    work -= await clock();
    await page.mouse.click(...middle);
    clicks.push(await timed.evaluate(({ time }) => time));
    work += await clock();
    moves.push(from + to);
    await page.waitForTimeout(200);
    const began = performance.now();
    await post("position", { game: "breakthrough", moves });
    requests.push(performance.now() - began);
  }
  await post("jobs/cancel", study);
  report("a move's request, during a study", requests);
  report("from a click to the move, during a study", clicks, work);
});
await stop();
console.log(
  ["\n| edits | server, MB resident | page's heap, MB | page's nodes |", "|--:|--:|--:|--:|", ...memory].join("\n"),
);
