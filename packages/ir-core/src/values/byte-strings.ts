/**
 * Names and strings in IR are bytes, not text. They are held as "byte strings": JavaScript strings with
 * one character, 0 to 255, for each byte. ASCII needs no conversion.
 */

const CHUNK = 4096;
const SCRATCH = new Array<number[] | undefined>(128).fill(undefined);

/** The byte string that holds `bytes[start..end)`. */
export function byteStringOf(bytes: Uint8Array, start = 0, end = bytes.length): string {
  if (end - start < SCRATCH.length) {
    // Most are names. Filling a plain array of just that length is three times as fast as making a view.
    const codes = (SCRATCH[end - start] ??= new Array<number>(end - start).fill(0));
    for (let i = 0; i < codes.length; i++) codes[i] = bytes[start + i];
    return Reflect.apply(String.fromCharCode, null, codes);
  }
  let text = '';
  for (let at = start; at < end; at += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, Math.min(at + CHUNK, end)));
  }
  return text;
}

/** Encodes text as UTF-8, for use as a name or a string in IR. */
export function toByteString(text: string): string {
  return byteStringOf(new TextEncoder().encode(text));
}

/** Decodes a name or a string from IR as UTF-8, for showing to a person. */
export function fromByteString(bytes: string): string {
  return new TextDecoder().decode(Uint8Array.from(bytes, (character) => character.charCodeAt(0)));
}

/** Throws unless every character of `name` is a byte. */
export function requireByteString(name: string): void {
  for (let i = 0; i < name.length; i++) {
    if (name.charCodeAt(i) > 255) throw new Error(`names in IR are bytes: pass '${name}' through toByteString`);
  }
}
