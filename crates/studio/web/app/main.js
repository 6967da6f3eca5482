// Starts the page, and shows the view that the address names.

import * as address from "./address.js";
import { Refusal, call, connection } from "./api.js";
import { chooseGame } from "./chooser.js";
import { ExploreView } from "./explore/view.js";
import { Header } from "./header.js";
import { JobList } from "./jobs/list.js";
import { JobsView } from "./jobs/view.js";
import { PiecesView } from "./pieces/view.js";
import { PlayView } from "./play/view.js";
import { RulesView } from "./rules/view.js";
import { Session } from "./session.js";
import { html } from "./shared.js";
import { TrainView } from "./train/view.js";
import { coded, command, failureToast, toast, toasts } from "./ui.js";
import { titled } from "./words.js";

/**
 * What a view is made with. `lifetime` is aborted when it is replaced.
 * @typedef {{ session: Session, jobs: JobList, lifetime: AbortSignal }} Context
 * @typedef {{ element: HTMLElement, update(game: import("./session.js").Game): void }} View
 */

/** @type {Record<string, new (context: Context) => View>} */
const VIEWS = { play: PlayView, explore: ExploreView, train: TrainView, pieces: PiecesView, jobs: JobsView };

/** @type {HTMLElement | undefined} It tells of a failure until the view tries again. */
let failure;

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  const isRefusal = reason instanceof Refusal;
  if (isRefusal && reason.isRetriable) failure = failureToast(reason.message, () => session.refresh());
  else if (isRefusal) toast(reason.message, "bad");
  if (isRefusal || reason?.name === "AbortError") event.preventDefault();
});

const studio = await call("studio");
const [session, jobs] = [new Session(studio), new JobList()];
const header = new Header(session, jobs);
const [heading, banner, stage] = [html("h1", { class: "unseen" }), html("div"), html("div", { class: "stage" })];
const silence = html("div", { class: "silence", role: "alert" });
document.body.append(header.element, silence, html("main", {}, heading, banner, stage), toasts);

connection.addEventListener("change", async () => {
  const text = "The studio does not answer. Run `boardwright serve` again, and this page goes on where it was.";
  silence.replaceChildren(connection.isLost ? html("p", { class: "banner" }, html("span", {}, ...coded(text))) : "");
  if (connection.isLost) return;
  const { folder, version } = await call("studio");
  if (folder !== studio.folder || version !== studio.version) location.reload();
});

let [controller, shownKey] = [new AbortController(), ""];
/** @type {() => void} */
let update;

/**
 * Only the editor can work without sound rules.
 * @param {string} name
 * @param {Context} context
 */
function mount(name, context) {
  if (session.file && !Object.hasOwn(VIEWS, name)) {
    const view = new RulesView(context, session.file);
    stage.replaceChildren(view.element);
    return () => view.update();
  }
  if (session.game) {
    const view = new VIEWS[name](context);
    stage.replaceChildren(view.element);
    return () => session.game && view.update(session.game);
  }
  const way = session.file ? mendLink() : command("Choose a game", chooseGame, { kind: "primary" });
  const fault = session.faults.errors[0]?.message;
  const why = session.file ? `There is no game to show yet${fault ? `: ${fault}` : ""}.` : session.problem;
  stage.replaceChildren(html("div", { class: "empty" }, html("p", {}, ...coded(why)), way));
  return () => {};
}

const mendLink = () => html("a", { class: "button", href: address.link({}, "rules") }, "Mend the rules");

session.addEventListener("leave", () => {
  controller.abort();
  stage.inert = true;
});

session.addEventListener("change", () => {
  failure?.remove();
  const name = address.view();
  const needsGame = Object.hasOwn(VIEWS, name);
  const key = JSON.stringify([name, session.file?.name ?? session.problem, needsGame && !session.game]);
  if (key !== shownKey || stage.inert) {
    controller.abort();
    stage.inert = false;
    [controller, shownKey] = [new AbortController(), key];
    update = mount(name, { session, jobs, lifetime: controller.signal });
    scrollTo(0, 0);
  }
  heading.textContent = `${session.game?.rules.title ?? session.file?.name ?? "No game"} · ${needsGame ? titled(name) : "Rules"}`;
  document.title = `${heading.textContent} · Boardwright`;
  const isStale = needsGame && session.game && session.faults.errors.length > 0;
  const stale = () =>
    html("p", { class: "banner" }, "The rules have errors. This is their last sound version.", mendLink());
  banner.replaceChildren(isStale ? stale() : "");
  header.update();
  update();
});

const opening = { game: studio.game, set: address.optionsField(studio.set) };
address.go(address.link(address.field("game") ? {} : opening), { replace: true });
jobs.watch();
