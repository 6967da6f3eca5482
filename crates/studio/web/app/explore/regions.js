// Arithmetic on regions, each its left, top, width and height.

export const WHOLE = [0, 0, 1, 1];

/**
 * What is to `outer` as `inner` is to the unit square.
 * @param {Region} outer
 * @param {Region} inner
 */
export const part = ([left, top, across, down], [x, y, width, height]) => [
  left + across * x,
  top + down * y,
  across * width,
  down * height,
];

/**
 * `inner`, where `outer` is the unit square.
 * @param {Region} outer
 * @param {Region} inner
 */
export const within = ([left, top, across, down], [x, y, width, height]) => [
  (x - left) / across,
  (y - top) / down,
  width / across,
  height / down,
];

/**
 * The part of a region that is in the unit square. Its sides are not positive if there is none.
 * @param {Region} region
 */
export function clipped([x, y, width, height]) {
  const [left, top] = [Math.max(0, x), Math.max(0, y)];
  return [left, top, Math.min(1, x + width) - left, Math.min(1, y + height) - top];
}

/**
 * A region moved, and if need be shrunk, into the unit square.
 * @param {Region} region
 */
export function confined([x, y, ...sides]) {
  const [width, height] = sides.map((side) => Math.min(1, side));
  return [Math.max(0, Math.min(x, 1 - width)), Math.max(0, Math.min(y, 1 - height)), width, height];
}

/**
 * The region a share of the way through a steady zoom from one to another.
 * @param {Region} from
 * @param {Region} to
 * @param {number} share
 */
export function between(from, to, share) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const ratio = to[axis + 2] / from[axis + 2];
    const progress = Math.abs(ratio - 1) < 1e-6 ? share : (ratio ** share - 1) / (ratio - 1);
    return [from[axis] + (to[axis] - from[axis]) * progress, from[axis + 2] * ratio ** share];
  });
  return [x, y, width, height];
}

/**
 * How far `inner` is from filling `outer`, as a share of that.
 * @param {Region} outer
 * @param {Region} inner
 */
export const misfit = (outer, inner) =>
  Math.max(...within(outer, inner).map((number, index) => Math.abs(number - WHOLE[index])));
