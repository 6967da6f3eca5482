// Steps, squares and planes, as the compiled programs write them. Memory is read in halves of 32 bits.

/** The first words of a state. */
export const TURN = 0;
export const MOVER = 1;
export const PLY = 2;
/** The code of no square. */
export const NOWHERE = 1023;
/** @type {Seat[]} */
export const SEATS = ["first", "second"];

/** @param {number} step */
export const ruleOf = (step) => step >>> 20;
/** @param {number} step */
export const originOf = (step) => (step >>> 10) & NOWHERE;
/** @param {number} step */
export const targetOf = (step) => step & NOWHERE;

/** @param {number} code */
export const squareName = (code) => String.fromCharCode(97 + (code % 32)) + ((code >> 5) + 1);

/**
 * @param {Int32Array} halves
 * @param {number} at where the plane begins
 * @param {number} bit
 */
export const hasBit = (halves, at, bit) => (halves[at + (bit >> 5)] >>> bit) & 1;

/**
 * The bits that are set in a plane.
 * @param {Int32Array} halves
 * @param {number} at
 * @param {number} length
 */
export function bitsOf(halves, at, length) {
  const bits = [];
  for (let half = 0; half < length; half++) {
    for (let rest = halves[at + half]; rest !== 0; rest &= rest - 1) bits.push(32 * half + 31 - Math.clz32(rest & -rest));
  }
  return bits;
}

/**
 * For each square's code, its bit in a plane, or -1.
 * @param {WebLayout} layout
 */
export function bitsByCode({ squares }) {
  const bits = new Int16Array(NOWHERE + 1).fill(-1);
  squares.forEach((code, bit) => code !== null && (bits[code] = bit));
  return bits;
}

/**
 * For each bit of a plane, the bit that one step leads to, or -1.
 * @param {WebLayout} layout
 * @param {number[]} step in files and ranks
 */
export function stepTable(layout, [dx, dy]) {
  const bits = bitsByCode(layout);
  return Int16Array.from(layout.squares, (code) => {
    if (code === null) return -1;
    const [file, rank] = [(code % 32) + dx, (code >> 5) + dy];
    return Math.min(file, rank) < 0 || Math.max(file, rank) > 31 ? -1 : bits[32 * rank + file];
  });
}
