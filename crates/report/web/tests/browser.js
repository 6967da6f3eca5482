// The programs that the pages' tests run. BOARDWRIGHT, CHROMIUM and FIREFOX name others.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const BOARDWRIGHT = process.env.BOARDWRIGHT ?? "target/release/boardwright";

/** @param {string[]} names */
const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((place) => names.map((name) => join(place, name)))
    .find(existsSync);

export const CHROMIUM = process.env.CHROMIUM ?? onPath("chromium");
export const FIREFOX = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

export const launchChromium = () => chromium.launch({ executablePath: CHROMIUM });

/**
 * Runs a command, and gives its JSON.
 * @param {string[]} words
 */
export const boardwright = (...words) =>
  JSON.parse(execFileSync(BOARDWRIGHT, [...words, "--json"], { encoding: "utf8", maxBuffer: Infinity }));
