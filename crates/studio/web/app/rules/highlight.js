// Colours a line of rules, and underlines its faults. It only guesses at words: the server decides what they mean.

import { html } from "../shared.js";

const JOINING = new Set(
  `across after again all and any as at by can continue drop each else from goes hand if in left no not on or provided
   reaches then to when with without add clear flip mark move pass pocket put remove set swap unmark
   choose order perhaps pushes shift turn`.split(/\s+/),
);
const OWNING = new Set("my their mine theirs first second empty occupied origin target passed attacked".split(" "));
const TOKEN =
  /(?<comment>(?:#|\/\/).*)|(?<text>["“”][^"“”]*["“”]?)|(?<word>[\p{L}_][\p{L}\p{M}\d_]*(?:-\p{L}[\p{L}\p{M}\d_]*)*)|(?<number>\d+(?:\.\d+)?)|(?<symbol>[^\s\p{L}\d])/gu;

/**
 * @param {RegExpMatchArray} token
 * @param {string} line
 */
function classOf({ 0: text, index = 0, groups = {} }, line) {
  const word = text.toLowerCase();
  if (!groups.word) return Object.keys(groups).find((name) => groups[name]) ?? "";
  if (index === 0 || /^((compulsory|fallback|longest|named|neutral) +)+$/i.test(line.slice(0, index))) return "statement";
  if (line[index + text.length] === ":" || /^(let|option|win|lose|draw|end|forbid) +$/i.test(line.slice(0, index))) {
    return word === "when" ? "joining" : "defined";
  }
  if (/^[a-z]\d+$/.test(word)) return "number";
  return JOINING.has(word) ? "joining" : OWNING.has(word) ? "owning" : "";
}

/**
 * @param {string} line
 * @param {(Fault & { severity: string })[]} faults those in this line, the gravest first
 */
export function highlighted(line, faults) {
  const classes = Array.from({ length: line.length + 1 }, () => "");
  for (const token of line.matchAll(TOKEN))
    classes.fill(classOf(token, line), token.index, token.index + token[0].length);
  for (const { column = 1, length = 0, severity } of faults) {
    // The server counts characters, and a string's length counts halves of some.
    const [from, to] = [column - 1, column - 1 + length].map((count) => [...line].slice(0, count).join("").length);
    for (let index = from; index < Math.max(to, from + 1); index++) classes[index] += ` under-${severity}`;
  }
  const element = html("div", { class: `line ${faults[0]?.severity ?? ""}` });
  for (let [begun, index] = [0, 1]; index <= classes.length; index++) {
    if (classes[index] === classes[begun]) continue;
    const text = line.slice(begun, index) || (classes[begun] && "\u00a0");
    element.append(classes[begun] ? html("span", { class: classes[begun] }, text) : text);
    begun = index;
  }
  return element;
}
