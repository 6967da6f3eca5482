// Turns clicks, drags, touches and keys into a table's selections and steps.

import { cellWords, isCellEntry } from "../cells.js";
import { kindName } from "./drawing.js";
import { nameOf } from "./names.js";

/** A press that moves fewer pixels than this is a click. */
const DRAG_PIXELS = 5;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** @type {Record<string, string>} */
const SIDES = { "0,1": "n", "0,-1": "s", "-1,0": "w", "1,0": "e" };

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{ origin: string, x: number, y: number, wasSelected: boolean, hasMoved: boolean }} Grip */

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export function listenToPointer(table, signal) {
  /** @type {Grip | null} */
  let grip = null;
  let isPressed = false;
  /** @type {string | null} Where the last press began. */
  let pressed = null;
  const placeOf = (/** @type {PointerEvent} */ event) => table.choices.placeAt(table.surface.pointOf(event));

  table.element.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const hand = target.closest("[data-hand]")?.getAttribute("data-hand");
    if (event.button !== 0 || !event.isPrimary || !(hand || table.surface.element.contains(target))) return;
    // The board must not take the focus, or the arrow keys would stop going through the moves.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const [origin, { choices }] = [hand ?? placeOf(event), table];
    [isPressed, pressed] = [true, origin];
    if (origin && choices.origins.has(origin) && choices.endingAt(origin).length === 0) {
      grip = { origin, x: event.clientX, y: event.clientY, wasSelected: choices.selected === origin, hasMoved: false };
      table.select(origin);
    }
  });
  // Only a finger on a piece keeps the page from scrolling.
  table.element.addEventListener("touchstart", (event) => grip && event.preventDefault(), { passive: false });

  const move = (/** @type {PointerEvent} */ event) => {
    if (!grip && !table.surface.element.contains(/** @type {Node} */ (event.target))) return table.surface.preview([]);
    if (grip) grip.hasMoved ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > DRAG_PIXELS;
    if (grip?.hasMoved) table.surface.lift(grip.origin, table.surface.pointOf(event));
    const place = placeOf(event);
    const steps = table.choices.endingAt(place);
    table.surface.preview(steps);
    table.surface.element.style.cursor = steps.length > 0 || table.choices.origins.has(place ?? "") ? "pointer" : "";
  };
  const release = (/** @type {PointerEvent} */ event) => {
    const [held, place] = [grip, isPressed && event.type === "pointerup" ? placeOf(event) : undefined];
    [grip, isPressed] = [null, false];
    table.surface.lower();
    // A piece that cannot move is not lifted, but dragging it is still an attempt.
    const dragged = held ? held.hasMoved && held.origin : pressed && table.position.contents[pressed] && pressed;
    if (place === undefined) table.surface.preview([]);
    else if (dragged && place && place !== dragged && table.choices.endingAt(place).length === 0) {
      table.refuse(dragged, place);
    } else if (!held) table.activate(place);
    else if (held.hasMoved) table.take(table.choices.endingAt(place), { isDragged: true });
    else if (held.wasSelected) table.select(null);
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}

/** @param {Table} table */
export function listenToKeys(table) {
  let cursor = "";
  const moveTo = (/** @type {string} */ square) => {
    const { choices, surface } = table;
    const letter = surface.contents[square];
    cursor = square;
    surface.cursor(square);
    surface.preview(choices.endingAt(square));
    const side = nameOf(table.look, letter === letter?.toUpperCase() ? "first" : "second");
    const use = choices.endingAt(square).length > 0 ? ", legal" : choices.origins.has(square) ? ", can move" : "";
    const own = Object.entries(surface.contents).filter(([place]) => isCellEntry(place) && place.split(/[#=]/)[0] === square);
    const things = [...(letter ? [`${side}'s ${kindName(table.look, letter)}`] : []), ...own.map((entry) => cellWords(table.look.setup, ...entry))];
    table.say(`${square}, ${things.join(", ") || "empty"}${use}`);
  };
  const cells = () => table.surface.board.geometry.cells;
  table.frame.addEventListener("focus", () => {
    const wanted = [cursor, ...table.choices.origins].find((place) => cells().some(({ name }) => name === place));
    moveTo(wanted ?? cells()[Math.floor(cells().length / 2)].name);
  });
  table.frame.addEventListener("keydown", (event) => {
    const here = cells().find(({ name }) => name === cursor);
    if (!here || event.target !== table.frame || event.altKey || event.ctrlKey || event.metaKey) return;
    const [dx, dy] = (DIRECTIONS[event.key] ?? [0, 0]).map((step) =>
      table.surface.board.geometry.turned ? -step : step,
    );
    // The cursor jumps over holes.
    const isAhead = (/** @type {typeof here} */ cell) =>
      Math.sign(cell.file - here.file) === dx && Math.sign(cell.rank - here.rank) === dy;
    const next = cells()
      .filter(isAhead)
      .at(dx + dy > 0 ? 0 : -1);
    if (event.key === "Enter" || event.key === " ") table.activate(cursor);
    else if (event.key === "Escape") table.cancel();
    else if (!dx && !dy) return;
    else if (!event.shiftKey) moveTo(next?.name ?? cursor);
    else {
      const names = [cursor + SIDES[[dx, dy].join()], next?.name + SIDES[[-dx, -dy].join()]];
      table.take(names.flatMap((edge) => table.choices.endingAt(edge)));
    }
    event.preventDefault();
    event.stopPropagation();
  });
}
