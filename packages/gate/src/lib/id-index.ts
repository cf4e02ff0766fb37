/**
 * Numbers distinct ids from 0, in order of first appearance. A `Map` does the same, but at a million ids it takes
 * longer than the rest of the gate together; this table is sized once and keeps its hashes in a typed array.
 */
export class IdIndex {
  readonly #ids: string[] = [];
  /** Pairs of an id's hash and its number plus one; zero marks a free slot. */
  readonly #slots: Int32Array;

  /** `capacity` is the most distinct ids that will be asked for. */
  constructor(capacity: number) {
    this.#slots = new Int32Array(2 * 2 ** Math.ceil(Math.log2(capacity * 1.25 + 1)));
  }

  get size(): number {
    return this.#ids.length;
  }

  numberOf(id: string): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    const hash = hashOf(id);
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const number = (slots[slot + 1] as number) - 1;
      if (number < 0) {
        slots[slot] = hash;
        slots[slot + 1] = this.#ids.push(id);
        return this.#ids.length - 1;
      }
      if (slots[slot] === hash && this.#ids[number] === id) return number;
    }
  }
}

/** FNV-1a, with the high bits folded into the low ones that pick the slot. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < id.length; index++) hash = Math.imul(hash ^ id.charCodeAt(index), 0x01000193);
  return hash ^ (hash >>> 15);
}
