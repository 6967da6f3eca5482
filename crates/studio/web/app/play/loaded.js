// What a loaded game's record says beyond its moves. The address holds it, as `record`.

import * as address from "../address.js";
import { html } from "../shared.js";
import { card } from "../ui.js";
import { SCORES, nameOf } from "../words.js";

/** @returns {GameRecord | null} */
export function loadedRecord() {
  try {
    const record = JSON.parse(address.field("record") ?? "null");
    const isSound = [record.first, record.second, record.moves].every((text) => typeof text === "string");
    return isSound && (record.result === null || Object.hasOwn(SCORES, record.result)) ? record : null;
  } catch {
    return null;
  }
}

/**
 * The position with the record's result, if it is the record's last. A game that was resigned has none of its own.
 * @param {Position} position
 * @returns {Position}
 */
export function withRecordedResult(position) {
  const [record, { plies, ply, begun }] = [loadedRecord(), position];
  const isLast = ply === plies.length && !begun && plies.map(({ move }) => move).join(" ") === record?.moves;
  if (!isLast || !record.result || record.result === position.result) return position;
  const termination = record.tags?.Termination;
  const ending = record.ending ?? (termination && termination !== "Normal" ? termination : "as recorded");
  return { ...position, result: record.result, ending: String(ending) };
}

export class RecordCard {
  #facts = html("dl", { class: "tags", tabindex: 0 });
  element = card("Loaded game", [], this.#facts);
  #key = "";

  /** @param {Rules} rules */
  update(rules) {
    const record = loadedRecord();
    const key = JSON.stringify([record, nameOf(rules, "first")]);
    if (key === this.#key) return;
    [this.#key, this.element.hidden] = [key, !record];
    if (!record) return;
    const player = (/** @type {Seat} */ seat, /** @type {number | null | undefined} */ rating) => [
      nameOf(rules, seat),
      record[seat] && `${record[seat]}${rating ? ` (${rating})` : ""}`,
    ];
    const margin = record.margin ? `, by ${Math.abs(record.margin)}` : "";
    const facts = [
      player("first", record.ratings?.[0]),
      player("second", record.ratings?.[1]),
      ["Result", record.result ? SCORES[record.result] + margin : ""],
      ...Object.entries(record.tags ?? {}),
    ].filter(([, value]) => /[^?.]/.test(value));
    this.element.hidden = facts.length === 0;
    this.#facts.replaceChildren(...facts.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
  }
}
