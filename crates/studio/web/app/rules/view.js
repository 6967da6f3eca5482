// Rules: the editor, beside a board, the balance and the rules in words.

import * as address from "../address.js";
import { call } from "../api.js";
import { icon } from "../icons.js";
import { html } from "../shared.js";
import { Table } from "../table/table.js";
import { ask, button, coded, iconButton, toast } from "../ui.js";
import { counted, standing } from "../words.js";
import { Balance } from "./balance.js";
import { Editor } from "./editor.js";
import { Sheet } from "./sheet.js";

export class RulesView {
  /** @type {Table | null} */
  table = null;
  #state = html("span", { class: "note" });
  #health = html("span", { role: "status" });
  #standing = html("span", { class: "standing" });
  #board = html("div", { class: "live-board" });
  #save = button("Save", () => this.save(), { kind: "small primary" });
  #revert = button("Revert", () => this.editor.replace(this.file.saved.text ?? ""), { kind: "small" });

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
      session.refresh();
    });
    this.conflict = html(
      "div",
      { class: "banner", role: "alert" },
      html(
        "span",
        {},
        ...coded(`\`${file.name}\` was changed in another editor. Whichever you do not choose is saved beside it.`),
      ),
      button("Keep mine", () => this.save("mine"), { kind: "small" }),
      button("Take theirs", () => this.save("theirs"), { kind: "small" }),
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
      this.save();
    };
    addEventListener("keydown", saveByKey, { signal: lifetime });
  }

  update() {
    const { file, session } = this;
    const { errors, warnings } = session.faults;
    this.editor.show(file.text, session.faults);
    this.conflict.hidden = !file.conflict;
    this.#state.textContent = file.isEdited ? "edited" : file.isBundled ? "bundled" : "saved";
    this.#revert.hidden = !file.isEdited;
    this.#save.textContent = file.isBundled ? "Save as…" : "Save";
    this.#save.disabled = !file.isBundled && !file.isEdited;
    const [tone, count] = errors.length > 0 ? ["error", errors.length] : ["warning", warnings.length];
    this.#health.className = `health ${count > 0 ? tone : ""}`;
    this.#health.textContent = count > 0 ? counted(count, tone) : "No errors";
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

  #saveAs() {
    const note = `It goes in \`${this.session.studio.folder}\`, where any other editor can change it too.`;
    ask(
      { title: "Save as a file of your own", label: "File name", value: `my-${this.file.name}.bw`, verb: "Save", note },
      async (typed) => {
        const game = /\.(bw|sbg)$/i.test(typed) ? typed : `${typed}.bw`;
        await this.file.saveAs(game);
        address.go(address.link({ game }));
      },
    );
  }
}
