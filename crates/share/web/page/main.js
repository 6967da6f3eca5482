// Sets the page up: whole, or as a study frames it.

import { html } from "../../../report/web/dom.js";
import { paint } from "../../../report/web/table/drawing.js";
import { startEngine } from "../engine/engine.js";
import { posed } from "./challenge.js";
import { controls } from "./controls.js";
import { Games, newGame } from "./games.js";
import { playtest } from "./playtest.js";
import { followLink, sending } from "./sending.js";
import { Sitting } from "./sitting.js";

/** @type {{ look: Look & { title: string }, bundle: Bundle }} */
const { look: drawn, bundle } = JSON.parse(document.getElementById("report")?.textContent ?? "");
const look = { ...drawn, players: bundle.rules.length };
const place = document.getElementById("game");
const frame = parent === window ? null : window.name.match(/^(?:play|challenge-(\d+))$/);

/** @param {Sitting} sitting */
function whole(sitting) {
  const games = new Games(bundle);
  const side = html("div", { class: "side" }, controls(sitting));
  if (!frame) side.append(look.players > 1 ? sending(sitting, games) : "", playtest(sitting, games));
  const fresh = newGame(bundle.model ? { seat: "second", level: frame ? "strongest" : "beginner" } : null);
  const latest = frame ? undefined : games.latest;
  if (!latest || sitting.open(latest) !== null) sitting.open(fresh);
  const follow = () => {
    if (!location.hash.includes("=")) return;
    const fault = followLink(location.hash, sitting, games);
    // A reload then shows the game as it has gone on, and not as it was sent.
    history.replaceState(null, "", "#");
    if (fault) sitting.show(fault);
  };
  addEventListener("hashchange", follow);
  follow();
  return html("div", { class: "room" }, sitting.status, sitting.table.element, side);
}

async function start() {
  const challenge = frame?.[1] ? bundle.challenges[Number(frame[1])] : undefined;
  const sitting = new Sitting(await startEngine(bundle), bundle, look, challenge?.start);
  place?.replaceChildren(challenge ? posed(sitting, challenge) : whole(sitting));
}

document.getElementById("rules")?.setAttribute("class", paint(look));
if (frame) {
  document.body.classList.add("framed");
  new ResizeObserver(() => parent.postMessage({ height: document.body.offsetHeight }, "*")).observe(document.body);
}
start().catch((error) => {
  const advice = "The game could not start. It needs a browser from 2024 or later.";
  place?.replaceChildren(html("p", { class: "bad" }, advice), html("p", { class: "note" }, String(error)));
});
