// Fills each place that the page leaves for a board.

import { Board, namedEnds, pieceLegend } from "../../report/web/board.js";
import { openingsView, squaresView } from "../../report/web/overlays.js";
import { challengeView, playView } from "./frames.js";
import { Replay } from "./replay.js";
import { TreeView } from "./tree.js";
import { highlightView, worthsView } from "./wins.js";

/** @type {{ studies: Study[], pages?: (string | null)[] }} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "");
const pageOf = (/** @type {Study} */ study) => report.pages?.[report.studies.indexOf(study)] ?? "";

/** @type {Record<string, (study: Study, index: number, place: Element) => void>} */
const VIEWS = {
  start: (study, _, place) => place.append(new Board(study.setup, "The starting position").element, pieceLegend(study)),
  squares: (study, level, place) => place.append(...squaresView(study, level)),
  openings: (study, _, place) => place.append(...openingsView(study)),
  worths: ({ setup, what_wins: wins }, index, place) => wins && place.append(worthsView(setup, wins, index)),
  highlight: ({ setup, what_wins: wins }, at, place) => wins && place.append(highlightView(setup, wins.highlights[at])),
  tree: ({ setup, game_tree: tree }, _, place) =>
    tree && new TreeView({ ...tree, ends: namedEnds(setup, tree.ends) }).mount(place),
  replay: (study, _, place) => new Replay(study).mount(place),
  play: (study, _, place) => playView(pageOf(study), study.title, place),
  challenge: (study, index, place) => challengeView(pageOf(study), index, place),
};

for (const place of document.querySelectorAll("[data-view]")) {
  const study = report.studies[Number(place.closest("[data-study]")?.getAttribute("data-study"))];
  VIEWS[place.getAttribute("data-view") ?? ""](study, Number(place.getAttribute("data-index")), place);
}
