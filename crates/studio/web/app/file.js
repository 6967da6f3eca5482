// A rules file as it is being edited: the text on disk, and the draft that the browser keeps until it is saved.

import { Refusal, call } from "./api.js";
import { recall, remember } from "./memory.js";

export class RulesFile {
  /** @type {Stored | null} What another editor has saved while this draft had changes of its own. */
  conflict = null;
  /** Counts saves, so that an answer from before one is not taken for another editor's change. */
  #saves = 0;
  isKept = true;

  /**
   * @param {string} folder
   * @param {string} name a bundled game, or a file in the folder
   */
  static async open(folder, name) {
    const file = new RulesFile(`draft:${folder}:${name}`, name, await call("source", { game: name }));
    if (file.saved.text === null && !file.text) throw new Refusal(`There is no file \`${name}\` in ${folder}.`);
    return file;
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {Routes["source"]} stored
   */
  constructor(key, name, stored) {
    /** @type {{ text: string, saved: Stored } | null} */
    const draft = recall(key);
    this.key = key;
    this.name = name;
    this.isBundled = stored.bundled;
    /** @type {Stored} */
    this.saved = draft && !stored.bundled ? draft.saved : stored;
    this.text = draft?.text ?? stored.text ?? "";
    this.#meet(stored);
  }

  get isEdited() {
    return this.text !== this.saved.text;
  }

  /** @param {string} text */
  edit(text) {
    this.text = text;
    this.isKept = remember(this.key, this.isEdited ? { text, saved: this.saved } : null);
  }

  /** Looks for another editor's changes, and says whether there were any. */
  async poll() {
    const saves = this.#saves;
    const stored = await call("source", { game: this.name });
    return saves === this.#saves && this.#meet(stored);
  }

  /** @param {Stored} stored */
  #meet(stored) {
    // Some editors remove a file before they write it.
    if (stored.text === null || stored.version === (this.conflict ?? this.saved).version) return false;
    if (stored.version === this.saved.version) this.conflict = null;
    else if (this.isEdited && stored.text !== this.text) this.conflict = stored;
    else this.#settle(stored, stored.text);
    return true;
  }

  /**
   * @param {Stored} saved
   * @param {string} text
   */
  #settle({ text: savedText, version }, text) {
    [this.saved, this.conflict] = [{ text: savedText, version }, null];
    this.edit(text);
  }

  /**
   * @param {"mine" | "theirs"} [keep] in a conflict, whose text stays in the file; the other's goes beside it
   */
  async save(keep) {
    this.#saves += 1;
    const answer = await call("source/save", { game: this.name, text: this.text, version: this.saved.version, keep });
    this.#saves += 1;
    if (answer.saved) this.#settle(answer, this.text);
    else if (answer.copy) this.#settle(answer, answer.text ?? "");
    else this.conflict = answer;
    return answer;
  }

  /**
   * Moves the draft to a new file.
   * @param {string} name
   */
  async saveAs(name) {
    const { saved } = await call("source/save", { game: name, text: this.text });
    if (!saved) throw new Refusal(`There is already a file \`${name}\`. Choose another name.`);
    remember(this.key, null);
  }
}
