/** Decodes the escapes in a quoted string or name. */
import { byteStringOf } from '@gpuir/ir-core/internal';

const BACKSLASH = 92;
const scratch = new Uint8Array(256);

function hexDigit(byte: number): number {
  if (byte >= 48 && byte <= 57) return byte - 48;
  const lower = byte | 32;
  return lower >= 97 && lower <= 102 ? lower - 87 : -1;
}

/** The byte string that `bytes[start..end)` spells. A backslash that starts no escape stands for itself, as in LLVM. */
export function unescaped(bytes: Uint8Array, start: number, end: number): string {
  const decoded = end - start <= scratch.length ? scratch : new Uint8Array(end - start);
  let length = 0;
  for (let at = start; at < end; at++) {
    let byte = bytes[at];
    if (byte === BACKSLASH && at + 1 < end) {
      if (bytes[at + 1] === BACKSLASH) {
        at++;
      } else if (at + 2 < end && (hexDigit(bytes[at + 1]) | hexDigit(bytes[at + 2])) >= 0) {
        byte = hexDigit(bytes[++at]) * 16 + hexDigit(bytes[++at]);
      }
    }
    decoded[length++] = byte;
  }
  return byteStringOf(decoded, 0, length);
}
