// Loading games and positions, and saving the game that is shown.

import * as address from "../address.js";
import { Refusal, call, resultUrl, upload } from "../api.js";
import { html } from "../shared.js";
import { button, command, dialog, download, dropZone, labelled, toast } from "../ui.js";
import { SCORES, counted } from "../words.js";
import { loadedRecord } from "./loaded.js";
import { PERSON } from "./seats.js";

/** @typedef {import("../session.js").Session} Session */

/**
 * Reads a file's games under some rules, with the options that the file names if it cannot be read without.
 * @param {Partial<GameFields>} fields
 * @param {object} sent
 */
async function readUnder(fields, sent) {
  const own = await call("records/read", { ...fields, ...sent });
  let [read, set] = [own, fields.set ?? {}];
  // A swap is met only once the board is right.
  for (let tries = 0; tries < 2 && read.count === 0 && Object.keys(read.set).length > 0; tries++) {
    set = { ...set, ...read.set };
    const tried = await call("records/read", { ...fields, set, ...sent }).catch(() => null);
    read = tried ?? { ...own, set: {} };
  }
  return read.count > 0 ? { ...read, fields: { ...fields, set } } : { ...own, bundled: read.bundled, fields };
}

/**
 * Reads a file's games under the open rules. One that they cannot read may be of a bundled game. `fields` are the rules
 * that read it.
 * @param {Session} session
 * @param {File} file
 */
export async function readGames(session, file) {
  const sent = await upload(file);
  const own = await readUnder({ ...session.game?.fields }, sent);
  const bundled = own.bundled && (await readUnder({ game: own.bundled }, sent));
  const read = bundled && bundled.count > own.count ? bundled : own;
  if (read.count === 0) throw new Refusal((bundled || own).problems[0] ?? `${file.name} holds no games.`);
  return { ...read, sent };
}

/**
 * @param {Session} session
 * @param {File} file
 */
export async function loadFile(session, file) {
  const { games, count, skipped, problems, notes, fields } = await readGames(session, file);
  const open = (/** @type {GameRecord} */ record) => {
    const { start = null, moves } = record;
    const line = { start, moves, ply: null, first: PERSON, second: PERSON, record: JSON.stringify(record) };
    address.go(address.link({ ...line, game: fields.game ?? null, set: address.optionsField(fields.set ?? {}) }));
    document.querySelector("dialog")?.close();
  };
  if (skipped > 0) toast(`${counted(skipped, "game")} could not be read. ${problems[0]}`, "bad");
  else if (notes.length > 0) toast(notes[0]);
  if (count === 1) return open(games[0]);
  const entries = games.map((record) => {
    const entry = button("", () => open(record), { kind: "record" });
    const facts = [record.tags?.Date ?? record.tags?.UTCDate, counted(record.moves.split(" ").length, "ply", "plies")];
    const players = html("span", {}, `${record.first || "?"} – ${record.second || "?"}`);
    entry.append(
      players,
      html("small", {}, facts.filter(Boolean).join(" · ")),
      html("b", {}, record.result ? SCORES[record.result] : "*"),
    );
    return entry;
  });
  document.querySelector("dialog")?.close();
  const more =
    count > games.length ? html("p", { class: "note" }, `The first ${games.length} of ${counted(count, "game")}.`) : "";
  dialog(file.name, more, html("div", {}, ...entries));
}

/** @param {Session} session */
export function openLoader(session) {
  const text = html("textarea", { rows: 5, spellcheck: "false" });
  const problem = html("p", { class: "bad", role: "alert" });
  const report = (/** @type {Error} */ error) => (problem.textContent = error.message);
  const loadText = async () => {
    const start = text.value.trim();
    if (!/^\S+ [wbXO]\b[^\n]*$/.test(start)) return loadFile(session, new File([start], "The text"));
    const position = await call("position", { ...session.game?.fields, start });
    if (position.problem) throw new Refusal(position.problem);
    address.go(address.link({ ...address.BEGINNING, start }));
    opened.close();
  };
  const words = [
    html("b", {}, "Drop a file of games, or choose one"),
    html("small", {}, "PGN, SGF, PDN, WXF, GGF, WTHOR, records or a transcript"),
  ];
  const zone = dropZone(words, (file) => loadFile(session, file).catch(report));
  const load = command("Load", () => loadText().catch(report), { kind: "primary" });
  const opened = dialog("Load a game", zone, labelled("Or paste moves, PGN or a position", text), problem, load);
}

/**
 * @param {Session} session
 * @param {"pgn" | "jsonl"} format
 * @param {string[]} players
 */
export async function saveGame(session, format, players) {
  const moves = session.game?.position.plies.map(({ move }) => move);
  const { file } = await call("records/save", { ...session.line, moves, format, players, record: loadedRecord() });
  download(resultUrl(file));
  toast(`Saved as \`${file}\`.`);
}
