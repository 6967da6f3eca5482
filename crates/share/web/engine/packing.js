// Reads what the page holds packed.

/** @param {string} text gzip, in base 64 */
export async function unpacked(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Lists of signed numbers (LEB128, after a zigzag), each after its length and the low bits that it leaves out.
 * @param {Uint8Array} bytes
 */
export function packedLists(bytes) {
  let at = 0;
  function next() {
    let bits = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = bytes[at++];
      bits |= (byte & 0x7f) << shift;
    }
    return (bits >>> 1) ^ -(bits & 1);
  }
  const lists = [];
  while (at < bytes.length) {
    const [list, dropped] = [new Int32Array(next()), next()];
    for (let index = 0; index < list.length; index++) list[index] = next() << dropped;
    lists.push(list);
  }
  return lists;
}
