// The controls that every view uses.

import { icon } from "./icons.js";
import { html, textButton } from "./shared.js";

/** @typedef {Node | string} Child */
/** @typedef {import("./icons.js").IconName} IconName */

const TOAST_MS = 6000;

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {{ icon?: IconName, kind?: string }} look
 */
export function button(text, action, look = {}) {
  const element = textButton(text, action, look.kind);
  if (look.icon) element.prepend(icon(look.icon));
  return element;
}

/**
 * A button for something that should be done once. It ignores a double click's second half, and any click until its
 * action has ended.
 * @param {string} text
 * @param {() => unknown} action
 * @param {{ icon?: IconName, kind?: string }} look
 */
export function command(text, action, look = {}) {
  const element = button(text, () => {}, look);
  element.addEventListener("click", ({ detail }) => detail < 2 && busyWith(element, action));
  return element;
}

/**
 * Does nothing if the element is busy already.
 * @param {HTMLElement} element
 * @param {() => unknown} action
 */
export async function busyWith(element, action) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } finally {
    element.ariaBusy = null;
  }
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const element = button("", action, { icon: name, kind: "bare" });
  element.ariaLabel = element.title = label;
  return element;
}

/**
 * @param {string} title
 * @param {Child[]} extras beside the title
 * @param {Child[]} children
 */
export function card(title, extras, ...children) {
  return html(
    "section",
    { class: "card", "aria-label": title },
    html("header", {}, html("h2", {}, title), ...extras),
    ...children,
  );
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  control.ariaLabel = label;
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * @param {string[][]} choices each a value and its label
 * @param {(value: string) => unknown} [action]
 */
export function select(choices, action) {
  const element = html("select", {}, ...choices.map(([value, label]) => html("option", { value }, label)));
  element.addEventListener("change", () => action?.(element.value));
  return element;
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} action
 */
export function toggle(label, isOn, action) {
  const input = html("input", { type: "checkbox", role: "switch" });
  input.checked = isOn;
  input.addEventListener("change", () => action(input.checked));
  return html("label", { class: "toggle" }, input, html("span", {}, label));
}

/**
 * @param {string} label
 * @param {number} share
 */
export const progressBar = (label, share) => html("progress", { max: 1, value: share, "aria-label": label });

/**
 * Opens a dialog, which is removed when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const element = html("dialog", { "aria-label": title });
  const heading = html(
    "header",
    {},
    html("h2", {}, title),
    iconButton("close", "Close", () => element.close()),
  );
  element.append(html("div", {}, heading, ...children));
  element.addEventListener("close", () => element.remove());
  element.addEventListener("pointerdown", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return element;
}

/**
 * Asks for a line of text, until `accept` takes it without an error.
 * @param {{ title: string, label: string, value: string, verb: string, note: string }} words
 * @param {(text: string) => Promise<unknown>} accept
 */
export function ask({ title, label, value, verb, note }, accept) {
  const input = html("input", { value, required: "", spellcheck: "false", autocapitalize: "off" });
  const [problem, submit] = [
    html("p", { class: "bad", role: "alert" }),
    html("button", { class: "button primary" }, verb),
  ];
  const form = html(
    "form",
    { class: "stack" },
    labelled(label, input),
    html("p", { class: "note" }, ...coded(note)),
    problem,
    submit,
  );
  const opened = dialog(title, form);
  input.focus();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    busyWith(submit, () =>
      accept(input.value.trim()).then(
        () => opened.close(),
        (error) => problem.replaceChildren(...coded(error.message)),
      ),
    );
  });
}

export const toasts = html("div", { class: "toasts", role: "status" });

/**
 * @param {string} text
 * @param {"plain" | "bad"} tone
 */
export function toast(text, tone = "plain") {
  const element = html("p", { class: `toast ${tone}-toast` }, ...coded(text));
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/**
 * Tells of a failure until the element that it gives is removed.
 * @param {string} text
 * @param {() => unknown} retry
 */
export function failureToast(text, retry) {
  const element = html("p", { class: "toast bad-toast lasting" }, html("span", {}, ...coded(text)));
  element.append(
    button("Try again", retry, { kind: "small" }),
    iconButton("close", "Dismiss", () => element.remove()),
  );
  toasts.replaceChildren(element);
  return element;
}

/**
 * Brings something that has just appeared into sight, as on a phone it may be far away.
 * @param {HTMLElement} element
 */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/**
 * Text with what is between backticks set as code.
 * @param {string} text
 */
export const coded = (text) => text.split("`").map((part, index) => (index % 2 ? html("code", {}, part) : part));

/**
 * A place to drop a file or choose one.
 * @param {Child[]} words
 * @param {(file: File) => unknown} accept
 */
export function dropZone(words, accept) {
  const input = html("input", { type: "file", class: "unseen" });
  const zone = html("label", { class: "drop-zone" }, input, icon("upload"), ...words);
  input.addEventListener("change", () => {
    if (input.files?.[0]) accept(input.files[0]);
    input.value = "";
  });
  acceptDrops(zone, accept);
  return zone;
}

/**
 * @param {HTMLElement} element
 * @param {(file: File) => unknown} accept
 */
export function acceptDrops(element, accept) {
  element.addEventListener("dragover", (event) => {
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    event.preventDefault();
    event.stopPropagation();
    element.classList.remove("dropping");
    if (event.dataTransfer?.files[0]) accept(event.dataTransfer.files[0]);
  });
}

/** @param {string} url */
export const download = (url) => html("a", { href: url, download: "" }).click();

/**
 * @param {string} text
 * @param {string} url
 */
export const outLink = (text, url) =>
  html("a", { class: "button", href: url, target: "_blank", rel: "noopener" }, text, icon("open"));
