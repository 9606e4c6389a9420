/**
 * A short piece of text that is written often, packed so that it is copied eight bytes at a time. Reading a
 * string a character at a time was the largest cost of printing.
 */
export class Snippet {
  readonly length: number;
  /** The first eight bytes, as the bits of a double. ASCII is never a NaN, so they are copied exactly. */
  readonly head: number;
  /** The rest, if there are more. */
  readonly tail: readonly number[] | null;

  /** `text` must be ASCII. */
  constructor(text: string) {
    this.length = text.length;
    this.head = pack(text, 0);
    const count = (text.length - 1) >> 3;
    this.tail = count > 0 ? Array.from({ length: count }, (_, i) => pack(text, 8 * i + 8)) : null;
  }
}

const bytes = new Uint8Array(8);
const view = new DataView(bytes.buffer);

/** Spaces pad it, which keeps it from being a small integer: V8 would store that differently. */
function pack(text: string, start: number): number {
  for (let i = 0; i < 8; i++) bytes[i] = start + i < text.length ? text.charCodeAt(start + i) : 32;
  return view.getFloat64(0, true);
}
