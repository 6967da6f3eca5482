// A rules file as it is being edited: the text on disk, and the draft over it, either of which can change elsewhere.

import { Refusal, call } from "./api.js";
import { Draft } from "./draft.js";

/** Some editors remove a file before they write it, so it must be gone for so many looks. */
const LOOKS_FOR_MISSING = 2;

/** @param {Stored} stored */
const plain = ({ text, version }) => ({ text, version });

export class RulesFile {
  /** @type {Stored | null} What another editor has saved while this draft had changes of its own. */
  conflict = null;
  /** Counts saves, so that an answer from before one is not taken for another editor's change. */
  #saves = 0;
  #absences = 0;

  /**
   * @param {string} folder
   * @param {string} name a bundled game, or a file in the folder
   */
  static async open(folder, name) {
    const file = new RulesFile(folder, name, await call("source", { game: name }));
    if (file.isMissing && !file.text) throw new Refusal(`There is no file \`${name}\` in ${folder}.`);
    file.draft.send();
    return file;
  }

  /**
   * @param {string} folder
   * @param {string} name
   * @param {Routes["source"]} stored
   */
  constructor(folder, name, stored) {
    this.folder = folder;
    this.name = name;
    this.isBundled = stored.bundled;
    this.draft = new Draft(folder, name);
    this.draft.problem = stored.problem ?? "";
    /** @type {Stored} The file as it was when the edits began. */
    this.saved = plain(stored);
    this.text = stored.text ?? "";
    if (stored.text === null) this.#absences = LOOKS_FOR_MISSING;
    if (this.draft.unsent) this.#adopt(this.draft.unsent, stored);
    else if (stored.draft && this.draft.follow(stored.draft.revision)) this.#adopt(stored.draft, stored);
    this.#meet(stored);
  }

  get isEdited() {
    return this.text !== this.saved.text;
  }

  get isMissing() {
    return this.#absences >= LOOKS_FOR_MISSING;
  }

  /** The draft is all that is left of a file that has been deleted. */
  get #needsDraft() {
    return this.isEdited || this.isMissing;
  }

  /** What the file holds now, or last held. */
  get textOnDisk() {
    return (this.conflict ?? this.saved).text ?? "";
  }

  /** @param {string} text */
  edit(text) {
    if (text === this.conflict?.text) [this.saved, this.conflict] = [this.conflict, null];
    this.text = text;
    this.draft.write(this.#needsDraft ? { text, saved: this.saved } : { text: null, saved: null });
  }

  /** Looks for changes by another editor or another tab, and says whether there were any. */
  async poll() {
    if (this.draft.problem) this.draft.send();
    const [saves, changes] = [this.#saves, this.draft.changes];
    const stored = await call("source", { game: this.name });
    if (saves !== this.#saves) return false;
    const { draft } = stored;
    const isAtRest = changes === this.draft.changes && !this.draft.unsent;
    const isFollowed = isAtRest && draft !== null && this.draft.follow(draft.revision);
    if (isFollowed) this.#adopt(draft, stored);
    // Someone has cleared the studio's folder.
    else if (isAtRest && !draft && this.#needsDraft) this.edit(this.text);
    return this.#meet(stored) || isFollowed;
  }

  /**
   * @param {import("./draft.js").Edits} edits
   * @param {Stored} stored
   */
  #adopt({ text, saved }, stored) {
    if (text === null && stored.text === null) return;
    this.saved = text !== null && saved && !this.isBundled ? saved : plain(stored);
    [this.text, this.conflict] = [text ?? stored.text ?? "", null];
  }

  /**
   * Says whether the file has changed.
   * @param {Stored} stored
   */
  #meet(stored) {
    if (stored.text === null) {
      if (++this.#absences !== LOOKS_FOR_MISSING) return false;
      this.conflict = null;
      this.edit(this.text);
      return true;
    }
    const [neededDraft, wasMissing] = [this.#needsDraft, this.isMissing];
    const isNew = stored.version !== (this.conflict ?? this.saved).version;
    this.#absences = 0;
    if (stored.version === this.saved.version) this.conflict = null;
    else if (this.isEdited && stored.text !== this.text) this.conflict = plain(stored);
    else [this.saved, this.text, this.conflict] = [plain(stored), stored.text, null];
    if (neededDraft && !this.#needsDraft) this.edit(this.text);
    return isNew || wasMissing;
  }

  /**
   * @param {"mine" | "theirs"} [keep] in a conflict, whose text stays in the file; the other's goes beside it
   */
  async save(keep) {
    this.#saves += 1;
    const answer = await call("source/save", { game: this.name, text: this.text, version: this.saved.version, keep });
    this.#saves += 1;
    this.#absences = 0;
    if (answer.saved || answer.copy) {
      [this.saved, this.conflict] = [plain(answer), null];
      this.edit(answer.saved ? this.text : (answer.text ?? ""));
    } else {
      this.conflict = plain(answer);
    }
    return answer;
  }

  /**
   * Moves the draft to a new file. Gives the name of a copy of any draft that was left under that name.
   * @param {string} name
   */
  async saveAs(name) {
    const { saved } = await call("source/save", { game: name, text: this.text, from: this.name });
    if (!saved) throw new Refusal(`There is already a file \`${name}\`. Choose another name.`);
    const copy = await new Draft(this.folder, name).setAside();
    this.edit(this.textOnDisk);
    return copy;
  }

  /** Lets go of what is left of a deleted file. */
  discard() {
    this.draft.write({ text: null, saved: null });
  }
}
