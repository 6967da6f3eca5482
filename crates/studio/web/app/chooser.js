// The dialog of bundled games and the folder's rules files.

import * as address from "./address.js";
import { call } from "./api.js";
import { icon } from "./icons.js";
import { html } from "./shared.js";
import { drawnBoard } from "../../../report/web/table/drawing.js";
import { dialog } from "./ui.js";

export async function chooseGame() {
  const { bundled, files, drafts } = await call("games");
  const mark = (/** @type {string} */ game) => (drafts.includes(game) ? html("em", {}, " · edited") : "");
  // A job's copy of its rules is opened from the job.
  const listed = files.filter((name) => !/^studio\/.*\/(rules(-\d+)?|original)\.bw$/.test(name));
  const names = new Set([...listed, ...drafts.filter((game) => bundled.every(({ name }) => name !== game))]);
  const own = [...names].map((name) =>
    html("a", { class: "chip", href: address.gameLink(name) }, icon("file"), html("span", {}, name, mark(name))),
  );
  const games = bundled.map((game) => {
    const picture = html("div", { class: "thumbnail", "aria-hidden": "true" }, drawnBoard(game, "").element);
    const words = html("span", {}, html("b", {}, game.title), mark(game.name), html("small", {}, game.about));
    return html("a", { class: "game-card", href: address.gameLink(game.name) }, picture, words);
  });
  const search = html("input", { type: "search", placeholder: "Find a game", "aria-label": "Find a game" });
  const links = [...own, ...games];
  const opened = dialog(
    "Choose a game",
    search,
    html("div", { class: "row" }, ...own),
    html("div", { class: "gallery" }, ...games),
  );
  opened.classList.add("wide");
  if (matchMedia("(hover: hover)").matches) search.focus();
  search.addEventListener("input", () => {
    for (const link of links)
      link.hidden = !link.lastChild?.textContent?.toLowerCase().includes(search.value.toLowerCase());
  });
  search.addEventListener("keydown", ({ key }) => key === "Enter" && links.find((link) => !link.hidden)?.click());
  for (const link of links) link.addEventListener("click", () => opened.close());
}
