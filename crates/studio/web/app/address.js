// The address holds the view, the game and the position, as in `#play?game=kage&moves=d5n+e4e3&ply=1`.

/** @typedef {Record<string, string | number | null>} Changes null removes a field */

/** The fields that one view hands to the next. */
const SHARED = ["game", "set", "start", "moves", "ply", "first", "second", "record"];
/** The changes that go back to a game's beginning. */
export const BEGINNING = { start: null, moves: null, ply: null, record: null };

function parts() {
  const [name, query] = location.hash.slice(1).split("?");
  return { name: name || "rules", fields: new URLSearchParams(query) };
}

export const view = () => parts().name;

/** @param {string} name */
export const field = (name) => parts().fields.get(name);

/** @param {string} name a field of moves */
export const list = (name) => (field(name) ?? "").split(" ").filter(Boolean);

/** The options that are changed, which the address has as `size=6;line=4`. */
export function options() {
  const pairs = (field("set") ?? "").split(";").filter((pair) => pair.includes("="));
  return Object.fromEntries(pairs.map((pair) => [pair.split("=", 1)[0], pair.slice(pair.indexOf("=") + 1)]));
}

/** @param {Record<string, string>} set */
export const optionsField = (set) =>
  Object.entries(set)
    .map((pair) => pair.join("="))
    .join(";") || null;

/**
 * @param {Changes} changes
 * @param {string} [otherView]
 */
export function link(changes, otherView) {
  const { name, fields } = parts();
  for (const key of [...fields.keys()]) if (otherView && !SHARED.includes(key)) fields.delete(key);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) fields.delete(key);
    else fields.set(key, String(value));
  }
  return `#${otherView ?? name}?${fields}`;
}

/**
 * The address of another game.
 * @param {string} game
 * @param {string} name the view
 * @param {Changes} fields
 */
export function gameLink(game, name = view(), fields = {}) {
  const given = Object.entries({ game, ...fields }).filter(([, value]) => value !== null);
  return `#${name}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * @param {string} hash
 * @param {{ replace?: boolean }} how with `replace`, Back skips where the page is now
 */
export function go(hash, { replace = false } = {}) {
  if (hash !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", hash);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
