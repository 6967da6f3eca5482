// A playtester's comments, and the file that they send to the designer.

import { html, textButton } from "../../../report/web/dom.js";
import { nameOf } from "../../../report/web/table/names.js";
import { field, options, panel } from "./controls.js";

const [MAX_NAME, MAX_COMMENT] = [100, 5000];

/**
 * @param {import("./sitting.js").Sitting} sitting
 * @param {import("./games.js").Games} games
 */
export function playtest(sitting, games) {
  const { look } = sitting;
  const name = html("input", { maxlength: MAX_NAME, autocomplete: "name" });
  const comment = html("textarea", { maxlength: MAX_COMMENT, rows: 3, placeholder: "What was fun, dull or unclear?" });
  const [earlier, said] = [html("select"), html("p", { class: "note", role: "status" })];
  const earlierField = field("Your games", earlier);

  const save = textButton("", () => {
    const stem = look.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "game";
    const href = URL.createObjectURL(new Blob([games.records()], { type: "application/octet-stream" }));
    html("a", { href, download: `${stem}-playtest.jsonl` }).click();
    said.textContent = `Send ${stem}-playtest.jsonl, from your downloads, to the designer.`;
  });
  const describe = (/** @type {KeptGame} */ { id, result, moves }, /** @type {number} */ index) => {
    const winner = result && result !== "draw" && look.players > 1 ? `${nameOf(look, result)} won` : "finished";
    const state = result === "draw" ? "drawn" : result ? winner : "unfinished";
    return [id, `${index + 1}: ${state}, ${moves.length} ${moves.length === 1 ? "move" : "moves"}`];
  };
  const keep = () => {
    if (sitting.game.moves.length > 0 || sitting.game.comment || games.latest) games.keep(sitting.game);
    const { played } = games;
    save.textContent = played.length > 1 ? `Save ${played.length} games` : "Save game";
    save.disabled = played.length === 0;
    const isListed = played.some(({ id }) => id === sitting.game.id);
    earlier.replaceChildren(...options([...played.map(describe), ...(isListed ? [] : [[sitting.game.id, "A new game"]])]));
    earlier.value = sitting.game.id;
    earlierField.hidden = earlier.length < 2;
    said.textContent = "";
  };
  name.value = games.name;
  name.addEventListener("input", () => (games.name = name.value));
  comment.addEventListener("input", () => {
    sitting.game.comment = comment.value;
    keep();
  });
  earlier.addEventListener("change", () => sitting.open(games.all.find(({ id }) => id === earlier.value) ?? sitting.game));
  sitting.addEventListener("change", () => {
    if (comment.value !== sitting.game.comment) comment.value = sitting.game.comment;
    keep();
  });
  return panel("Tell the designer", earlierField, field("Your comment on this game", comment), field("Your name", name), save, said);
}
