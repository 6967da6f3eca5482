// Line drawings in a box of 24.

import { svg } from "./shared.js";

const PATHS = {
  rules: "M9 8l-4 4 4 4M15 8l4 4-4 4M13.2 5.5l-2.4 13",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  explore: "M4 4h16v16H4zM12 4v16M4 12h16M16 12v8M12 16h8",
  train: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  pieces: "M12 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM10.5 10c0 4-1.5 6-3.5 7.5V20h10v-2.5c-2-1.5-3.5-3.5-3.5-7.5",
  jobs: "M4 4v16h16M7.5 15.5l4-5 3 2.5L20 6.5",
  start: "M7 6v12M17 6l-6 6 6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  end: "M17 6v12M7 6l6 6-6 6",
  down: "M7 10l5 5 5-5",
  undo: "M9 5.5L5 9.5l4 4M5 9.5h9a5 5 0 0 1 0 10h-3",
  restart: "M5.2 14a7 7 0 1 0 1-6M5 4.5V9h4.5",
  turn: "M8 19V5M4.5 8.5L8 5l3.5 3.5M16 5v14M12.5 15.5L16 19l3.5-3.5",
  hint: "M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  upload: "M12 15V4.5M8 8.5l4-4 4 4M5 15v4.5h14V15",
  download: "M12 4.5V15M8 11l4 4 4-4M5 15v4.5h14V15",
  share: "M8.5 10.8l7-3.6M8.5 13.2l7 3.6M6 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM18 3.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM18 15.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  open: "M13.5 5H19v5.5M19 5l-8 8M17 14v5H5V7h5",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  check: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 4.5L3.5 19.5h17zM12 10.5v4M12 17h.1",
  plus: "M12 5.5v13M5.5 12h13",
  minus: "M5.5 12h13",
  whole: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 4v16M12 8l3.2-3.2M12 13l6.3-6M12 18l7.8-7.5",
  heart: "M12 19.5C6 15 4 12.3 4 9.3a4.2 4.2 0 0 1 8-1.8 4.2 4.2 0 0 1 8 1.8c0 3-2 5.7-8 10.2z",
  file: "M6 3.5h8l4 4v13H6zM13.5 3.5V8H18",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
