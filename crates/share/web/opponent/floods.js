// The features that grow across the board: distances along routes, and chains with their liberties. They follow the
// strong player's `distances.rs` and `chains.rs`. A set is a list of bits, and a step a table from bit to bit.

/** No route is followed further than this, or than two levels past its goal. */
const [LAST_LEVEL, DETOUR] = [47, 2];
const MAX_CHAINS = 64;
const UNREACHED = 255;

/** @typedef {{ length: number, planes: number[][] }} Measure */

/**
 * @param {number[]} bits
 * @param {number} size
 */
function flags(bits, size) {
  const has = new Uint8Array(size);
  for (const bit of bits) has[bit] = 1;
  return has;
}

/**
 * Where one of the steps leads.
 * @param {number[]} bits
 * @param {Int16Array[]} steps
 */
export function around(bits, steps) {
  const [reached, has] = [/** @type {number[]} */ ([]), new Uint8Array(steps[0]?.length ?? 0)];
  for (const step of steps) for (const bit of bits) if (step[bit] >= 0 && !has[step[bit]]++) reached.push(step[bit]);
  return reached;
}

/**
 * Each group of stones that the steps join, with the empty squares beside it.
 * @param {number[]} stones
 * @param {Int16Array[]} steps
 * @param {Uint8Array} isEmpty
 */
function chainsOf(stones, steps, isEmpty) {
  const isLeft = flags(stones, isEmpty.length);
  const chains = [];
  for (const first of stones) {
    if (!isLeft[first]) continue;
    const [chain, border] = [[first], /** @type {number[]} */ ([])];
    isLeft[first] = 0;
    for (const bit of chain) {
      for (const step of steps) {
        const next = step[bit];
        if (next < 0) continue;
        if (isLeft[next]) chain.push(next);
        else if (isEmpty[next] && !border.includes(next)) border.push(next);
        isLeft[next] = 0;
      }
    }
    chains.push({ chain, border });
  }
  return chains;
}

/**
 * Each square's distance from one end.
 * @param {number[][]} ends the start and the goal
 * @param {number} size
 * @param {(newest: number[], distances: Uint8Array) => number[]} grow gives what the squares so far lead to
 */
function levels([start, goal], size, grow) {
  const distances = new Uint8Array(size).fill(UNREACHED);
  let [found, last] = [start, LAST_LEVEL];
  for (let level = 0; found.length > 0; level++) {
    const newest = [];
    for (const bit of found) {
      if (distances[bit] !== UNREACHED) continue;
      distances[bit] = level;
      newest.push(bit);
    }
    if (goal.some((bit) => distances[bit] === level)) last = Math.min(last, level + DETOUR);
    found = level < last && newest.length > 0 ? grow(newest, distances) : [];
  }
  return distances;
}

/**
 * The shortest length, or `far` if that is less; the squares on a best way; and those on one a little longer.
 * @param {Uint8Array[]} distances from each end
 * @param {number} far
 * @returns {Measure}
 */
function measure([onward, back], far) {
  let length = far;
  for (let bit = 0; bit < onward.length; bit++) length = Math.min(length, onward[bit] + back[bit]);
  const [best, near] = /** @type {number[][]} */ ([[], []]);
  for (let bit = 0; bit < onward.length; bit++) {
    if (onward[bit] + back[bit] <= length) best.push(bit);
    if (onward[bit] + back[bit] <= length + DETOUR) near.push(bit);
  }
  return { length, planes: [best, near] };
}

/**
 * A piece's way to its goal.
 * @param {number[][]} ends
 * @param {Int16Array[][]} ways the steps, forwards and backwards
 * @param {(step: number, bit: number) => number} isOpen whether a step can be taken from a square
 * @param {{ size: number, far: number }} board
 */
export function race([from, to], [steps, backwards], isOpen, { size, far }) {
  const onward = levels([from, to], size, (newest) =>
    steps.flatMap((step, index) => newest.filter((bit) => step[bit] >= 0 && isOpen(index, bit)).map((bit) => step[bit])),
  );
  const back = levels([to, from], size, (newest) =>
    backwards.flatMap((step, index) => newest.map((bit) => step[bit]).filter((bit) => bit >= 0 && isOpen(index, bit))),
  );
  return measure([onward, back], far);
}

/**
 * The stones that a connection lacks, and then its two-distance, in which the opponent blocks the best neighbour.
 * @param {number[][]} ends
 * @param {Int16Array[]} steps
 * @param {number[][]} contents the player's stones, and the empty squares
 * @param {{ size: number, far: number }} board
 */
export function connection(ends, steps, [stones, empty], { size, far }) {
  const isEmpty = flags(empty, size);
  const chains = chainsOf(stones, steps, isEmpty);
  const [a, b] = ends.map((end) => [
    ...end.filter((bit) => isEmpty[bit]),
    ...chains.filter(({ chain }) => chain.some((bit) => end.includes(bit))).flatMap(({ border }) => border),
  ]);
  const borders = chains.map(({ border }) => border);
  borders.splice(MAX_CHAINS - 1, borders.length - MAX_CHAINS);
  const by = (/** @type {number} */ needed) => {
    const from = (/** @type {number[][]} */ ends) => levels(ends, size, growth(needed, steps, borders, isEmpty));
    return measure([from([a, b]), from([b, a])], far);
  };
  return [by(1), by(2)];
}

/**
 * Grows to the empty squares that so many reached ones touch, directly or through a chain.
 * @param {number} needed
 * @param {Int16Array[]} steps
 * @param {number[][]} borders
 * @param {Uint8Array} isEmpty
 * @returns {(newest: number[], distances: Uint8Array) => number[]}
 */
function growth(needed, steps, borders, isEmpty) {
  const [touches, touched] = [new Uint8Array(isEmpty.length), new Uint8Array(borders.length)];
  return (newest, distances) => {
    const found = /** @type {number[]} */ ([]);
    const touch = (/** @type {number} */ bit) => bit >= 0 && isEmpty[bit] && ++touches[bit] === needed && found.push(bit);
    for (const bit of newest) for (const step of steps) touch(step[bit]);
    borders.forEach((border, index) => {
      if (touched[index] >= needed) return;
      const reached = border.filter((bit) => distances[bit] !== UNREACHED);
      if (reached.length >= needed) found.push(...border);
      // A square that touches the only one directly has counted it already.
      else if (reached.length > touched[index]) {
        for (const bit of border) if (steps.every((step) => step[reached[0]] !== bit)) touch(bit);
      }
      touched[index] = Math.min(reached.length, needed);
    });
    return found;
  };
}

/**
 * The stones with one, two and three liberties; those liberties, and those of stronger chains; and the stones with one
 * eye, and with more.
 * @param {number[][]} contents the player's stones, the enemy's, and the empty squares
 * @param {Int16Array[]} links
 */
export function chainPlanes([stones, enemies, empty], links) {
  const size = links[0].length;
  const [isEmpty, isBeside] = [flags(empty, size), flags(around(stones, links), size)];
  const open = empty.filter((bit) => !isBeside[bit]);
  const threatened = around(enemies, links).filter((bit) => isEmpty[bit]);
  const isNoEye = flags([...around([...enemies, ...open, ...threatened], links), ...open], size);
  const planes = Array.from({ length: 9 }, () => /** @type {number[]} */ ([]));
  for (const { chain, border } of chainsOf(stones, links, isEmpty)) {
    const rank = Math.min(Math.max(border.length, 1), 4) - 1;
    planes[3 + rank].push(...border);
    if (rank < 3) planes[rank].push(...chain);
    const eyes = border.filter((bit) => !isNoEye[bit]);
    const isSplit = eyes.length > 2 || (eyes.length === 2 && !around(eyes, links).some((bit) => eyes.includes(bit)));
    if (eyes.length > 0) planes[7 + Number(isSplit)].push(...chain);
  }
  return planes;
}
