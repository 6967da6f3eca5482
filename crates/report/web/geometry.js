// Where the squares and edges of a board lie in its picture.

/** @typedef {{ x: number, y: number }} Point */

/** The distance between the centres of neighbouring cells. */
export const CELL = 40;

/** @type {Record<string, [number, number]>} */
const SIDES = { n: [0, 1], e: [1, 0], s: [0, -1], w: [-1, 0] };

/** @param {string} place */
export const isEdge = (place) => /\d[nesw]$/.test(place);

/** A square that the rules point out. @param {string} place */
export const isSpot = (place) => place.endsWith("*");

/** @param {number} file */
export const fileName = (file) => String.fromCharCode(97 + file);

/**
 * The point `distance` from `from` on the way to `to`.
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
export function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export class Geometry {
  /**
   * @param {Setup} setup
   * @param {boolean} turned the second player is at the bottom
   */
  constructor(setup, turned) {
    this.turned = turned;
    this.hexagonal = setup.hexagonal;
    const holes = new Set(setup.holes);
    this.cells = Array.from({ length: setup.width * setup.height }, (_, index) => {
      const [file, rank] = [index % setup.width, Math.floor(index / setup.width)];
      return { file, rank, name: fileName(file) + (rank + 1) };
    }).filter(({ name }) => !holes.has(name));
  }

  /**
   * @param {number} file
   * @param {number} rank
   * @returns {Point}
   */
  at(file, rank) {
    const pitch = this.turned ? -CELL : CELL;
    if (!this.hexagonal) return { x: file * pitch, y: -rank * pitch };
    return { x: (file + rank / 2) * pitch, y: (-rank * pitch * Math.sqrt(3)) / 2 };
  }

  /**
   * The centre of a square such as `d5`, or of its neighbour `dx` files and `dy` ranks away.
   * @param {string} place
   */
  centre(place, dx = 0, dy = 0) {
    return this.at(place.charCodeAt(0) - 97 + dx, parseInt(place.slice(1), 10) - 1 + dy);
  }

  /**
   * A cell's corners, as SVG points.
   * @param {string} square
   */
  outline(square) {
    const { x, y } = this.centre(square);
    const corners = this.hexagonal ? 6 : 4;
    const radius = CELL / 2 / Math.cos(Math.PI / corners);
    return Array.from({ length: corners }, (_, corner) => {
      const angle = ((2 * corner + 1) * Math.PI) / corners;
      return `${(x + radius * Math.cos(angle)).toFixed(2)},${(y + radius * Math.sin(angle)).toFixed(2)}`;
    }).join(" ");
  }

  /**
   * An edge such as `d5n` as the attributes of an SVG line, shortened to `share` of its length.
   * @param {string} edge
   */
  segment(edge, share = 1) {
    const [inside, outside] = [this.centre(edge), this.centre(edge, ...SIDES[edge.slice(-1)])];
    const { x, y } = towards(inside, outside, CELL / 2);
    const half = share * (this.hexagonal ? 0.5 / Math.sqrt(3) : 0.5);
    const [dx, dy] = [(inside.y - outside.y) * half, (outside.x - inside.x) * half];
    return { x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy };
  }
}
