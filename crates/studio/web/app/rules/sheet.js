// The rules in words, with a diagram of each piece's moves.

import { Latest, call, pause } from "../api.js";
import { html, svg } from "../shared.js";
import { drawnBoard } from "../../../../report/web/table/drawing.js";
import { card } from "../ui.js";

/** The board comes first, and typing should not ask for a sheet at every key. */
const SETTLE_MS = 120;

/** @param {Shows} shows */
function sign(shows) {
  if (typeof shows === "string" || !("destination" in shows)) return [];
  const [manner, landing] = shows.destination;
  return [
    manner === "clear" ? "" : svg("circle", { class: `ring ${manner}`, r: 15 }),
    landing === "move" ? "" : svg("path", { class: "capture", d: "M-8-8 8 8M8-8-8 8" }),
    landing === "capture" ? "" : svg("circle", { class: "landing", r: 6 }),
  ];
}

/**
 * @param {Rules} rules
 * @param {Section} section
 */
function reach(rules, { diagram, key, title }) {
  if (!diagram || diagram.is_board) return "";
  const { rows, hexagonal, caption } = diagram;
  const setup = { ...rules.setup, width: rows[0].length, height: rows.length, hexagonal, holes: [], contents: {}, markings: undefined, numbers: undefined };
  const board = drawnBoard({ setup, stones: rules.stones, walls: true }, `Where it can go: ${title}`);
  for (const { file, rank, name } of board.geometry.cells) {
    const [shows, { x, y }] = [rows[rows.length - 1 - rank][file], board.geometry.centre(name)];
    if (typeof shows === "object" && "piece" in shows) board.show({ [name]: shows.piece });
    board.above.append(svg("g", { transform: `translate(${x} ${y})` }, ...sign(shows)));
  }
  const meanings = (key ?? []).map(([shows, meaning]) =>
    html("li", {}, svg("svg", { viewBox: "-18 -18 36 36", "aria-hidden": "true" }, ...sign(shows)), meaning),
  );
  return html(
    "figure",
    { class: "reach" },
    board.element,
    html("figcaption", {}, html("ul", {}, ...meanings), caption),
  );
}

/** @param {Section["blocks"][0]} block */
function prose(block) {
  if ("paragraph" in block) return html("p", {}, block.paragraph);
  const items = block.list.items.map(({ label, text }) =>
    html("li", {}, label ? html("b", {}, `${label}: `) : "", text),
  );
  return html(block.list.numbered ? "ol" : "ul", {}, ...items);
}

export class Sheet {
  #text = html("div", { class: "prose", tabindex: 0, role: "group", "aria-label": "The rules in English" });
  element = card("In words", [], this.#text);

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.latest = new Latest(lifetime);
  }

  /** @param {import("../session.js").Game} game */
  update({ fields, rules }) {
    this.latest.run(rules, async (signal) => {
      await pause(this.#text.hasChildNodes() ? SETTLE_MS : 0, signal);
      const { title, about, sections } = await call("words", fields, signal);
      const parts = sections.flatMap((section) => [
        html("h4", {}, section.title),
        ...section.blocks.map(prose),
        reach(rules, section),
      ]);
      this.#text.replaceChildren(html("h3", {}, title), about ? html("p", { class: "about" }, about) : "", ...parts);
    });
  }
}
