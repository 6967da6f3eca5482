// Rules: the editor, beside a board, the balance and the rules in words.

import * as address from "../address.js";
import { call, connection } from "../api.js";
import { icon } from "../icons.js";
import { html } from "../shared.js";
import { Table } from "../../../../report/web/table/table.js";
import { ask, busyWith, coded, command, iconButton, toast } from "../ui.js";
import { counted, standing } from "../words.js";
import { Balance } from "./balance.js";
import { Editor } from "./editor.js";
import { Sheet } from "./sheet.js";

/** Where to go from the only game that the page knew of. */
const USUAL_GAME = "breakthrough";

export class RulesView {
  /** @type {Table | null} */
  table = null;
  #state = html("span", { class: "note" });
  #health = html("span", { role: "status" });
  #standing = html("span", { class: "standing" });
  #board = html("div", { class: "live-board" });
  #unkept = html("p", { class: "banner", role: "alert" });
  #save = command("Save", () => this.save(), { kind: "small primary" });
  #revert = command("Revert", () => this.editor.replace(this.file.textOnDisk), { kind: "small" });

  /**
   * @param {import("../main.js").Context} context
   * @param {import("../file.js").RulesFile} file
   */
  constructor({ session, lifetime }, file) {
    this.session = session;
    this.lifetime = lifetime;
    this.file = file;
    this.balance = new Balance(lifetime);
    this.sheet = new Sheet(lifetime);
    this.editor = new Editor((text) => {
      file.edit(text);
      this.#showState();
      session.refresh();
    });
    for (const source of [connection, file.draft])
      source.addEventListener("change", () => this.#showState(), { signal: lifetime });
    this.missing = html(
      "div",
      { class: "banner", role: "alert" },
      html("span", {}, ...coded(`\`${file.name}\` has been deleted or moved. Its text is kept here as a draft.`)),
      command("Save it again", () => this.save(), { kind: "small" }),
      command("Discard", () => this.#discard(), { kind: "small" }),
    );
    this.conflict = html(
      "div",
      { class: "banner", role: "alert" },
      html(
        "span",
        {},
        ...coded(`\`${file.name}\` was changed in another editor. Whichever you do not choose is saved beside it.`),
      ),
      command("Keep mine", () => this.save("mine"), { kind: "small" }),
      command("Take theirs", () => this.save("theirs"), { kind: "small" }),
    );
    const name = html(
      "h2",
      { class: "file-name" },
      icon("file"),
      html("span", {}, file.isBundled ? `${file.name}.bw` : file.name),
    );
    const heading = html("header", {}, name, this.#state, this.#health, this.#revert, this.#save);
    const source = html(
      "section",
      { class: "card source", "aria-label": "Source" },
      heading,
      this.conflict,
      this.missing,
      this.#unkept,
      this.editor.element,
    );
    const ply = () => session.game?.position.ply ?? 0;
    const tools = html(
      "div",
      { class: "row tools" },
      this.#standing,
      iconButton("dice", "Play a random move", () => this.#playAtRandom()),
      iconButton("undo", "Undo", () => session.cut(ply() - 1)),
      iconButton("restart", "Back to the start", () => address.go(address.link(address.BEGINNING))),
    );
    this.live = html("div", { class: "live" }, this.#board, tools, this.balance.element);
    this.element = html("div", { class: "rules-view" }, source, this.live, this.sheet.element);
    const saveByKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat && !document.querySelector("dialog")) busyWith(this.#save, () => this.save());
    };
    addEventListener("keydown", saveByKey, { signal: lifetime });
  }

  #showState() {
    const { file, session } = this;
    const { errors, warnings } = session.faults;
    const state = file.isMissing ? "deleted" : file.isEdited ? "edited" : file.isBundled ? "bundled" : "saved";
    this.#state.textContent = state;
    this.conflict.hidden = !file.conflict;
    this.missing.hidden = !file.isMissing;
    const { problem } = file.draft;
    const unkept = problem && `Only this browser keeps your edits until you save them: ${problem}`;
    this.#unkept.hidden = !problem;
    if (this.#unkept.title !== unkept) this.#unkept.replaceChildren(html("span", {}, ...coded(unkept)));
    this.#unkept.title = unkept;
    this.#revert.hidden = !file.isEdited;
    this.#save.textContent = file.isBundled ? "Save as…" : "Save";
    this.#save.disabled = state === "saved";
    const [tone, count] = errors.length > 0 ? ["error", errors.length] : ["warning", warnings.length];
    this.#health.className = `health ${session.isUnchecked ? "warning" : count > 0 ? tone : ""}`;
    this.#health.textContent = session.isUnchecked ? "Not checked" : count > 0 ? counted(count, tone) : "No errors";
  }

  update() {
    const { file, session } = this;
    const { errors } = session.faults;
    this.editor.show(file.text, session.faults);
    this.#showState();
    this.element.classList.toggle("stale", errors.length > 0);
    this.live.hidden = this.sheet.element.hidden = !session.game;
    if (!session.game) return;
    const { rules, position } = session.game;
    this.table ??= new Table(rules, position, session, this.lifetime);
    if (!this.#board.hasChildNodes()) this.#board.append(this.table.element);
    this.table.show(rules, position, { isActive: true });
    const remark =
      errors.length > 0 ? "last sound rules" : position.problem ? "later moves are no longer legal" : position.ending;
    this.#standing.replaceChildren(html("b", {}, standing(rules, position)), remark ? ` · ${remark}` : "");
    this.balance.update(session.game);
    this.sheet.update(session.game);
  }

  async #playAtRandom() {
    if (this.session.game?.position.result) return;
    const { line } = await call("best", { ...this.session.line, player: "random", seed: Date.now() });
    this.session.play(line[0].move);
  }

  /** @param {"mine" | "theirs"} [keep] */
  async save(keep) {
    const { file, session } = this;
    if (file.isBundled) return this.#saveAs();
    const { copy } = await file.save(keep);
    if (copy) toast(`The other version is in \`${copy}\`.`);
    session.refresh();
  }

  #discard() {
    this.file.discard();
    const { game } = this.session.studio;
    address.go(address.gameLink(game === this.file.name ? USUAL_GAME : game), { replace: true });
  }

  #saveAs() {
    const note = `It goes in \`${this.session.studio.folder}\`, where any other editor can change it too.`;
    ask(
      { title: "Save as a file of your own", label: "File name", value: `my-${this.file.name}.bw`, verb: "Save", note },
      async (typed) => {
        const game = /\.(bw|sbg)$/i.test(typed) ? typed : `${typed}.bw`;
        const copy = await this.file.saveAs(game);
        if (copy) toast(`An older draft of that name is now in \`${copy}\`.`);
        address.go(address.link({ game }));
      },
    );
  }
}
