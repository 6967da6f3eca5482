// The bar at the top: the game, the views and the theme.

import * as address from "./address.js";
import { chooseGame } from "./chooser.js";
import { icon } from "./icons.js";
import { html } from "./shared.js";
import { command, iconButton } from "./ui.js";
import { counted, titled } from "./words.js";

const TABS = /** @type {const} */ (["rules", "play", "explore", "train", "pieces", "jobs"]);

const YEAR_SECONDS = 365 * 24 * 60 * 60;

const storedTheme = () => /\bboardwright-theme=(light|dark)\b/.exec(document.cookie)?.[1] ?? null;

/**
 * It is kept in a cookie, since that holds on any port, and tells the server which theme to show a report in.
 * @param {string | null} theme null follows the system
 */
function useTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
  document.cookie = `boardwright-theme=${theme}; path=/; samesite=lax; max-age=${theme ? YEAR_SECONDS : 0}`;
}

function switchTheme() {
  const [system, other] = matchMedia("(prefers-color-scheme: dark)").matches ? ["dark", "light"] : ["light", "dark"];
  useTheme((document.documentElement.style.colorScheme || system) === system ? other : null);
}

export class Header {
  title = html("span");
  edited = html("small", {}, "edited");
  options = html("div", { class: "row options" });
  badge = html("span", { class: "badge", role: "img" });
  tabs = TABS.map((name) => html("a", {}, icon(name), titled(name), name === "jobs" ? this.badge : ""));

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./jobs/list.js").JobList} jobs
   */
  constructor(session, jobs) {
    this.session = session;
    useTheme(storedTheme());
    addEventListener("focus", () => useTheme(storedTheme()));
    const game = command("", chooseGame, { kind: "game-name" });
    game.title = "Choose another game";
    game.append(this.title, this.edited, icon("down"));
    const brand = html(
      "div",
      { class: "brand" },
      html("img", { src: "/app/icon.svg", alt: "" }),
      html("span", {}, "Boardwright"),
    );
    const nav = html("nav", { "aria-label": "Views" }, ...this.tabs);
    const theme = iconButton("theme", "Light or dark", switchTheme);
    const share = async () => {
      await jobs.start("jobs/share", { ...session.game?.fields });
      address.go(address.link({}, "jobs"));
    };
    this.share = command("", share, { icon: "share", kind: "share" });
    this.share.append(html("span", {}, "Share"));
    Object.assign(this.share, { ariaLabel: "Share", title: "Make one page that anyone can play" });
    this.element = html("header", { class: "top" }, brand, nav, this.options, game, this.share, theme);
    this.badge.hidden = true;
    jobs.addEventListener("change", () => {
      const running = jobs.all.filter(({ state }) => state === "running").length;
      Object.assign(this.badge, {
        hidden: running === 0,
        textContent: running,
        ariaLabel: `${counted(running, "job")} running`,
      });
    });
  }

  update() {
    this.share.disabled = !this.session.game;
    this.title.textContent = this.session.game?.rules.title ?? this.session.file?.name ?? "Choose a game";
    this.edited.hidden = !this.session.file?.isEdited && !this.session.file?.isMissing;
    this.edited.textContent = this.session.file?.isMissing ? "deleted" : "edited";
    TABS.forEach((name, index) => {
      this.tabs[index].href = address.link({}, name);
      this.tabs[index].ariaCurrent = name === address.view() ? "page" : null;
    });
    const options = Object.entries(address.options());
    const chips = options.map(([name, value]) => {
      const rest = address.optionsField(Object.fromEntries(options.filter(([other]) => other !== name)));
      const attributes = { class: "chip", href: address.link({ set: rest }), title: "Use the value in the rules" };
      return html("a", attributes, `${name} = ${value}`, icon("close"));
    });
    this.options.replaceChildren(...chips);
  }
}
