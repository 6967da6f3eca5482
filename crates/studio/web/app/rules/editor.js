// A text area over a coloured copy of its text, so that the browser does the editing, undoing and selecting.

import { icon } from "../icons.js";
import { html } from "../shared.js";
import { coded } from "../ui.js";
import { highlighted } from "./highlight.js";

/** @typedef {Fault & { severity: "error" | "warning" }} Graded */

/** @param {Fault} fault */
const told = ({ message, hint }) => [...coded(message), ...(hint ? [html("em", {}, ...coded(hint))] : [])];

export class Editor {
  #copy = html("div", { class: "copy", "aria-hidden": "true" });
  #list = html("ul", { class: "faults", "aria-label": "Errors and warnings", "aria-live": "polite" });
  /** @type {Map<string, HTMLElement[]>} The copy's lines by what they show, so that an edit redraws only its own. */
  #lines = new Map();
  /** @type {Graded[]} */
  #faults = [];
  #checkedText = "";

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
    this.input = html("textarea", { "aria-label": "Rules", ...plain });
    this.input.addEventListener("input", () => {
      this.#paint();
      onEdit(this.input.value);
    });
    const sheet = html("div", { class: "sheet" }, html("div", {}, this.#copy, this.input));
    this.element = html("div", { class: "editor" }, sheet, this.#list);
  }

  /**
   * @param {string} text
   * @param {import("../session.js").Session["faults"]} faults
   */
  show(text, { errors, warnings, text: checkedText }) {
    if (text !== this.input.value) {
      const { selectionStart } = this.input;
      this.input.value = text;
      this.input.setSelectionRange(selectionStart, selectionStart);
    }
    /** @type {Graded[]} */
    const faults = [
      ...errors.map((fault) => ({ ...fault, severity: /** @type {const} */ ("error") })),
      ...warnings.map((fault) => ({ ...fault, severity: /** @type {const} */ ("warning") })),
    ];
    if (JSON.stringify(faults) !== JSON.stringify(this.#faults))
      this.#list.replaceChildren(...faults.map((fault) => this.#entry(fault)));
    [this.#faults, this.#checkedText] = [faults, checkedText];
    this.#paint();
  }

  /** Replaces the text as typing would, so that it can be undone. @param {string} text */
  replace(text) {
    this.input.focus();
    this.input.select();
    document.execCommand("insertText", false, text);
  }

  #paint() {
    const [spare, checked] = [this.#lines, this.#checkedText.split("\n")];
    this.#lines = new Map();
    const lines = this.input.value.split("\n").map((text, index) => {
      const faults = this.#faults.filter(({ file, line }) => !file && line === index + 1 && checked[index] === text);
      const isFirst = faults.length > 0 && faults[0] === this.#faults[0] && faults[0].severity === "error";
      const key = JSON.stringify([text, faults, isFirst]);
      let element = spare.get(key)?.pop();
      if (!element) {
        element = highlighted(text, faults);
        if (isFirst) element.append(html("div", { class: "bubble" }, ...told(faults[0])));
      }
      this.#lines
        .set(key, this.#lines.get(key) ?? [])
        .get(key)
        ?.unshift(element);
      return element;
    });
    for (const unused of spare.values()) unused.forEach((element) => element.remove());
    let next = this.#copy.firstChild;
    for (const element of lines) {
      if (element === next) next = next.nextSibling;
      else this.#copy.insertBefore(element, next);
    }
  }

  /** @param {Graded} fault */
  #entry(fault) {
    const { file, line, column = 1, length = 0, severity } = fault;
    const place = html("span", { class: "place" }, line ? `${file ?? "Line"} ${line}` : "");
    const sign = icon(severity === "error" ? "close" : "warning");
    const entry = html("button", { type: "button", class: severity }, sign, place, html("span", {}, ...told(fault)));
    entry.addEventListener("click", () => {
      if (file || !line) return;
      const start = this.input.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
      this.input.setSelectionRange(start, start + length);
      this.input.focus({ preventScroll: true });
      this.#copy.children[line - 1]?.scrollIntoView({ block: "center" });
    });
    return html("li", {}, entry);
  }
}
