// The board is the reports'. The server answers at the paths that these imports lead to.

export { Board, colourClasses, namedEnds, piece } from "../../../report/web/board.js";
export { html, svg, textButton } from "../../../report/web/dom.js";
export { CELL, isEdge, towards } from "../../../report/web/geometry.js";
